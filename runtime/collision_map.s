; Looks a pixel up in the collision map: four bytes a row, the leftmost tile in the lowest bit.
;; needs = ["scratch"]
;; routines.nes_background_collision = { takes = "x a", returns = "a" }

.export nes_background_collision
.import nes_collision_map
.importzp nes_scratch

.segment "CODE"
nes_background_collision:
        cmp #240
        bcs @free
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
        lda nes_collision_map,y
        and masks,x
        beq @free
        lda #1
        rts
@free:  lda #0
        rts

.segment "RODATA"
masks:  .byte $01, $02, $04, $08, $10, $20, $40, $80
