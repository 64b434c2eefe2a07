; Turns near cells into jobs: a column or a row of tiles, and their attributes. The bank of the
; cells' tables must be mapped.

first_tiles  = nes_scratch
second_tiles = nes_scratch + 2
palettes     = nes_scratch
even_cells   = nes_scratch + 4
odd_cells    = nes_scratch + 6
upper_cells  = nes_scratch + 4  ; places among the near cells
lower_cells  = nes_scratch + 5
quarters     = nes_scratch + 2  ; two of an attribute's cells; `spare` has a third

; What each job takes of the vblank.
COLUMN_TURN        = (285 + TURN - 1) / TURN
COLUMN_COLORS_TURN = (175 + TURN - 1) / TURN
.ifdef WIDE_ROWS
ROW_TURN           = (465 + TURN - 1) / TURN
ROW_COLORS_TURN    = (200 + TURN - 1) / TURN
.else
ROW_TURN           = (280 + TURN - 1) / TURN
ROW_COLORS_TURN    = (90 + TURN - 1) / TURN
.endif

.macro point_at_table pointer, table
        lda tables_low + table
        sta pointer
        lda tables_high + table
        sta pointer + 1
.endmacro

; Puts the palette of cell Y below those in A.
.macro join_palette
        asl a
        asl a
        ora (palettes),y
.endmacro

; The attribute byte of the nametable's rows of cells X and X + 1, in A. Keeps X.
.macro attribute_of_slots
        ldy slots,x
        lda (even_cells),y
        sta spare
        lda (odd_cells),y
        sta quarters
        ldy slots + 1,x
        lda (even_cells),y
        sta quarters + 1
        lda (odd_cells),y
        tay
        lda (palettes),y
        ldy quarters + 1
        join_palette
        ldy quarters
        join_palette
        ldy spare
        join_palette
.endmacro

; Ends a job, which takes so many units of the vblank, or twice that if it is for both nametables.
.macro spend units
        .ifdef DOUBLED_WORLDS
        lda #units
        jmp spend_twice
        .else
        lda time_left
        sec
        sbc #units
        sta time_left
        rts
        .endif
.endmacro

.ifdef DOUBLED_WORLDS
spend_twice:
        bit world_flags
        bpl :+
        asl a
:       eor #$FF
        sec
        adc time_left
        bcs :+
        lda #0
:       sta time_left
        rts
.endif

.if (.defined(WORLDS_ACROSS) && .defined(DOUBLED_WORLDS)) || .defined(CHANGED_CELLS)
; Points at the palettes, and at the two columns of cells that share the attributes of `point_x`.
point_at_pair:
        point_at_table palettes, PALETTE_TABLE
        lda point_x
        and #$E0
        ldx #0
        jsr @one
        lda point_x
        ora #$1F
        ldx #2
@one:   ldy point_x + 1
        .ifdef DOUBLED_WORLDS
        unless_doubled @found
        ldy edge_x + 1          ; the view's left edge and its right edge meet in the nametable
        ora #$0F
        cmp edge_x
        bcs @found
        iny
        .endif
@found: high_nibble
        sta even_cells,x
        tya
        lsr a
        lda #>nes_near_cells
        adc #0
        sta even_cells + 1,x
        rts
.endif

; Adds to A the bit of the nametable that `point_x` is in. Uses the carry.
.macro add_nametable
        .local @first
        .ifdef WIDE_WORLDS
        unless_wide @first
        ror point_x + 1
        bcc * + 4
        ora #$04
        rol point_x + 1
@first:
        .endif
.endmacro

.ifdef WORLDS_ACROSS
.macro column_cell row
        lda (line),y
        tay
        lda (first_tiles),y
        sta column_upper + row
        lda (second_tiles),y
        sta column_lower + row
.endmacro

; The tiles at `point_x`.
build_column:
        lda point_x + 1
        lsr a
        lda #>nes_near_cells
        adc #0
        sta line + 1
        lda point_x
        lsr a
        lsr a
        lsr a
        sta column_number
        lsr a
        sta line
        lda #0
        rol a
        tax
        point_at_table first_tiles, {0,x}
        point_at_table second_tiles, {2,x}
        .ifdef WORLDS_DOWN      ; when a row may be due as well, time matters more than room
        .repeat 15, row
        ldy slots + row
        column_cell row
        .endrepeat
        .else
        ldx #14
