; Prints a string.
;; needs = ["drawing", "glyphs", "scratch"]
;; routines.nes_print = { takes = "x y 0 1" }

.export nes_print
.import nes_draw_at, nes_draw_tile, nes_draw_end, nes_glyph
.importzp nes_scratch

text   = nes_scratch
length = nes_scratch + 2

.segment "CODE"
nes_print:
        jsr nes_draw_at
        ldy #0
        lda (text),y
        beq @done
        sta length
@next:  iny
        lda (text),y
        jsr nes_glyph
        jsr nes_draw_tile
        cpy length
        bne @next
@done:  jmp nes_draw_end
