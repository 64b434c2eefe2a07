; Sends the jobs. world_lines.inc has their cycles, which the other users of the vblank go by.

DOWNWARDS = %00000100           ; in PPU_CONTROL

.if .defined(DOUBLED_WORLDS) && .defined(WORLDS_ACROSS) && .defined(WORLDS_DOWN)
FILLS_VBLANK = 1                ; at times, so that nothing may come between the jobs and the scroll

.segment "NMI_PAGE"
is_scrolled:
.endif

.segment "NMI_WORLD"
        lda ready
        beq nothing_ready
        .ifdef HAS_SPRITES
        .importzp nes_oam_missed
        bpl take_jobs
        lda nes_oam_missed
        bne nothing_ready
        .endif
take_jobs:
        bit ready
        bvc jobs_are_sent
        txa
        pha
        tya
        pha
        jsr send_jobs
        .ifdef FILLS_VBLANK
        lda time_left
        bne :+
        lda next_x
        sta PPU_SCROLL
        lda next_y
        sta PPU_SCROLL
        lda next_page
        ora own_control
        sta PPU_CONTROL
:
        .endif
        pla
        tay
        pla
        tax
jobs_are_sent:
        jsr take_scroll
        lda #0
        sta ready
        lda time_left
        .ifdef FILLS_VBLANK
        bne time_is_known
        jmp is_scrolled
        .else
        bpl time_is_known
        .endif
nothing_ready:
        lda #nes_shared_time
time_is_known:
        sta nes_vblank_left

.segment "NMI_NO_CLAIMS"
        lda #0
        sta nes_palettes_leave
        sta nes_drawing_leaves

.segment "CODE"
take_scroll:
        .ifdef HAS_STATUS
        lda nes_next_zones
        sta nes_shown_zones
        .endif
        lda next_x
        sta nes_scroll
        lda next_y
        sta nes_scroll + 1
        lda nes_shown_control
        and #%11111100
        ora next_page
        sta nes_shown_control
        .ifdef HAS_SCROLL_WIDE
        asl a
        asl a
        and #%1100
        sta nes_scroll_page
        .endif
        rts

.macro skip_if_zero label
        bne * + 5
        jmp label
.endmacro

.macro skip_unless_doubled label
        .ifdef WIDE_WORLDS
        bit world_flags
        bmi * + 5
        jmp label
        .endif
.endmacro

.macro send_column
        .repeat 15, row
        lda column_upper + row
        sta PPU_DATA
        lda column_lower + row
        sta PPU_DATA
        .endrepeat
.endmacro

; From the address in X (high) and A. The carry is clear.
.macro send_column_colors
        .repeat 8, row
        stx PPU_ADDRESS
        sta PPU_ADDRESS
        ldy column_colors + 2 * row
        sty PPU_DATA
        .if row < 7
        adc #8
        .endif
        .endrepeat
.endmacro

.macro send_row high
        .local @done
        lda high
        skip_if_zero @done
        sta PPU_ADDRESS
        lda row_low
        sta PPU_ADDRESS
        .repeat 16, column
        lda row_left + column
        sta PPU_DATA
        lda row_right + column
        sta PPU_DATA
        .endrepeat
@done:
.endmacro

.macro send_row_colors high, colors
        .local @done
        lda high
        beq @done
        sta PPU_ADDRESS
        lda row_colors_low
        sta PPU_ADDRESS
        .repeat 8, column
        lda colors + column
        sta PPU_DATA
        .endrepeat
@done:
.endmacro

.ifdef WIDE_ROWS
; Sends the last Y of a row's cells before the one numbered X.
send_cells:
        lda cell_entries_high,y
        pha
        lda cell_entries_low,y
        pha
        rts
cell_sender:
        .repeat 16, column
        lda row_left - 16 + column,x
        sta PPU_DATA
        lda row_right - 16 + column,x
        sta PPU_DATA
        .endrepeat
