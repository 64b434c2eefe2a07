; Collision with the ROM's one map.
;; needs = ["scratch"]
;; routines.nes_background_collision = { takes = "x a", returns = "a" }

.include "solid.inc"
.export nes_background_collision
.import nes_collision_map
.importzp nes_scratch

.segment "CODE"
nes_background_collision:
        look_up_solid nes_collision_map
