; The kind of the tile at a pixel of the world.
;; needs = ["world"]
;; routines.nes_world_kind = { takes = "y 0 x a", returns = "a" }

.include "world.inc"
.export nes_world_kind, nes_kind_of_cell

.macro answer
        tay
        lda (nes_kinds),y
        rts
.endmacro

.segment "CODE"
nes_world_kind:
        .ifdef HAS_QUARTER_KINDS
        sty point_x
        stx point_y
        .endif
        find_near above_or_below, beside
        .if .defined(HAS_QUARTER_KINDS) || .defined(FAR_KINDS)
        load_near_cell
        .else
        with_near_cell answer
        .endif

; Of the cell in A.
nes_kind_of_cell:
        .ifdef HAS_QUARTER_KINDS
        bit world_flags
        bvs by_quarter
        .endif
        .ifdef FAR_KINDS
        sta nes_scratch
        push_window
        lda kinds_bank
        map_bank
        ldy nes_scratch
        lda (nes_kinds),y
from_afar:
        sta nes_scratch
        pla
        map_bank
        lda nes_scratch
        rts
        .else
        answer
        .endif

        note_far_point above_or_below, beside
        load_far_cell
        jmp nes_kind_of_cell

.ifdef HAS_QUARTER_KINDS
; There is a table for each quarter.
by_quarter:
table = nes_scratch + 2
        sta nes_scratch
        find_quarter
        lda nes_kinds
        ldy nes_kinds + 1
@next:  dex
        bmi @found
        sec
        adc last_cell
        bcc @next
        iny
        bne @next
@found: sta table
        sty table + 1
        .ifdef FAR_KINDS
        push_window
        lda kinds_bank
        map_bank
        .endif
        ldy nes_scratch
        lda (table),y
        .ifdef FAR_KINDS
        jmp from_afar
        .else
        rts
        .endif
.endif
