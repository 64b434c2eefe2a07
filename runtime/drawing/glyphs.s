; The tile for the character in A. The table holds those that the program can print, then a blank.
;; routines.nes_glyph = { takes = "a", returns = "a", clobbers = "a x" }

.export nes_glyph
.import nes_glyphs
.importzp nes_first_glyph, nes_glyph_count

.segment "CODE"
nes_glyph:
        sec
        sbc #nes_first_glyph
        tax
        cpx #nes_glyph_count
        bcc :+
        ldx #nes_glyph_count
:       lda nes_glyphs,x
        rts
