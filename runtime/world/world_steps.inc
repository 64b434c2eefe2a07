; Moves the camera by a step, and finds what that brings near and into view. On each axis, a step
; brings either new cells or new attributes, never both.

; Values of `ready`.
AT_ONCE      = $01
WITH_SPRITES = $80

; Keeps the target inside the world, and puts the camera a step towards it.
nes_aim_camera:
        lda nes_world
        beq @done
        ldx #0
        jsr @axis
        ldx #2
@axis:  jsr keep_inside
        lda nes_camera_target,x
        sec
        sbc shown,x
        tay
        lda nes_camera_target + 1,x
        sbc shown + 1,x
        bcc @back
        bne @far
        cpy #LONGEST_STEP
        bcc @near
@far:   ldy #LONGEST_STEP
@near:  lda #0
        beq @add
@back:  cmp #$FF
        bne @far_back
        cpy #<-LONGEST_STEP
        bcs @add
@far_back:
        ldy #<-LONGEST_STEP
        lda #$FF
@add:   sta nes_camera + 1,x
        tya
        clc
        adc shown,x
        sta nes_camera,x
        lda nes_camera + 1,x
        adc shown + 1,x
        sta nes_camera + 1,x
@done:  rts

keep_inside:
        lda last_camera,x
        cmp nes_camera_target,x
        lda last_camera + 1,x
        sbc nes_camera_target + 1,x
        bcs :+
        lda last_camera,x
        sta nes_camera_target,x
        lda last_camera + 1,x
        sta nes_camera_target + 1,x
:       rts

; Where the near cells should start on axis X, in A (low) and Y.
wanted_near:
        lda nes_camera,x
        clc
        adc near_offset,x
        and #$F0
        sta spare
        lda nes_camera + 1,x
        adc near_offset + 1,x
        bmi @first
        tay
        lda spare
        cmp last_near,x
        tya
        sbc last_near + 1,x
        lda spare
        bcc @done
        lda last_near,x
        ldy last_near + 1,x
@done:  rts
@first: lda #0
        tay
        rts

; Moves them on axis X. If that brings a line, its position is in `nes_point` and Z is clear.
.macro move_near axis, span, otherwise
        ldx #axis
        jsr wanted_near
        cmp nes_near + axis
        beq otherwise
        tax
        sec
        sbc nes_near + axis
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

start_jobs:
        lda ready
        beq @free
        lda #AT_ONCE            ; the sprites that they waited for are being replaced
        sta ready
:       lda ready
        bne :-
@free:  .repeat JOBS, job
        sta jobs + job
        .endrepeat
        lda #nes_shared_time
        sta time_left
        rts

nes_scroll_world:
        lda nes_world
        beq @still
        .ifdef CHANGED_CELLS
        lda waiting
        bne @step
        .endif
        lda nes_camera
        cmp shown
        bne @step
        lda nes_camera + 2
        cmp shown + 2
        bne @step
@still: rts

@step:  jsr start_jobs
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
        jsr build_pokes
:
        .endif
        restore_window
        jsr take_camera
        lda #WITH_SPRITES
        sta ready
        ldx #0                  ; most steps reach the target
        lda nes_camera
        cmp nes_camera_target
        bne @more
        lda nes_camera + 2
        cmp nes_camera_target + 2
        bne @more
        lda nes_camera + 1
        cmp nes_camera_target + 1
        bne @more
        lda nes_camera + 3
        cmp nes_camera_target + 3
        bne @more
        rts
@more:  jmp nes_aim_camera

; Leaves in A how far the edge has moved.
find_edge_x:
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
        rts

; A row and a column cross, so both edges move before either is built.
step_view:
        .ifdef WORLDS_ACROSS
        jsr find_edge_x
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
        jsr wrap_line
        sta ring_y
        txa
        clc
        adc #SCREEN_LINES - 8
        jmp @found
@up:    lda ring_y
        clc
        adc #SCREEN_LINES - 8
        jsr wrap_line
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

; Works out the scroll for the first line below the status bar.
take_camera:
        .repeat 4, offset
        lda nes_camera + offset
        sta shown + offset
        .endrepeat
        lda nes_camera + 2
        sec
        sbc edge_y              ; from -15 to 0
        clc
        adc nes_status_lines
        cmp #SCREEN_LINES
        bcc :+
        sbc #256 - SCREEN_LINES
:       clc
        adc ring_y
        jsr wrap_line
        sta next_y
        ldx #0
        .ifdef DOUBLED_WORLDS
        unless_doubled @wide
        cmp nes_first_line
        bcs @found
        ldx #2
        bne @found
        .endif
@wide:  .ifdef WIDE_WORLDS
        lda nes_camera + 1
        and #1
        tax
        .endif
@found: stx next_page
        lda nes_camera
        sta next_x
        rts
