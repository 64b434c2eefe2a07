; Draws a rectangle of tiles from memory, row by row.
;; needs = ["drawing", "scratch"]
;; routines.nes_draw_tiles = { takes = "2 y 0 1 3 4" }

.export nes_draw_tiles
.import nes_draw_tile, nes_draw_end
.importzp nes_draw_column, nes_draw_row, nes_scratch

source = nes_scratch
left   = nes_scratch + 2
width  = nes_scratch + 3
height = nes_scratch + 4

.segment "CODE"
nes_draw_tiles:
        sty nes_draw_row
@row:   lda left
        sta nes_draw_column
        ldy #0
@tile:  lda (source),y
        jsr nes_draw_tile
        iny
        cpy width
        bne @tile
        jsr nes_draw_end
        tya
        clc
        adc source
        sta source
        bcc :+
        inc source + 1
:       inc nes_draw_row
        beq @done
        dec height
        bne @row
@done:  rts
