; The first of the world's cells that is of a kind, or else the empty one.
;; needs = ["world_kind"]
;; routines.nes_cell_of = { takes = "a", returns = "a" }

.include "world.inc"
.export nes_cell_of
.import nes_kind_of_cell

wanted = nes_scratch + 4
cell   = nes_scratch + 5

.segment "CODE"
nes_cell_of:
        sta wanted
        lda #0
        sta point_x
        sta point_y
@next:  sta cell
        jsr nes_kind_of_cell
        cmp wanted
        beq @found
        lda cell
        cmp last_cell
        bcs @none
        adc #1
        bne @next
@none:  lda #0
        rts
@found: lda cell
        rts
