; Whether a pixel of the world is solid. The number of its cell says so, unless only some quarters are.
;; needs = ["world"]
;; routines.nes_world_solid = { takes = "y 0 x a", returns = "a" }

.include "world.inc"
.export nes_world_solid

.macro answer
        .ifdef SOLIDS_TABLE
        cmp nes_first_partial
        bcs partial
        .endif
        cmp nes_first_solid
        lda #0
        rol a
        rts
.endmacro

.segment "CODE"
nes_world_solid:
        .ifdef SOLIDS_TABLE
        sty point_x
        .endif
        find_near above_or_below, beside
        with_near_cell answer
found:  answer

        note_far_point above_or_below, beside
        load_far_cell
        ldx point_y
        jmp found

.ifdef SOLIDS_TABLE
partial:
        stx point_y
        ldx #SOLIDS_TABLE
        jsr nes_cell_table
        tay
        find_quarter
        tya
:       lsr a
        dex
        bpl :-
        lda #0
        rol a
        rts
.endif
