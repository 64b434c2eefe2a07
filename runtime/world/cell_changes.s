; The cells that the game has changed, in no order. Each has the low bytes of its column and its row;
; in LARGE_WORLDS a third byte has the rest of both. CHANGED_CELLS of them fit.
;; needs = ["world"]
;; ram = { nes_changes = 1, column = 1, row = 1, rest = 1, wanted = 1 }
;; routines.nes_set_world_cell = { takes = "2 3 4 5 a", returns = "a" }
;; routines.nes_cell_changes_left = { returns = "a" }

.include "world.inc"
.export nes_set_world_cell, nes_cell_changes_left, nes_change_cell
.export nes_changes, nes_changed_cell, nes_change_column, nes_change_row

.segment "BSS"
nes_changes: .res 1             ; how many there are
column:      .res 1             ; of `nes_point`
row:         .res 1
rest:        .res 1
wanted:      .res 1

.ifdef CHANGED_CELLS
.export nes_changed_columns := columns, nes_changed_rows := rows, nes_changed_cells := cells
.segment "BULK_BSS"
columns: .res CHANGED_CELLS
rows:    .res CHANGED_CELLS
cells:   .res CHANGED_CELLS
.ifdef LARGE_WORLDS
.export nes_changed_rests := rests
rests:   .res CHANGED_CELLS
.endif

; The low byte of a position in cells.
.macro in_cells position
        lda position
        high_nibble
        sta nes_scratch
        lda position + 1
        .repeat 4
        asl a
        .endrepeat
        ora nes_scratch
.endmacro

; Goes through the changes, and applies each that is on a line.
.macro apply_line position, table
        .local @next, @found, @done
        ldx nes_changes
        beq @done
        in_cells position
@next:  cmp table - 1,x
        beq @found
        dex
        bne @next
@done:  rts
@found: pha
        stx wanted
        jsr apply
        ldx wanted
        pla
        dex
        bne @next
        rts
.endmacro

.segment "CODE"
nes_cell_changes_left:
        lda #CHANGED_CELLS
        sec
        sbc nes_changes
        rts

; Gives 1 if there is no room for the change, and else 0.
nes_set_world_cell:
        ldx #3
:       ldy nes_scratch + 2,x
        sty nes_point,x
        dex
        bpl :-

; At `nes_point`. A change back to what was drawn gives up its room.
nes_change_cell:
        sta wanted
        lda last_cell
        cmp wanted
        bcc @same
        jsr nes_far_cell
        bcs @same
        pha
        jsr find
        pla
        cmp wanted
        bne @differs
        txa
        bne @drop
@same:  lda #0
        rts
@drop:  ldy nes_changes
        dec nes_changes
        lda columns - 1,y
        sta columns - 1,x
        lda rows - 1,y
        sta rows - 1,x
        lda cells - 1,y
        sta cells - 1,x
        .ifdef LARGE_WORLDS
        lda rests - 1,y
        sta rests - 1,x
        .endif
        jmp @show
@differs:
        txa
        bne @known
        ldx nes_changes
        cpx #CHANGED_CELLS
        bcc @new
        lda #1
        rts
@new:   inx
        stx nes_changes
        lda column
        sta columns - 1,x
        lda row
        sta rows - 1,x
        .ifdef LARGE_WORLDS
        lda rest
        sta rests - 1,x
        .endif
        jmp @keep
@known: lda wanted
        cmp cells - 1,x
        beq @done
@keep:  lda wanted
        sta cells - 1,x
@show:  lda wanted
        sta row
        lda point_x + 1
        sta nes_scratch
        ldy point_x
        ldx point_y
        lda point_y + 1
        jsr store_near
        bne @done
        lda point_x + 1
        jsr nes_redraw_cell
@done:  lda #0
        rts

; The change at `nes_point`, in X, counting from 1; or 0.
find:   in_cells point_y
        sta row
        .ifdef LARGE_WORLDS
        lda point_x + 1
        high_nibble
        sta rest
        lda point_y + 1
        and #$F0
        ora rest
        sta rest
        .endif
        in_cells point_x
        sta column
        ldx nes_changes
        beq @done
@next:  cmp columns - 1,x
        beq @column
@other: dex
        bne @next
@done:  rts
@column:
        ldy rows - 1,x
        cpy row
        bne @other
        .ifdef LARGE_WORLDS
        ldy rests - 1,x
        cpy rest
        bne @other
        .endif
        rts

; As `nes_far_cell`, but with the changes.
nes_changed_cell:
        jsr nes_far_cell
        bcs @done
        ldx nes_changes
        beq @done
        pha
        jsr find
        pla
        cpx #0
        beq @done
        lda cells - 1,x
@done:  rts

; These follow the unpacking of a line of near cells.
nes_change_column:
        apply_line point_x, columns
nes_change_row:
        apply_line point_y, rows

.macro in_pixels table, high
        lda table - 1,x
        high_nibble
        sta high
        lda table - 1,x
        .repeat 4
        asl a
        .endrepeat
.endmacro

; Change X, if it is near.
apply:  lda cells - 1,x
        sta row
        in_pixels columns, nes_scratch
        tay
        in_pixels rows, nes_scratch + 1
        .ifdef LARGE_WORLDS
        pha
        lda rests - 1,x
        .repeat 4
        asl a
        .endrepeat
        ora nes_scratch
        sta nes_scratch
        lda rests - 1,x
        and #$F0
        ora nes_scratch + 1
        sta nes_scratch + 1
        pla
        .endif
        tax
        lda nes_scratch + 1

; Stores `row` at a position that is as `find_near` takes it. If that is near, Z is set and Y is its place.
store_near:
        find_near @far, @far
        lda row
        .ifdef WORLDS_ACROSS
        bcc :+
        sta nes_near_cells + 256,y
        bcs @stored
:
        .endif
        sta nes_near_cells,y
@stored:
        lda #0
        rts
@far:   lda #1
        rts
.else
.segment "CODE"
nes_set_world_cell:
nes_cell_changes_left:
nes_change_cell:
nes_changed_cell:
nes_change_column:
nes_change_row:
.endif
