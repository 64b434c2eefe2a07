; Collision with the map of the screen that is showing.
;; needs = ["screens"]
;; routines.nes_screen_collision = { takes = "x a", returns = "a" }

.include "solid.inc"
.export nes_screen_collision
.import nes_solid_low, nes_solid_high
.importzp nes_screen, nes_scratch

map = nes_scratch + 1

.segment "CODE"
nes_screen_collision:
        pha
        ldy nes_screen
        lda nes_solid_low,y
        sta map
        lda nes_solid_high,y
        sta map + 1
        pla
        look_up_solid (map)