@cell:  ldy slots,x
        column_cell {0,x}
        dex
        bpl @cell
        .endif
        .ifdef WORLDS_DOWN
        lda edge_y              ; half of the top cell may have given way to half of the bottom one
        and #8
        beq @whole
        lda ring_y
        high_nibble
        tax
        lda edge_y
        sec
        sbc #16 + 8
        tay
        lda (line),y
        tay
        lda (first_tiles),y
        sta column_upper,x
@whole:
        .endif
        lda column_number
        .ifdef HAS_STATUS
        ora nes_first_row_address
        sta column_low
        lda nes_first_row_address + 1
        .else
        sta column_low
        lda #>NAMETABLE
        .endif
        add_nametable
        sta column_high
        spend COLUMN_TURN

; Their attributes. It follows `build_column`.
build_column_colors:
        .ifdef DOUBLED_WORLDS
        jsr point_at_pair
        .else
        point_at_table palettes, PALETTE_TABLE
        lda line
        ora #1
        sta odd_cells
        eor #1
        sta even_cells
        lda line + 1
        sta odd_cells + 1
        sta even_cells + 1
        .endif
        ldy slots + 14          ; a nametable ends halfway through its last attributes
        lda (even_cells),y
        tax
        lda (odd_cells),y
        tay
        lda (palettes),y
        stx spare
        ldy spare
        join_palette
        sta column_colors + 14
        ldx #12
@byte:  attribute_of_slots
        sta column_colors,x
        dex
        dex
        bpl @byte
        lda column_number
        lsr a
        lsr a
        ora #<ATTRIBUTES
        sta column_colors_low
        lda column_high
        ora #>ATTRIBUTES
        sta column_colors_high
        spend COLUMN_COLORS_TURN
.endif

.ifdef WORLDS_DOWN
; Sets `seam` to the nametable's column of cells at which the view starts, and `count` to the high
; byte of the near cells from there on. Gives in A that of the other half, which has those before it.
find_seam:
        lda edge_x
        ldy edge_x + 1
        .ifdef WIDE_ROWS
        sec
        sbc #8
        bcs :+
        dey
:
        .endif
        high_nibble
        sta seam
        tya
        lsr a
        lda #>nes_near_cells
        adc #0
        sta count
        eor #>nes_near_cells ^ >(nes_near_cells + 256)
        rts

.macro row_cell column
        lda (line),y
        tay
        lda (first_tiles),y
        sta row_left + column
        lda (second_tiles),y
        sta row_right + column
.endmacro

.ifdef WORLDS_ACROSS
ROW_CELL_CODE = 15

; These two end a row's cells at each side, and are entered after so many.
row_cells_right:
        .repeat 16, column
        ldy #column
        row_cell column
        .endrepeat
        rts
row_cells_left:
        .repeat 15, column
        ldy #14 - column
        row_cell 14 - column
        .endrepeat
        rts
.assert row_cells_left - row_cells_right = 16 * ROW_CELL_CODE + 1, error

entries_low:  .repeat 16, column
        .byte <(row_cells_right + ROW_CELL_CODE * column)
        .byte <(row_cells_left + ROW_CELL_CODE * (15 - column))
        .endrepeat
entries_high: .repeat 16, column
        .byte >(row_cells_right + ROW_CELL_CODE * column)
        .byte >(row_cells_left + ROW_CELL_CODE * (15 - column))
        .endrepeat

enter_row_cells:
        lda entries_low,x
        sta page
        lda entries_high,x
        sta page + 1
        jmp (page)
.endif

; The tiles at `point_y`, for the line of the nametable in `index`.
build_row:
        lda point_y
        and #8
        lsr a
        lsr a
        tax
        point_at_table first_tiles, {0,x}
        point_at_table second_tiles, {1,x}
        lda point_y
        and #$F0
        sta line
        jsr find_seam
        .ifndef WORLDS_ACROSS
        lda count
        sta line + 1
        ldx #15
@cell:  txa
        tay
        row_cell {0,x}
        dex
        bpl @cell
        .else
        sta line + 1
        ldy seam
        row_cell 16
        lda seam
        asl a
        tax
        inx
        jsr enter_row_cells
        lda count
        sta line + 1
        dex
        jsr enter_row_cells
        .ifndef WIDE_ROWS
        lda edge_x              ; half of the leftmost cell may have given way, as in a column
        and #8
        beq @whole
        ldx seam
        lda row_left + 16
        sta row_left,x
