; Looks the pixel X, A up in a collision map: four bytes a row, the leftmost tile in the lowest bit.
.macro look_up_solid map
        .local free, masks
        cmp #240
        bcs free
        and #%11111000
        lsr a
        sta nes_scratch
        txa
        lsr a
        lsr a
        lsr a
        pha
        and #7
        tax
        pla
        lsr a
        lsr a
        lsr a
        ora nes_scratch
        tay
        lda map,y
        and masks,x
        beq free
        lda #1
        rts
free:   lda #0
        rts
masks:  .byte $01, $02, $04, $08, $10, $20, $40, $80
.endmacro
