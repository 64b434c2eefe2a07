; Turns near cells into jobs: a column or a row of tiles, and their attributes. The bank of the
; cells' tables must be mapped.

first_tiles  = nes_scratch
second_tiles = nes_scratch + 2
palettes     = nes_scratch      ; each is repeated four times in its byte
even_cells   = nes_scratch + 4
odd_cells    = nes_scratch + 6

; What each job takes of the vblank.
COLUMN_TURN        = (285 + TURN - 1) / TURN
COLUMN_COLORS_TURN = (175 + TURN - 1) / TURN
.if .defined(WIDE_WORLDS) && (!.defined(HAS_STATUS))
WIDE_ROWS = 1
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

.macro join_palette cells, row, own
        ldy row
        lda (cells),y
        tay
        lda (palettes),y
        and #own
        ora spare
.endmacro

; The attribute byte of four cells, in A. Keeps X.
.macro attribute_of upper, lower
        ldy upper
        lda (even_cells),y
        tay
        lda (palettes),y
        and #%00000011
        sta spare
        join_palette odd_cells, {upper}, %00001100
        sta spare
        join_palette even_cells, {lower}, %00110000
        sta spare
        join_palette odd_cells, {lower}, %11000000
.endmacro

; Takes A units of the vblank for a job, or twice that if it is done in both nametables.
spend:  .ifdef DOUBLED_WORLDS
        bit world_flags
        bpl :+
        asl a
:
        .endif
        eor #$FF
        sec
        adc time_left
        bcs :+
        lda #0
:       sta time_left
        rts

.if .defined(WORLDS_ACROSS) || .defined(CHANGED_CELLS)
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
        clc
        adc #<nes_near_cells
        sta even_cells,x
        tya
        and #1
        adc #>nes_near_cells
        sta even_cells + 1,x
        rts
.endif

; Adds to A the bit of the nametable that `point_x` is in.
.macro add_nametable
        .local @first
        .ifdef WIDE_WORLDS
        unless_wide @first
        pha
        lda point_x + 1
        lsr a
        pla
        bcc @first
        ora #$04
@first:
        .endif
.endmacro

.ifdef WORLDS_ACROSS
; The tiles at `point_x`.
build_column:
        jsr point_at_column
        lda point_x
        lsr a
        lsr a
        lsr a
        sta column_number
        and #1
        tax
        point_at_table first_tiles, {0,x}
        point_at_table second_tiles, {2,x}
        ldx #14
@cell:  ldy slots,x
        lda (line),y
        tay
        lda (first_tiles),y
        sta column_upper,x
        lda (second_tiles),y
        sta column_lower,x
        dex
        bpl @cell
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
        lda #COLUMN_TURN
        jmp spend

; Their attributes.
build_column_colors:
        jsr point_at_pair
        ldx #14
@byte:  attribute_of {slots,x}, {slots + 1,x}
        pha
        dex
        dex
        bpl @byte
        .repeat 8, row
        pla
        sta column_colors + row
        .endrepeat
        lda column_number
        lsr a
        lsr a
        ora #<ATTRIBUTES
        sta column_colors_low
        lda #>ATTRIBUTES
        add_nametable
        sta column_colors_high
        lda #COLUMN_COLORS_TURN
        jmp spend
.endif

.ifdef WORLDS_DOWN
; Sets `seam` to the nametable's column of cells at which the view starts, and gives in A the high
; byte of the near cells from there on. Those before it are in the other half.
find_seam:
        lda edge_x
        ldy edge_x + 1
        .ifdef WIDE_ROWS
        sec
        sbc #8
        bcs :+
        dey
:       sty point_x + 1
        .endif
        high_nibble
        sta seam
        tya
        and #1
        rts

.macro row_cell
        lda (line),y
        tay
        lda (first_tiles),y
        sta row_left,x
        lda (second_tiles),y
        sta row_right,x
.endmacro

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
        clc
        adc #<nes_near_cells
        sta line
        lda #>nes_near_cells
        adc #0
        sta count
        jsr find_seam
        tay
        clc
        adc count
        sta line + 1
        tya
        eor #1
        adc count
        sta count
        ldx seam
@right: txa
        tay
        row_cell
        inx
        cpx #16
        bne @right
        .ifdef WORLDS_ACROSS
        lda count
        sta line + 1
        ldy seam
        row_cell
        ldx seam
        bpl @next
@left:  txa
        tay
        row_cell
@next:  dex
        bpl @left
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
        add_nametable
        .endif
        .ifdef DOUBLED_WORLDS
        tay
        ora #>SECOND_NAMETABLE
        sta second_row_high
        tya
        cpx nes_first_line
        bcc @hidden
        .endif
        sta row_high
@hidden:
        lda #ROW_TURN
        jmp spend

; Their attributes, which are also those of the row of cells above or below.
build_row_colors:
upper = page
lower = page + 1
        point_at_table palettes, PALETTE_TABLE
        lda index
        and #$E0
        lsr a
        lsr a
        pha
        ora #<ATTRIBUTES
        sta row_colors_low
        pla
        lsr a
        lsr a
        tax
        lda slots,x
        sta upper
        lda slots + 1,x
        sta lower

        ; Both pointers start on the other half, and each moves over when it reaches the seam.
        jsr find_seam
        eor #1
        jsr @start
        lda seam
        lsr a
        sta count
        .ifdef WIDE_ROWS
        sta line
        asl a
        tax
        ora upper
        sta line + 1
        txa
        ora lower
        sta point_y + 1
        attribute_of line + 1, point_y + 1
        sta row_colors + 8
        .else
        adc #0
        sta line
        .endif
        ldx #0
@byte:  cpx count
        bne :+
        lda odd_cells + 1
        eor #>(nes_near_cells + 1) ^ >(nes_near_cells + 257)
        sta odd_cells + 1
:       cpx line
        bne :+
        lda even_cells + 1
        eor #>nes_near_cells ^ >(nes_near_cells + 256)
        sta even_cells + 1
:       attribute_of upper, lower
        sta row_colors,x
        .repeat 2
        inc upper
        inc lower
        .endrepeat
        inx
        cpx #8
        bne @byte

        lda #>ATTRIBUTES
        .ifdef WIDE_ROWS
        add_nametable
        .endif
        .ifdef DOUBLED_WORLDS
        ldx #>(ATTRIBUTES | SECOND_NAMETABLE)
        stx second_row_colors_high
        lda index
        jsr share_of_colors
        beq @hidden
        sta spare
        ldx #7
@mask:  lda row_colors,x
        and spare
        sta first_row_colors,x
        dex
        bpl @mask
        lda #>ATTRIBUTES
        .endif
        sta row_colors_high
@hidden:
        lda #ROW_COLORS_TURN
        jmp spend

@start: tay
        clc
        adc #>nes_near_cells
        sta even_cells + 1
        tya
        adc #>(nes_near_cells + 1)
        sta odd_cells + 1
        lda #<nes_near_cells
        sta even_cells
        lda #<(nes_near_cells + 1)
        sta odd_cells
        rts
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