@whole:
        .endif
        .endif

        lda #>NAMETABLE >> 2
        ldx index
        stx row_low
        .repeat 2
        asl row_low
        rol a
        .endrepeat
        .ifdef WIDE_ROWS
        ldy count
        cpy #>nes_near_cells
        beq :+
        ora #$04
:       sta row_high
        lda seam
        sta cells_before_seam
        asl a
        ora row_low
        sta seam_address
        lda #16 + 1             ; the carry is clear
        sbc seam
        sta cells_after_seam
        .elseif .defined(DOUBLED_WORLDS)
        tay
        ora #>SECOND_NAMETABLE
        sta second_row_high
        tya
        cpx nes_first_line
        bcc @hidden
        sta row_high
        .else
        sta row_high
        .endif
@hidden:
        spend ROW_TURN

.ifdef WORLDS_ACROSS
; Makes A attributes from the one numbered X, round all the near columns. Leaves the last in A.
enter_pairs:
        sta count
        lda pair_entries_high,x
        pha
        lda pair_entries_low,x
        pha
        rts

pair_entries_low:  .repeat 16, pair
        .byte <(pairs_of_cells + PAIR_CODE * pair - 1)
        .endrepeat
pair_entries_high: .repeat 16, pair
        .byte >(pairs_of_cells + PAIR_CODE * pair - 1)
        .endrepeat
.endif

PAIR_CODE = 38
pairs_of_cells:
        .repeat 8 + 8 * .defined(WORLDS_ACROSS), pair
        ldx lower_cells
        ldy nes_near_cells + (pair >> 3 << 8) + (pair & 7) * 2 + 1,x
        lda (palettes),y
        ldy nes_near_cells + (pair >> 3 << 8) + (pair & 7) * 2,x
        join_palette
        ldx upper_cells
        ldy nes_near_cells + (pair >> 3 << 8) + (pair & 7) * 2 + 1,x
        join_palette
        ldy nes_near_cells + (pair >> 3 << 8) + (pair & 7) * 2,x
        join_palette
        sta row_colors + (pair & (7 + 8 * .defined(WIDE_ROWS)))
        dec count
        bne :+
        rts
:       .assert * = pairs_of_cells + PAIR_CODE * (pair + 1), error
        .endrepeat
        jmp pairs_of_cells

; Their attributes, which are also those of the row of cells above or below. It follows `build_row`.
build_row_colors:
        point_at_table palettes, PALETTE_TABLE
        lda index
        and #$E0
        lsr a
        lsr a
        sta spare
        ora #<ATTRIBUTES
        sta row_colors_low
        lda spare
        lsr a
        lsr a
        tax
        lda slots,x
        sta upper_cells
        lda slots + 1,x
        sta lower_cells
        .ifndef WORLDS_ACROSS
        lda #8
        sta count
        jsr pairs_of_cells
        .else
        lda seam
        ldy count
        cpy #>nes_near_cells
        beq :+
        ora #16
:       lsr a
        tax
        .ifdef WIDE_ROWS
        stx first_color
        lda #9
        jsr enter_pairs
        .else
        bcc @apart
        pha                     ; the view's two edges share the byte at the seam
        eor #8
        tax
        lda #1
        jsr enter_pairs
        sta seam
        pla
        pha
        tax
        lda #8
        jsr enter_pairs
        pla
        and #7
        tax
        lda seam
        eor row_colors,x
        and #%00110011
        eor row_colors,x
        sta row_colors,x
        jmp @built
@apart: lda #8
        jsr enter_pairs
@built:
        .endif
        .endif

        lda #>ATTRIBUTES
        .ifdef WIDE_ROWS
        ora row_high
        .endif
        .ifdef DOUBLED_WORLDS
        ldx #>(ATTRIBUTES | SECOND_NAMETABLE)
        stx second_row_colors_high
        lda index
        jsr share_of_colors
        beq @hidden
        sta spare
        .repeat 8, column
        lda row_colors + column
        and spare
        sta first_row_colors + column
        .endrepeat
        lda #>ATTRIBUTES
        .endif
        sta row_colors_high
@hidden:
        spend ROW_COLORS_TURN
.endif

.ifdef HAS_STATUS
; Which bits of the attributes at line A of the first nametable are the world's, in A and Z.
share_of_colors:
        and #$E0
        cmp nes_first_line
        bcs @all
        ora #$10
        cmp nes_first_line
        bcs @lower
        lda #0
        rts
@lower: lda #$F0
        rts
@all:   lda #$FF
        rts
.endif
