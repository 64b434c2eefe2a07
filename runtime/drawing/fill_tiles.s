; Fills a rectangle with one tile.
;; needs = ["drawing", "scratch"]
;; routines.nes_fill_tiles = { takes = "0 y 1 2 a" }

.export nes_fill_tiles
.import nes_draw_repeated
.importzp nes_draw_column, nes_draw_row, nes_scratch

left      = nes_scratch
width     = nes_scratch + 1
height    = nes_scratch + 2
tile      = nes_scratch + 3
remaining = nes_scratch + 4

.segment "CODE"
nes_fill_tiles:
        sta tile
        sty nes_draw_row
        ldy height
        beq @done
@row:   lda left
        sta nes_draw_column
        lda width
        beq @done
@piece: sta remaining
        lda nes_draw_column
        and #31
        eor #31
        tax
        inx                     ; the room up to the nametable's edge
        cpx remaining
        bcc :+
        ldx remaining
:       txa
        eor #$FF
        sec
        adc remaining
        pha
        lda tile
        jsr nes_draw_repeated
        pla
        bne @piece
        inc nes_draw_row
        beq @done
        dec height
        bne @row
@done:  rts