cells_are_sent:
        rts

CELL_CODE = (cells_are_sent - cell_sender) / 16
cell_entries_low:  .repeat 17, cells
        .byte <(cells_are_sent - CELL_CODE * cells - 1)
        .endrepeat
cell_entries_high: .repeat 17, cells
        .byte >(cells_are_sent - CELL_CODE * cells - 1)
        .endrepeat
.endif

send_jobs:
.ifdef WORLDS_ACROSS
        ldx column_high
        skip_if_zero no_column
        lda own_control
        ora #DOWNWARDS
        sta PPU_CONTROL
        .ifdef DOUBLED_WORLDS
        skip_unless_doubled first_column
        lda #>SECOND_NAMETABLE
        sta PPU_ADDRESS
        lda column_number
        sta PPU_ADDRESS
        send_column
        .endif
first_column:
        stx PPU_ADDRESS
        lda column_low
        sta PPU_ADDRESS
        .ifdef HAS_STATUS
        jmp (nes_column_entry)
.export nes_column_sender
nes_column_sender:
        .endif
        send_column
        lda own_control
        sta PPU_CONTROL

        lda column_colors_high
        skip_if_zero no_column
        clc
        .ifdef DOUBLED_WORLDS
        skip_unless_doubled first_colors
        ldx #>(ATTRIBUTES | SECOND_NAMETABLE)
        lda column_colors_low
        send_column_colors
        .endif
first_colors:
        .ifdef HAS_STATUS
        ldx nes_first_colors
        lda column_colors,x
        and nes_first_colors_mask
        sta column_colors,x
        lda column_colors_low
        ora nes_first_colors_address
        ldx column_colors_high
        jmp (nes_column_colors_entry)
.export nes_column_colors_sender
nes_column_colors_sender:
        .else
        ldx column_colors_high
        lda column_colors_low
        .endif
        send_column_colors
no_column:
.endif

.ifdef WIDE_ROWS
        ; From the seam to the end of one nametable, and on into the other.
        lda row_high
        skip_if_zero no_row
        sta PPU_ADDRESS
        lda seam_address
        sta PPU_ADDRESS
        ldx #16
        ldy cells_after_seam
        jsr send_cells
        lda row_high
        eor #$04
        sta PPU_ADDRESS
        lda row_low
        sta PPU_ADDRESS
        ldx cells_before_seam
        ldy cells_before_seam
        jsr send_cells
        lda row_left + 16
        sta PPU_DATA
        lda row_right + 16
        sta PPU_DATA

        lda row_colors_high
        beq no_row
        sta PPU_ADDRESS
        lda first_color
        tax
        and #7
        tay
        ora row_colors_low
        sta PPU_ADDRESS
:       lda row_colors,x
        sta PPU_DATA
        inx
        txa
        and #7
        bne :-
        lda row_colors_high
        eor #$04
        sta PPU_ADDRESS
        lda row_colors_low
        sta PPU_ADDRESS
        txa
        and #8
        tax
:       lda row_colors,x
        sta PPU_DATA
        inx
        dey
        bpl :-
no_row:
.elseif .defined(WORLDS_DOWN) && .defined(DOUBLED_WORLDS)
        send_row row_high
        send_row second_row_high
        send_row_colors row_colors_high, first_row_colors
        send_row_colors second_row_colors_high, row_colors
.elseif .defined(WORLDS_DOWN)
        send_row row_high
        send_row_colors row_colors_high, row_colors
.endif

.ifdef CHANGED_CELLS
        ldx pokes
        beq no_pokes
next_poke:
        lda poke_high - 1,x
        sta PPU_ADDRESS
        lda poke_low - 1,x
        sta PPU_ADDRESS
        lda poke_value - 1,x
        sta PPU_DATA
        dex
        bne next_poke
no_pokes:
.endif
        rts

.ifdef HAS_STATUS
.export nes_next_world_scroll := next_x
.endif
