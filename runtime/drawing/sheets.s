; Finds how a sheet's cell looks on the screen that is showing. Each screen has a table, with a run
; for each byte of a look. A colour of text is listed as a blank cell in that colour's palette, and
; cell 0 is the blank for a program that has set none.
;; needs = ["scratch", "screens"]
;; ram = { nes_text_color = 1 }
;; routines.nes_screen_lacks_cell = { takes = "x", returns = "a" }

.include "../boards/board.inc"
.include "areas.inc"
.export nes_text_color, nes_find_look, nes_screen_lacks_cell
.import nes_sheet_low, nes_sheet_high, nes_sheet_prg
.importzp nes_screen, nes_sheet_cells

table = nes_scratch + 5

.segment "BSS"
nes_text_color: .res 1

.segment "CODE"
; Of the cell in X. Sets Z if the screen has none for it.
nes_find_look:
        .ifdef FAR_SHEETS
        push_window
        ldy nes_screen
        lda nes_sheet_prg,y
        tay
        jsr nes_map
        .endif
        ldy nes_screen
        lda nes_sheet_low,y
        sta table
        lda nes_sheet_high,y
        sta table + 1
        txa
        tay
        ldx #0
@byte:  lda (table),y
        sta look,x
        tya
        clc
        adc #nes_sheet_cells
        tay
        bcc :+
        inc table + 1
:       inx
        cpx #LOOK_BYTES
        bne @byte
        .ifdef FAR_SHEETS
        pull_window
        .endif
        lda look_palette
        eor #NO_LOOK
        rts

nes_screen_lacks_cell:
        jsr nes_find_look
        beq :+
        lda #1
:       eor #1
        rts
