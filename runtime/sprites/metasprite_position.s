; Moves a metasprite.
;; needs = ["metasprites"]
;; routines.nes_metasprite_set_position = { takes = "x a y", clobbers = "a" }

.include "../core/nes.inc"
.export nes_metasprite_set_position
.import nes_metasprite_x, nes_metasprite_y, nes_metasprite_changed

.segment "CODE"
nes_metasprite_set_position:
        cmp nes_metasprite_x,x
        beq @same_x
        sta nes_metasprite_x,x
        tya
@moved: sta nes_metasprite_y,x
        lda nes_metasprite_changed,x
        ora #MOVED
        sta nes_metasprite_changed,x
        rts
@same_x:
        tya
        cmp nes_metasprite_y,x
        bne @moved
        rts
