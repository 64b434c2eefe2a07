; The cell at a pixel of the world.
;; needs = ["world"]
;; routines.nes_world_cell = { takes = "y 0 x a", returns = "a" }

.include "world.inc"
.export nes_world_cell

.segment "CODE"
nes_world_cell:
        find_near above_or_below, beside
        load_near_cell
        rts

        note_far_point above_or_below, beside
        load_far_cell
        tax
        rts
