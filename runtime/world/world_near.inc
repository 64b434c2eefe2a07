; Unpacks a column or a row of cells into RAM, or looks up a single one.
; nes_pascal/assets/pack/worlds.py describes the tables.

.import nes_atlas_low, nes_atlas_high, nes_atlas_prg

; A line crosses two of a chunk's four blocks, and two of a block's cells.
first_blocks  = nes_scratch
second_blocks = nes_scratch + 2
first_cells   = nes_scratch + 4
second_cells  = nes_scratch + 6
spare         = nes_scratch + 8

; Where each such pair is in an atlas's list of tables.
TOP_PAIR    = 0
RIGHT_PAIR  = 2
LEFT_PAIR   = 6
BOTTOM_PAIR = 8
OF_BLOCKS   = 12

.macro choose_pairs position, first, second
        ldx #first
        ldy #OF_BLOCKS + first
        lda position
        asl a
        asl a
        bpl :+
        ldx #second
:       asl a
        bpl :+
        ldy #OF_BLOCKS + second
:       stx chunk_pair
        sty block_pair
        lda #$FF
        sta atlas
.endmacro

; The cells that a line crosses in one of the page's chunks go to `cells,x` and on.
.macro unpack_chunk chunk, cells, apart
        ldy #chunk
        lda (page),y
        tay
        lda (second_blocks),y
        sta spare
        lda (first_blocks),y
        tay
        lda (first_cells),y
        sta cells,x
        lda (second_cells),y
        sta cells + apart,x
        ldy spare
        lda (first_cells),y
        sta cells + 2 * apart,x
        lda (second_cells),y
        sta cells + 3 * apart,x
.endmacro

; The same from the chunk that the top two bits of `start` number, up to the page's edge or for
; `count` chunks. Returns with Z set in that case.
.macro unpack_chunks start, chunks_apart, cells, apart
        .local @second, @third, @fourth, @early, @done
        bit start
        bpl @early
        bvc @third
        jmp @fourth
@early: bvs @second
        unpack_chunk 0, cells, apart
        dec count
        beq @done
@second:
        unpack_chunk chunks_apart, cells + 4 * apart, apart
        dec count
        beq @done
@third: unpack_chunk 2 * chunks_apart, cells + 8 * apart, apart
        dec count
        beq @done
@fourth:
        unpack_chunk 3 * chunks_apart, cells + 12 * apart, apart
        dec count
@done:  rts
.endmacro

; The first one to three cells of the chunk at `near_y`, which has the same places as one above it.
.macro unpack_part_of_chunk cells
        .local @done
        lda (first_blocks),y
        tay
        lda (first_cells),y
        sta cells,x
        lda near_y
        and #$20
        beq @done
        lda (second_cells),y
        sta cells + 16,x
        lda near_y
        and #$10
        beq @done
        ldy spare
        lda (second_blocks),y
        tay
        lda (first_cells),y
        sta cells + 32,x
@done:
.endmacro

.macro copy_pair pair, pointers
        ldy pair
        .repeat 4, offset
        .if offset
        iny
        .endif
        lda (page),y
        sta pointers + offset
        .endrepeat
.endmacro

; Points `page` at chunk `index` of the page of `nes_point`, and leaves its bank mapped.
open_page:
        .ifdef WORLDS_DOWN
        lda point_y + 1
        asl a
        adc point_y + 1
        tay
        .else
        ldy #0
        .endif
        lda (rows),y
        sta line
        iny
        lda (rows),y
        sta line + 1
        .ifdef FAR_WORLDS
        iny
        lda (rows),y
        sta row_bank
        .endif

; The same for another page in the same row.
open_neighbour:
        .ifdef FAR_WORLDS
        lda row_bank
        map_bank
        .endif
        lda point_x + 1
        asl a
        adc point_x + 1
        tay
        lda (line),y
        adc index
        sta spare
        iny
        lda (line),y
        adc #0
        pha
        iny
        lda (line),y
        tax
        .ifdef FAR_WORLDS
        lda nes_atlas_prg,x
        map_bank
        .endif
        cpx atlas
        beq @open
        stx atlas
        lda nes_atlas_low,x
        sta page
        lda nes_atlas_high,x
        sta page + 1
        copy_pair chunk_pair, first_blocks
        copy_pair block_pair, first_cells
@open:  pla
        sta page + 1
        lda spare
        sta page
        rts

