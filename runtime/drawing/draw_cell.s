; Draws a sheet's cell. Its place is counted in areas.
;; needs = ["areas", "sheets"]
;; routines.nes_draw_cell = { takes = "x y a" }

.include "../boards/board.inc"
.export nes_draw_cell
.import nes_find_look, nes_draw_area
.importzp nes_draw_column, nes_draw_row

.ifdef SIGNS
.import nes_draw_under_sign
.endif

.segment "CODE"
nes_draw_cell:
        cpy #30
        bcs @done
        stx nes_draw_column
        sty nes_draw_row
        asl nes_draw_column
        asl nes_draw_row
        tax
        jsr nes_find_look
        beq @done
        .ifdef SIGNS
        jmp nes_draw_under_sign
        .else
        jmp nes_draw_area
        .endif
@done:  rts
