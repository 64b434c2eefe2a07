; Collision with the map of the screen that is showing.
;; needs = ["screens"]
;; routines.nes_screen_collision = { takes = "x a", returns = "a" }

.include "../boards/board.inc"
.include "solid.inc"
.export nes_screen_collision
.import nes_solid_low, nes_solid_high, nes_solid_prg
.importzp nes_screen, nes_scratch

map = nes_scratch + 1

.macro point_at_map
        ldy nes_screen
        lda nes_solid_low,y
        sta map
        lda nes_solid_high,y
        sta map + 1
.endmacro

.segment "CODE"
nes_screen_collision:
        .ifdef FAR_SOLIDS
        sta nes_scratch
        push_window
        ldy nes_screen
        lda nes_solid_prg,y
        tay
        jsr nes_map
        lda nes_scratch
        jsr look_up
        tax
        pull_window
        txa
        rts
look_up:
        .endif
        look_up_solid (map), point_at_map