.ifdef WORLDS_ACROSS
; The near cells at `point_x`.
fill_column:
        choose_pairs point_x, LEFT_PAIR, RIGHT_PAIR
        lda point_x
        high_nibble
        sta seam
        lsr a
        lsr a
        sta index
        .ifndef WORLDS_DOWN
        jsr open_page
        ldx seam
        lda point_x + 1
        lsr a
        bcc @even
        jmp @odd
@even:  .repeat 4, chunk
        unpack_chunk 4 * chunk, nes_near_cells + 64 * chunk, 16
        .endrepeat
        jmp @done
@odd:   .repeat 4, chunk
        unpack_chunk 4 * chunk, nes_near_cells + 256 + 64 * chunk, 16
        .endrepeat
        .else
        lda near_y + 1
        sta point_y + 1
        lda #4
        sta count
        jsr open_page
        lda near_y
        beq @whole
        jsr @chunks
        inc point_y + 1
        jsr open_page
        lda near_y
        and #$30
        beq @lower
        eor near_y
        ora seam
        tax
        high_nibble
        tay
        lda (page),y
        tay
        sty spare
        lda point_x + 1
        lsr a
        bcs @odd_part
        unpack_part_of_chunk nes_near_cells
        jmp @lower
@odd_part:
        unpack_part_of_chunk nes_near_cells + 256
@lower: lda count
        beq @done
        lda #0
@whole: jsr @chunks
        .endif
@done:  .ifdef CHANGED_CELLS
        .import nes_change_column
        jmp nes_change_column
        .else
        rts
        .endif

.ifdef WORLDS_DOWN
@chunks:
        sta spare
        ldx seam
        lda point_x + 1
        lsr a
        bcc @even
        jmp @odd
@even:  unpack_chunks spare, 4, nes_near_cells, 16
@odd:   unpack_chunks spare, 4, nes_near_cells + 256, 16
.endif
.endif

.ifdef WORLDS_DOWN
; The near cells at `point_y`. Whole chunks fit, since there are more places than near columns.
fill_row:
        choose_pairs point_y, TOP_PAIR, BOTTOM_PAIR
        lda point_y
        and #$C0
        high_nibble
        sta index
        ldx #NEAR_COLUMNS / 4
        lda near_x
        sta point_x
        and #$30
        beq :+
        inx
:       stx count
        lda near_x + 1
        sta point_x + 1
        jsr open_page
        jsr @chunks
        .ifdef WORLDS_ACROSS
        lda #0
        sta point_x
@page:  inc point_x + 1
        jsr open_neighbour
        jsr @chunks
        bne @page
        .endif
@done:  .ifdef CHANGED_CELLS
        .import nes_change_row
        jmp nes_change_row
        .else
        rts
        .endif

@chunks:
        ldx point_y
        .ifdef WORLDS_ACROSS
        lda point_x + 1
        lsr a
        bcc @even
        jmp @odd
        .endif
@even:  unpack_chunks point_x, 1, nes_near_cells, 1
        .ifdef WORLDS_ACROSS
@odd:   unpack_chunks point_x, 1, nes_near_cells + 256, 1
        .endif
.endif

.ifdef READS_CELLS
; The cell at `nes_point` as it was drawn, in A. The carry is set if that is outside the world.
nes_far_cell:
        lda point_x
        cmp world_size
        lda point_x + 1
        sbc world_size + 1
        lda nes_first_solid
        bcs @outside
        lda point_y
        cmp world_size + 2
        lda point_y + 1
        sbc world_size + 3
        lda #0
        bcc @inside
@outside:
        rts
@inside:
        save_window
        choose_pairs point_y, TOP_PAIR, BOTTOM_PAIR
        lda point_y
        and #$C0
        high_nibble
        sta index
        jsr open_page
        lda point_x
        high_nibble
        tax
        lsr a
        lsr a
        tay
        lda (page),y
        tay
        txa
        lsr a
        lsr a
        lda (first_blocks),y
        bcc :+
        lda (second_blocks),y
:       tay
        txa
        lsr a
        lda (first_cells),y
        bcc :+
        lda (second_cells),y
:       tax
        restore_window
        txa
        clc
        rts

; Entry A of the table that is X places after the palettes. Leaves it in A and X.
nes_cell_table:
        sta spare
        lda tables_low + PALETTE_TABLE
        ldy tables_high + PALETTE_TABLE
@next:  sec
        adc last_cell
        bcc :+
        iny
:       dex
        bne @next
        sta line
        sty line + 1
        save_window
        map_cells
        ldy spare
        lda (line),y
        tax
        restore_window
        txa
        rts
.endif
