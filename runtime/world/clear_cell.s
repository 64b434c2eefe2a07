; Takes the top tile off a cell.
;; needs = ["cell_changes"]
;; routines.nes_clear_world_cell = { takes = "2 3 4 5", returns = "a" }

.include "world.inc"
.export nes_clear_world_cell
.import nes_change_cell, nes_changed_cell

.ifndef BENEATH_TABLE
BENEATH_TABLE = 1
.endif

.segment "CODE"
nes_clear_world_cell:
        ldx #3
:       lda nes_scratch + 2,x
        sta nes_point,x
        dex
        bpl :-
        jsr nes_changed_cell
        ldx #BENEATH_TABLE
        jsr nes_cell_table
        jmp nes_change_cell
