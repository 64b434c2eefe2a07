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

; The four cells of the page's chunk `index` go to `cells,x` and on.
.macro unpack_chunk cells, apart
        ldy index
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

.macro copy_pair pair, pointers
        ldy pair
        .repeat 4, offset
        .if offset
        iny
        .endif
        lda (line),y
        sta pointers + offset
        .endrepeat
.endmacro

; That of `nes_point`. Leaves its bank mapped.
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
        map_bank
        .endif
        lda point_x + 1
        asl a
        adc point_x + 1
        tay
        lda (line),y
        sta page
        iny
        lda (line),y
        sta page + 1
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
        sta line
        lda nes_atlas_high,x
        sta line + 1
        copy_pair chunk_pair, first_blocks
        copy_pair block_pair, first_cells
@open:  rts

; Sets `index` to the chunk of `nes_point`, and leaves in X the place of its cell.
find_chunk:
        lda point_x
        high_nibble
        sta spare
        lsr a
        lsr a
        sta index
        lda point_y
        and #$F0
        ora spare
        tax
        high_nibble
        and #%1100
        ora index
        sta index
        rts

.ifdef WORLDS_ACROSS
.macro unpack_down cells
        .local @next
@next:  unpack_chunk cells, 16
        lda index
        clc
        adc #4
        sta index
        txa
        adc #64
        tax
        cpx count
        bne @next
        rts
.endmacro

; The near cells at `point_x`.
fill_column:
        choose_pairs point_x, LEFT_PAIR, RIGHT_PAIR
        lda point_x
        high_nibble
        sta count
        lda near_y + 1
        sta point_y + 1
        lda near_y
        and #$C0
        jsr @page
        .ifdef WORLDS_DOWN
        lda near_y
        beq @done
        ; The lower page's last chunk shares its places with the upper page's first.
        jsr point_at_column
        lda near_y
        bne @test
@save:  lda (line),y
        pha
        tya
        clc
        adc #16
@test:  tay
        and #$30
        bne @save
        tya
        ora count
        sta count
        inc point_y + 1
        lda #0
        jsr @page
        jsr point_at_column
        lda count
        and #$F0
        jmp @back
@restore:
        sec
        sbc #16
        tay
        pla
        sta (line),y
        tya
@back:  cmp near_y
        bne @restore
        .endif
@done:  .ifdef CHANGED_CELLS
        .import nes_change_column
        jmp nes_change_column
        .else
        rts
        .endif

@page:  sta point_y
        jsr open_page
        jsr find_chunk
        lda point_x + 1
        lsr a
        bcs @odd
        unpack_down nes_near_cells
@odd:   unpack_down nes_near_cells + 256

; Points `line` at the near cells of `point_x`. Keeps X and Y.
point_at_column:
        lda point_x
        high_nibble
        clc
        adc #<nes_near_cells
        sta line
        lda point_x + 1
        and #1
        adc #>nes_near_cells
        sta line + 1
        rts
.endif

.ifdef WORLDS_DOWN
.macro unpack_across cells, done
        .local @next
@next:  unpack_chunk cells, 1
        dec count
        beq done
        inc index
        txa
        clc
        adc #4
        tax
        and #%1100
        bne @next
.endmacro

; The near cells at `point_y`. Whole chunks fit, since there are more places than near columns.
fill_row:
        choose_pairs point_y, TOP_PAIR, BOTTOM_PAIR
        ldx #NEAR_COLUMNS / 4
        lda near_x
        and #$30
        beq :+
        inx
:       stx count
        ldx near_x + 1
        stx point_x + 1
        lda near_x
        and #$C0
@page:  sta point_x
        jsr open_page
        jsr find_chunk
        .ifdef WORLDS_ACROSS
        lda point_x + 1
        lsr a
        bcc @even
        unpack_across nes_near_cells + 256, @done
        beq @more
        .endif
@even:  unpack_across nes_near_cells, @done
@more:  inc point_x + 1
        jmp @page
@done:  .ifdef CHANGED_CELLS
        .import nes_change_row
        jmp nes_change_row
        .else
        rts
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
        jsr open_page
        jsr find_chunk
        ldy index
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
