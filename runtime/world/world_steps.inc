; Moves the camera by a step, and finds what that brings near and into view. On each axis, a step
; brings either near cells or attributes, never both.

; The bits of `ready`.
AT_ONCE      = %00000001
HAS_JOBS     = %01000000
WITH_SPRITES = %10000000

.macro keep_inside axis
        lda last_camera + axis
        cmp nes_camera_target + axis
        lda last_camera + axis + 1
        sbc nes_camera_target + axis + 1
        bcs :+
        lda last_camera + axis
        sta nes_camera_target + axis
        lda last_camera + axis + 1
        sta nes_camera_target + axis + 1
:
.endmacro

.macro aim axis
        .local @back, @far, @far_back, @add, @near, @done
        keep_inside axis
        lda nes_camera_target + axis
        tax
        sec
        sbc shown + axis
        tay
        lda nes_camera_target + axis + 1
        sbc shown + axis + 1
        bcc @back
        bne @far
        cpy #LONGEST_STEP + 1
        bcc @near
@far:   lda #LONGEST_STEP
        ldy #0
        beq @add
@back:  cmp #$FF
        bne @far_back
        cpy #<-LONGEST_STEP
        bcs @near
@far_back:
        lda #<-LONGEST_STEP
        ldy #$FF
@add:   sta is_behind
        clc
        adc shown + axis
        tax
        tya
        adc shown + axis + 1
        jmp @done
@near:  lda nes_camera_target + axis + 1
@done:  stx nes_camera + axis
        sta nes_camera + axis + 1
.endmacro

; Keeps the target inside the world, and puts the camera a step towards it.
nes_aim_camera:
        .ifdef BOXES
        lda nes_picture_is_held
        bne @held
        .endif
        lda nes_world
        bne :+
@held:  rts
:       .ifdef WORLDS_ACROSS
        aim 0
        .endif
        .ifdef WORLDS_DOWN
        aim 2
        .endif
        rts

; Where the near cells should start on that axis, in X (low) and Y.
.macro wanted_near axis
        .local @first, @done
        lda nes_camera + axis
        clc
        adc near_offset + axis
        and #$F0
        tax
        lda nes_camera + axis + 1
        adc near_offset + axis + 1
        bmi @first
        tay
        cpx last_near + axis
        sbc last_near + axis + 1
        bcc @done
        ldx last_near + axis
        ldy last_near + axis + 1
        bcs @done
@first: ldx #0
        ldy #0
@done:
.endmacro

; Moves them there. If that brings a line, its position is in `nes_point`.
.macro move_near axis, span, otherwise
        wanted_near axis
        txa
        sec
        sbc nes_near + axis
        beq otherwise
        asl a
        stx nes_near + axis
        sty nes_near + axis + 1
        bcs :++
        txa
        adc #<(span - 16)
        tax
        .if span > 256
        iny
        .endif
        bcc :+
        iny
:
:       stx nes_point + axis
        sty nes_point + axis + 1
.endmacro

; Brings the sum in A and the carry within a nametable's lines.
wrap_line:
        bcs :+
        cmp #SCREEN_LINES
        bcc :++
:       sbc #SCREEN_LINES
:       rts

; Until the NMI has taken the last step. Leaves zero in A.
wait_until_taken:
        lda ready
        beq @taken
        .ifdef HAS_SPRITES
        .importzp nes_oam_busy
        cmp #AT_ONCE
        bne @hurry
        inc nes_oam_busy        ; it is a world's first picture, and the sprites are the last world's
        jsr @hurry
        dec nes_oam_busy
        rts
        .endif
@hurry: and #HAS_JOBS           ; the sprites that it waited for are being replaced
        ora #AT_ONCE
        sta ready
:       lda ready
        bne :-
@taken: rts

start_jobs:
        lda ready
        beq :+
        jsr wait_until_taken
:
        .repeat JOBS, job
        sta jobs + job
        .endrepeat
        lda #nes_shared_time
        sta time_left
        rts

; Goes to `lines` if the camera has crossed the edge of a tile.
.macro check_axis axis, edge, bias, lines
        lda nes_camera + axis
        clc
        adc bias
        and #$F8
        cmp edge
        bne lines
.endmacro

nes_scroll_world:
        .ifdef CHANGED_CELLS
        lda waiting
        bne @lines
        .endif
        .ifdef WORLDS_ACROSS
        lda nes_camera
        cmp shown
        bne @moved
        .endif
        .ifdef WORLDS_DOWN
        lda nes_camera + 2
        cmp shown + 2
        bne @moved
        .endif
        rts

