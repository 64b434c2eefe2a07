; Puts a metasprite's own palette in the attributes that metasprite_draw.s has just stored.
;; when = ["metasprite_draw", "metasprite_palette"]

.include "../core/nes.inc"
.import nes_oam
.importzp nes_metasprite_style

.segment "METASPRITES_RECOLOR"
        jsr recolor             ; branches pass over this link, so it must be short

.segment "CODE"
recolor:
        lda nes_metasprite_style
        and #RECOLORED
        beq :+
        lda nes_metasprite_style
        lsr a
        lsr a
        eor nes_oam + 2,x
        and #3
        eor nes_oam + 2,x
        sta nes_oam + 2,x
:       rts
