; Draws changed cells, byte by byte. They are read from the near cells only when there is time to send
; them, so scrolling in between does no harm.

POKE_TURN  = (30 + TURN - 1) / TURN
CELL_POKES = 5

; The near cell in place Y and half A has changed. This waits if too many have.
nes_redraw_cell:
        ldx nes_world
        beq @done
        ldx waiting
        sta waiting_halves,x
        tya
        sta waiting_places,x
        inx
        stx waiting
        cpx #MOST_WAITING
        beq @full
        bit nes_blank_frames
        bpl @done
@full:  .ifdef BOXES
        .import nes_boxes_are_drawn
        jsr nes_boxes_are_drawn
        beq @full
        .endif
        save_window
        jsr start_jobs
        jsr build_pokes
        restore_window
        bit nes_blank_frames
        bmi @now
        lda #AT_ONCE | HAS_JOBS
        sta ready
@done:  rts
@now:   jmp send_jobs

; For as many as fit.
build_pokes:
        map_cells
@cell:  ldx waiting
        beq @done
        lda pokes
        .ifdef DOUBLED_WORLDS
        cmp #MOST_POKES - 2 * CELL_POKES + 1
        .else
        cmp #MOST_POKES - CELL_POKES + 1
        .endif
        bcs @done
        lda time_left
        cmp #2 * CELL_POKES * POKE_TURN
        bcc @done
        dex
        stx waiting
        jsr poke_cell
        jsr @spend
        jmp @cell
@done:  rts
@spend: spend CELL_POKES * POKE_TURN

poke_cell:
cell = page
        lda waiting_halves,x
        sta point_x + 1
        lsr a
        ldy waiting_places,x
        load_near_cell
        sta cell
        tya
        and #$F0
        sta point_y
        tya
        .repeat 4
        asl a
        .endrepeat
        sta point_x

        lda point_y
        ora #8
        eor edge_y
        and #8
        eor point_y
        eor #8                  ; the cell's half that is a whole number of cells from the edge
        jsr line_of
        bcs @tiles
        and #$F0
        sta index
        jsr point_at_pair
        lda index
        high_nibble
        and #%1110
        tax
        attribute_of_slots
        sta count
        txa
        asl a
        asl a
        sta spare
        lda point_x
        high_nibble
        lsr a
        ora spare
        ora #<ATTRIBUTES
        tay
        .ifdef HAS_STATUS
        lda index
        jsr share_of_colors
        tax
        .endif
        lda #>ATTRIBUTES
        jsr poke

@tiles: ldx #0
@tile:  stx page + 1
        point_at_table first_tiles, {0,x}
        ldy cell
        lda (first_tiles),y
        sta count
        .if .defined(DOUBLED_WORLDS) && .defined(WORLDS_ACROSS)
        unless_doubled @in_view
        lda point_x
        cmp edge_x
        lda point_x + 1
        sbc edge_x + 1
        lsr a
        bcs @next
@in_view:
        .endif
        lda point_y
        jsr line_of
        bcs @next
        sta spare
        .ifdef HAS_STATUS
        ldx #0
        cmp nes_first_line
        bcc :+
        dex
:
        .endif
        lda #>NAMETABLE >> 2
        .repeat 2
        asl spare
        rol a
        .endrepeat
        pha
        lda point_x
        lsr a
        lsr a
        lsr a
        ora spare
        tay
        pla
        jsr poke
@next:  lda point_x
        eor #8
        sta point_x
        and #8
        bne :+
        lda point_y
        ora #8
        sta point_y
:       ldx page + 1
        inx
        cpx #4
        bne @tile
        rts

; The line of the nametable that shows line A of the world. The carry is set if none does.
line_of:
        sec
        sbc edge_y
        cmp #SCREEN_LINES
        bcs :+
        adc ring_y
        jsr wrap_line
        clc
:       rts

; Adds `count` for the address in A (high) and Y. X has the bits of it that are not the status bar's.
poke:   .ifdef HAS_STATUS
        .ifdef DOUBLED_WORLDS
        unless_doubled @first
        pha
        stx spare
        ora #>SECOND_NAMETABLE
        jsr @add
        ldx spare
        pla
        .endif
@first: cpx #0
        beq @done
        pha
        txa
        and count
        sta count
        pla
        .endif
        add_nametable
@add:   ldx pokes
        inc pokes
        sta poke_high,x
        tya
        sta poke_low,x
        lda count
        sta poke_value,x
        .ifdef BOXES
        jmp spare_the_boxes
        .endif
@done:  rts
