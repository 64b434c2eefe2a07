; Clears the variables in the cartridge's RAM. Saved games come before them, and another build may
; have left more after them.

.import __CARTRIDGE_BSS_RUN__, __CARTRIDGE_RAM_LAST__

pointer = $00                   ; nothing is in use yet

.segment "RESET_BOARD"
        ldy #<__CARTRIDGE_BSS_RUN__
        ldx #>__CARTRIDGE_BSS_RUN__
        lda #0
        sta pointer
        beq page
byte:   sta (pointer),y
        iny
        bne test
        inx
page:   stx pointer + 1
test:   cpy #<__CARTRIDGE_RAM_LAST__
        bne byte
        cpx #>__CARTRIDGE_RAM_LAST__
        bne byte
        sta pointer + 1
        tay                     ; the chain goes on with Y at 0
