; Single tiles and attributes, in a program that also draws runs. They keep their place among those.
;; needs = ["drawing", "scratch"]
;; routines.nes_draw_set_tile = { takes = "x y a" }
;; routines.nes_draw_set_attribute = { takes = "x y a" }
;; routines.nes_draw_attribute = { takes = "x y a" }

.include "../core/nes.inc"
.export nes_draw_set_tile, nes_draw_set_attribute, nes_draw_attribute
.import nes_draw_at, nes_draw_tile, nes_draw_end, nes_draw_byte
.importzp nes_scratch

value = nes_scratch
low   = nes_scratch + 1

.segment "CODE"
nes_draw_set_tile:
        cpx #32
        bcs outside
        cpy #30
        bcs outside
        jsr nes_draw_at
        jsr nes_draw_tile
        jmp nes_draw_end

nes_draw_set_attribute:
        cpx #8
        bcs outside
        cpy #8
        bcc nes_draw_attribute
outside:
        rts

nes_draw_attribute:
        sta value
        txa
        and #7
        sta low
        tya
        asl a
        asl a
        asl a
        ora low
        ora #<ATTRIBUTES
        sta low
        txa
        lsr a
        and #4
        cpy #8
        bcc :+
        cpy #16
        bcs outside
        ora #8
:       ora #>ATTRIBUTES
        tax
        ldy low
        lda value
        jmp nes_draw_byte
