; Draws a whole view while the picture is off. screens.s has loaded the world's tiles and colours.

.import nes_world_low, nes_world_high, nes_world_prg

NEAR_MARGIN = (NEAR_COLUMNS - 16) * 8

nes_show_world:
        txa
        beq @none
        ldy #3
@axis:  lda nes_scratch,y
        asl a                   ; a place that has wrapped round is before the world
        jsr @copy
        jsr @copy
        bpl @axis
        .ifdef CHANGED_CELLS
        .import nes_changes
        iny
        sty nes_changes
        .endif
        .ifdef HAS_OBJECTS
        .import nes_forget_objects
        jsr nes_forget_objects
        .endif
        txa
        clc
        adc #LAST_SCREEN
        tax
        jmp nes_show_screen
@copy:  lda nes_scratch,y
        bcc :+
        lda #0
:       sta nes_camera_target,y
        dey
@none:  rts

; Whatever is shown next starts from the top left corner.
.segment "SCREEN_LEAVING"
        lda #0
        sta nes_palettes_leave  ; its first picture must have its colours
        ldx nes_world
        beq none_left
        sta nes_world
        sta ready
        .ifdef CHANGED_CELLS
        sta waiting
        .endif
        sta nes_status_lines
        sta nes_scroll
        sta nes_scroll + 1
        .ifdef HAS_SCROLL_WIDE
        .importzp nes_scroll_page
        sta nes_scroll_page
        .endif
        .repeat 4, offset
        sta nes_camera + offset
        sta shown + offset
        .endrepeat
        .ifdef SWITCHES_MIRRORING
        .import nes_set_mirroring
        lda #!.defined(VERTICAL_MIRRORING)
        jsr nes_set_mirroring
        .endif
none_left:
        ldx nes_screen

.segment "SCREEN_WORLD"
        lda nes_screen
        sec
        sbc #LAST_SCREEN + 1
        bcc not_a_world
        jsr load_world
not_a_world:
        .ifdef HAS_STATUS
        jsr nes_note_bar
        .endif

.segment "RUN_WORLD"
        lda nes_shown_control
        sta own_control
        lda nes_world
        beq no_world_yet
        lda #0                  ; only an NMI scrolls it
        sta PPU_MASK
no_world_yet:

.segment "CODE"
; A counts from 0.
load_world:
        tax
        save_window
        jsr read_header
        .ifdef SWITCHES_MIRRORING
        lda world_flags
        rol a
        rol a
        and #1
        jsr nes_set_mirroring
        .endif
        lda #0
        .ifdef CHANGED_CELLS
        sta waiting
        .endif
        bit nes_blank_frames
        bmi :+
        lda nes_shown_control
:       sta own_control
        .ifdef HAS_STATUS
        jsr nes_prepare_bar
        .endif
        jsr place_view
        .ifdef BANDS
        jsr draw_bands
        .endif
        jsr draw_view
        restore_window
        .ifdef HAS_SPRITES
        hide_shown_sprites
        .endif
        .if !(.defined(WORLDS_DOWN) || .defined(HAS_STATUS))
        take_camera_y
        .endif
        jsr take_camera
        jsr start_jobs
        bit nes_blank_frames    ; until `nes.run`, no NMI would take it
        bmi :+
        lda #AT_ONCE
        sta ready
        rts
:       jmp take_scroll

read_header:
        .ifdef FAR_WORLDS
        lda nes_world_prg,x
        map_bank
        .endif
        lda nes_world_low,x
        sta line
        lda nes_world_high,x
        sta line + 1
        inx
        stx nes_world
        ldy #0
:       lda (line),y
        sta nes_world_header,y
        iny
        cpy #HEADER_BYTES
        bne :-
        ldx #0
:       lda (line),y            ; these four are in a row
        sta nes_first_solid,x
        iny
        inx
        cpx #4
        bne :-
        lda (line),y
        sta rows
        iny
        lda (line),y
        sta rows + 1
        rts

place_view:
        ldy #7
        .if .defined(DOUBLED_WORLDS) && .defined(WORLDS_DOWN)
        lda nes_status_lines    ; the bar hides the seam, so none is left at the bottom
        cmp #16
        bcc :+
        unless_doubled :+
        ldy #15
:
        .endif
        sty bias_y
        tya
        sec
        sbc #8
        sta near_offset + 2
        lda #0
        sbc #0
        sta near_offset + 3
        lda #$FF
        sta near_offset + 1
        ldy #<(-NEAR_MARGIN - 1)
        .ifdef WIDE_WORLDS
        unless_wide @margin
        ldy #<(-NEAR_MARGIN + 7)
@margin:
        .endif
        sty near_offset
        .repeat 2, number
        keep_inside 2 * number
        .repeat 2, half
        lda nes_camera_target + 2 * number + half
        sta nes_camera + 2 * number + half
        .endrepeat
        wanted_near 2 * number
        stx nes_near + 2 * number
        sty nes_near + 2 * number + 1
        .endrepeat
        find_edge_x
        lda nes_camera + 2
        clc
        adc bias_y
        and #$F8
        sta edge_y
        and #8
        sta ring_y
        eor edge_y
        ldx #0
@slot:  sta slots,x
        clc
        adc #16
        inx
        cpx #16
        bne @slot
        rts

; Calls the routine so many times, with a position that starts in A and Y and goes on by `step`.
.macro for_each_line position, lines, step, routine
        .local @next
        ldx #lines
@next:  sta position
        sty position + 1
        pha
        tya
        pha
        txa
        pha
        jsr routine
        pla
        tax
        pla
        tay
        pla
        clc
        adc #step
        bcc * + 3
        iny
        dex
        bne @next
.endmacro

.ifdef WORLDS_ACROSS
draw_view:
        lda near_x
        ldy near_x + 1
        for_each_line point_x, NEAR_COLUMNS, 16, fill_column
        map_cells
        lda edge_x              ; in one nametable, the last column replaces the first
        ldy edge_x + 1
        sec
        sbc #8
        bcs :+
        dey
:       for_each_line point_x, 33, 8, draw_column
        rts

.ifdef BANDS
; They hold the world's first two screens, and are never drawn again.
draw_bands:
        lda nes_view_line
        cmp nes_status_lines
        beq @none
        lda #0
        tay
        for_each_line point_x, 32, 16, fill_column
        map_cells
        lda #0
        tay
        for_each_line point_x, 64, 8, draw_column
        lda nes_view_line
        jmp nes_keep_lines
@none:  rts
.endif

draw_column:
        jsr start_jobs
        jsr build_column
        jsr build_column_colors
        jmp send_jobs
.else
draw_view:
        lda near_y
        ldy near_y + 1
        for_each_line point_y, 16, 16, fill_row
        map_cells
        lda edge_y
        for_each_line point_y, 30, 8, draw_row
        rts

draw_row:
        jsr start_jobs
        lda point_y
        sec
        sbc edge_y
        clc
        adc ring_y
        jsr wrap_line
        sta index
        jsr enter_row
        jmp send_jobs
.endif
