; Looks the pixel X, A up in a collision map: four bytes a row, the leftmost tile in the lowest bit.
; `find_map` may name a macro, which is free to use A and Y.
.macro look_up_solid map, find_map
        .local free, done, masks
        cmp #240
        bcs free
        and #%11111000
        lsr a
        sta nes_scratch
        find_map
        txa
        lsr a
        lsr a
        lsr a
        tay
        and #7
        tax
        tya
        lsr a
        lsr a
        lsr a
        ora nes_scratch
        tay
        lda map,y
        and masks,x
        beq done
        lda #1
done:   rts
free:   lda #0
        rts
masks:  .byte $01, $02, $04, $08, $10, $20, $40, $80
.endmacro