@moved: .ifdef WORLDS_ACROSS
        check_axis 0, edge_x, #7, @lines
        .endif
        .ifdef WORLDS_DOWN
        check_axis 2, edge_y, bias_y, @lines
        .endif
        jsr wait_until_taken
        lda #nes_shared_time
        sta time_left
        jsr take_camera
        lda #WITH_SPRITES
        jmp @done

@lines: jsr start_jobs
        save_window
        .ifdef WORLDS_ACROSS
        move_near 0, 16 * NEAR_COLUMNS, @same_columns
        jsr fill_column
@same_columns:
        .endif
        .ifdef WORLDS_DOWN
        move_near 2, 256, @same_rows
        jsr fill_row
@same_rows:
        .endif
        jsr step_view
        .ifdef CHANGED_CELLS
        lda waiting
        beq :+
        .ifdef BOXES
        lda nes_box_states
        ora nes_box_states + 1
        bmi :+
        .endif
        jsr build_pokes
:
        .endif
        restore_window
        jsr take_camera
        lda #WITH_SPRITES | HAS_JOBS
@done:  sta ready
        lda is_behind
        bne :+
        rts
:       lda #0
        sta is_behind
        jmp nes_aim_camera

; Leaves in A how far the edge has moved.
.macro find_edge_x
        lda nes_camera
        clc
        adc #7
        and #$F8
        tax
        lda nes_camera + 1
        adc #0
        sta edge_x + 1
        txa
        sec
        sbc edge_x
        stx edge_x
.endmacro

; A row and a column cross, so both edges move before either is built.
step_view:
        .ifdef WORLDS_ACROSS
        find_edge_x
        pha
        .endif
        .ifdef WORLDS_DOWN
        jsr step_down
        .endif
        .ifdef WORLDS_ACROSS
        pla
        beq @done
        pha
        map_cells
        ldy edge_x + 1
        pla
        bmi @left
        lda edge_x
        sec
        sbc #8
        bcc :+
        iny
:       ldx #0                  ; where, among the four columns of an attribute, the first to show is
        beq @found
@left:  lda edge_x
        ldx #24
        .ifdef WIDE_WORLDS
        unless_wide @found
        sec
        sbc #8
        bcs @found
        dey
        .endif
@found: sta point_x
        sty point_x + 1
        stx count
        jsr build_column
        lda point_x
        .ifdef WIDE_WORLDS
        unless_wide @each_cell
        and #24
        cmp count
        bne @done
        jmp build_column_colors
        .endif
        .ifdef DOUBLED_WORLDS
@each_cell:
        and #8
        beq @done
        jmp build_column_colors
        .endif
        .endif
@done:  rts

.ifdef WORLDS_DOWN
step_down:
        lda nes_camera + 2
        clc
        adc bias_y
        and #$F8
        tax
        sec
        sbc edge_y
        bne :+
        rts
:       stx edge_y
        bmi @up
        lda ring_y
        sta index
        clc
        adc #8
        cmp #SCREEN_LINES
        bne :+
        lda #0
:       sta ring_y
        txa
        clc
        adc #SCREEN_LINES - 8
        jmp @found
@up:    lda ring_y
        bne :+
        lda #SCREEN_LINES
:       sec
        sbc #8
        sta ring_y
        sta index
        txa
@found: sta point_y
        map_cells

; The row at `point_y` enters the nametable at line `index`. A lower half brings its cells' colours.
enter_row:
        jsr build_row
        lda point_y
        and #8
        bne :+
        rts
:       lda index
        high_nibble
        tax
        lda point_y
        and #$F0
        sta slots,x
        jmp build_row_colors
.endif

; Works out the scroll for the first line of the view.
.macro take_camera_y
        lda nes_camera + 3
        sta shown + 3
        lda nes_camera + 2
        sta shown + 2
        sec
        sbc edge_y              ; from -15 to 0
        .ifdef HAS_STATUS
        clc
        adc nes_view_line
        .endif
        cmp #SCREEN_LINES
        bcc :+
        sbc #256 - SCREEN_LINES
:       clc
        adc ring_y
        bcs :+
        cmp #SCREEN_LINES
        bcc :++
:       sbc #SCREEN_LINES
:       sta next_y
.endmacro

take_camera:
        .if .defined(WORLDS_DOWN) || .defined(HAS_STATUS)
        take_camera_y
        .endif
        lda nes_camera
        sta shown
        sta next_x
        lda nes_camera + 1
        sta shown + 1
        and #1
        .ifdef DOUBLED_WORLDS
        unless_doubled @found
        lda next_y
        cmp nes_first_line
        lda #0
        bcs @found
        lda #>SECOND_NAMETABLE >> 2 & 3
        .endif
@found: sta next_page
        .ifdef BOXES
        sta nes_view_page
        lda next_y
        sta nes_view_y
        .endif
        .ifdef HAS_STATUS
        jmp nes_build_zones
        .else
        rts
        .endif
