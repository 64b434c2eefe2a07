; `nes.draw` for numbers of two bytes. What figure_draw.s looks up is then kept with each frame's
; code. This copies it to tables of one row, and draws frame 0.
;; needs = ["figure_draw"]
;; ram = { nes_drawn_row = 8 }
;; routines.nes_draw_wide = { takes = "y x 0 1 2 3 4" }

.include "../boards/board.inc"
.export nes_draw_wide, nes_drawn_row
.import nes_draw_any_way_up, nes_drawn_row_low, nes_drawn_row_high, nes_drawn_bank
.importzp nes_scratch, nes_last_drawn_column

x_low = nes_scratch
entry = nes_scratch + 5
row   = nes_scratch + 7

; Y and X are the frame's number.
.macro look_up table
        lda #<table
        sta entry
        txa
        clc
        adc #>table
        sta entry + 1
        lda (entry),y
.endmacro

.segment "BSS"
nes_drawn_row: .res 8

.segment "CODE"
nes_draw_wide:
        look_up nes_drawn_row_low
        sta row
        look_up nes_drawn_row_high
        sta row + 1
        .ifdef FAR_DRAWN_FRAMES
        push_window
        look_up nes_drawn_bank
        tay
        jsr nes_map
        jsr draw
        pull_window
        rts
        .endif
draw:   ldy #nes_last_drawn_column
:       lda (row),y
        sta nes_drawn_row,y
        dey
        bpl :-
        iny
        lda x_low
        jmp nes_draw_any_way_up
