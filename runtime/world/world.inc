; What the files of worlds share. docs/architecture.md explains the engine. The packer defines these;
; see nes_pascal/assets/pack/world_plan.py:
;
;   WORLDS_ACROSS, WORLDS_DOWN   the ways in which any world scrolls
;   WIDE_WORLDS                  some lie across both nametables, with vertical mirroring
;   DOUBLED_WORLDS               some are drawn in each nametable, with horizontal mirroring
;   LAST_SCREEN                  the worlds are the screens after it
;   HAS_<FEATURE>                for the features that they must work with
;
; Positions are in pixels. Of a pair of words, X comes first.

.include "../core/nes.inc"
.include "../boards/board.inc"

.globalzp nes_scratch, nes_camera, nes_status_lines
.globalzp nes_world, nes_near, nes_point, nes_first_solid, nes_first_partial, nes_kinds
.globalzp nes_camera_target
.global nes_world_header, nes_near_cells, nes_high_nibbles
.global nes_aim_camera, nes_far_cell, nes_cell_table, nes_redraw_cell

.ifndef WORLDS                  ; as the first, unused build of these files has it
WORLDS_ACROSS = 1
WIDE_WORLDS   = 1
LAST_SCREEN   = 0
.endif

; The cells near the camera are kept in RAM: 16 rows, and so many columns.
.ifndef WORLDS_ACROSS
NEAR_COLUMNS = 16
.elseif .defined(WORLDS_DOWN)
NEAR_COLUMNS = 24
.else
NEAR_COLUMNS = 32
.endif

near_x  = nes_near
near_y  = nes_near + 2
point_x = nes_point
point_y = nes_point + 2

; The header, which is copied from ROM when a world is shown.
world_size       = nes_world_header
last_camera      = nes_world_header + 4
last_near        = nes_world_header + 8
tables_low       = nes_world_header + 12 ; the tiles of a cell's four quarters, and then its palette
tables_high      = nes_world_header + 17
last_cell        = nes_world_header + 22
cells_bank       = nes_world_header + 23
kinds_bank       = nes_world_header + 24
world_flags      = nes_world_header + 25
HEADER_BYTES     = 26
PALETTE_TABLE    = 4

IS_DOUBLED       = %10000000
KINDS_BY_QUARTER = %01000000

; Maps the bank in A. Keeps X.
.macro map_bank
        tay
        .ifdef MMC1
        cpy nes_window_bank
        beq * + 5
        .endif
        jsr nes_map
.endmacro

.macro save_window
        .ifdef FAR_WORLDS
        push_window
        .endif
.endmacro

; Uses A and Y.
.macro restore_window
        .ifdef FAR_WORLDS
        pla
        map_bank
        .endif
.endmacro

.macro map_cells
        .ifdef FAR_WORLDS
        lda cells_bank
        map_bank
        .endif
.endmacro

.macro high_nibble
        .repeat 4
        lsr a
        .endrepeat
.endmacro

; Takes a position as the builtins do: X in Y and the first byte of scratch, and Y in X and A. If it is
; near, leaves its cell's place in Y, and in the carry which half of `nes_near_cells` has it. Keeps X.
.macro find_near above_or_below, beside
        .local @found
        .ifdef WORLDS_DOWN
        cpx near_y
        sbc near_y + 1
        .else
        cmp #0
        .endif
        bne above_or_below
        .ifdef WORLDS_ACROSS
        cpy near_x
        lda nes_scratch
        sbc near_x + 1
        .else
        lda nes_scratch
        .endif
        .if NEAR_COLUMNS = 16
        bne beside
        .elseif NEAR_COLUMNS = 32
        cmp #2
        bcs beside
        .else
        beq @found
        cmp #1
        bne beside
        tya
        sbc near_x
        bmi beside
        .endif
@found: txa
        and #$F0
        ora nes_high_nibbles,y
        tay
        lda nes_scratch
        lsr a
.endmacro

; Where `find_near` goes for a position that is not near. Puts it in `nes_point`.
.macro note_far_point above_or_below, beside
beside: lda #0
above_or_below:
        cpx near_y
        bcs :+
        adc #1
:       clc
        adc near_y + 1
        sta point_y + 1
        stx point_y
        sty point_x
        lda nes_scratch
        sta point_x + 1
.endmacro

; After `find_near`.
.macro load_near_cell
        lda nes_near_cells,y
        .ifdef WORLDS_ACROSS
        bcc :+
        lda nes_near_cells + 256,y
:
        .endif
.endmacro

; The same where time counts. The second half's cell goes to `finish`, a macro that returns.
.macro with_near_cell finish
        .local @first
        .ifdef WORLDS_ACROSS
        bcc @first
        lda nes_near_cells + 256,y
        finish
@first:
        .endif
        lda nes_near_cells,y
.endmacro

; After `note_far_point`: the cell there, with any change, in A.
.macro load_far_cell
        .ifdef CHANGED_CELLS
        .import nes_changed_cell
        jsr nes_changed_cell
        .else
        jsr nes_far_cell
        .endif
.endmacro

; Which quarter of its cell the low bytes of `nes_point` are in, in X.
.macro find_quarter
        lda point_y
        and #8
        lsr a
        lsr a
        tax
        lda point_x
        and #8
        beq :+
        inx
:
.endmacro
