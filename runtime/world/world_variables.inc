; The RAM whose size depends on how the ROM's worlds scroll.

.segment "WHOLE_PAGES"
; A cell's place is its row times 16 plus its column, both modulo 16. Odd screens have the second half.
nes_near_cells: .res 256 * (1 + .defined(WORLDS_ACROSS))
.assert <nes_near_cells = 0, lderror, "the near cells must start a page"

.segment "BSS"
near_offset: .res 4             ; from the camera to `nes_near`, before that is rounded down
bias_y:      .res 1             ; from the camera to `edge_y`, before that is rounded down
slots:       .res 16            ; for each row of cells in the nametable, its place among the near ones
is_behind:   .res 1             ; the camera has not reached its target
row_bank:    .res 1
chunk_pair:  .res 1
block_pair:  .res 1
own_control: .res 1             ; for PPU_CONTROL; it has no NMI before `nes.run`
next_x:      .res 1             ; the scroll that goes with the jobs
next_y:      .res 1
next_page:   .res 1

; A job is skipped if the high byte of its address is zero.
jobs:
column_high:        .res 1
column_colors_high: .res 1
row_high:           .res 1
row_colors_high:    .res 1
.ifdef DOUBLED_WORLDS
second_row_high:        .res 1
second_row_colors_high: .res 1
.endif
pokes:              .res 1      ; how many single bytes there are
JOBS = * - jobs

.ifdef WORLDS_ACROSS
column_number: .res 1
column_low:    .res 1
column_colors_low: .res 1
column_upper:  .res 15
column_lower:  .res 15
column_colors: .res 15          ; every other byte
.endif

; A row is in the order of one nametable. Its last entry is where the view goes on into the next.
.ifdef WORLDS_DOWN
row_low:        .res 1
row_colors_low: .res 1
.ifdef WIDE_ROWS
seam_address:      .res 1
cells_before_seam: .res 1
cells_after_seam:  .res 1
first_color:       .res 1
.endif
row_left:       .res 17
row_right:      .res 17
row_colors:     .res 8 + 8 * .defined(WIDE_ROWS) ; for both nametables, if the row lies across them
.ifdef DOUBLED_WORLDS
first_row_colors: .res 8        ; without the half that is the status bar's
.endif
.endif

.ifdef CHANGED_CELLS
MOST_WAITING = 12
MOST_POKES   = 15
waiting:        .res 1          ; changed cells that are still to be drawn
waiting_places: .res MOST_WAITING
waiting_halves: .res MOST_WAITING
poke_high:      .res MOST_POKES
poke_low:       .res MOST_POKES
poke_value:     .res MOST_POKES
.endif
