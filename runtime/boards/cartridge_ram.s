; Clears the cartridge's RAM, but for the saved games at its start.

.import __CARTRIDGE_BSS_RUN__

END     = $8000
pointer = $00                   ; nothing is in use yet

.segment "RESET_BOARD"
        ldy #<__CARTRIDGE_BSS_RUN__
        ldx #>__CARTRIDGE_BSS_RUN__
        lda #0
page:   stx pointer + 1
byte:   sta (pointer),y
        iny
        bne byte
        inx
        cpx #>END
        bcc page
        sta pointer + 1
