; Hands out the objects that come near the camera. Whenever the zone around the camera has moved, a
; scan looks for those that are in it, were not in it before, and are not taken. A call goes on with
; the scan as far as the next such object.
;; needs = ["object_table"]
;; ram = {
;;     nes_object_zone = 4, nes_old_object_zone = 4, sought = 4, sought_cells = 4, rows = 2,
;;     place = 2, nes_object_scan = 1,
;; }
;; routines.nes_next_object = { returns = "a" }
;; routines.nes_release_object = { takes = "a x" }

.include "objects.inc"
.export nes_next_object, nes_release_object, nes_forget_objects
.export nes_taken_objects, nes_object_zone, nes_old_object_zone, nes_object_scan

; From the zone's corner, which is the camera's rounded down to a cell. Each margin is 24 to 40 pixels.
BEFORE  = 24
RIGHT   = 256 + 40
BOTTOM  = 240 + 40
NOWHERE = $7F

AXES = 1 + .defined(WORLDS_DOWN)

columns = nes_scratch + 7       ; where this group's members must start: the cell before, and a count less 1
end     = nes_point + 2
member  = nes_point + 3

.segment "BSS"
nes_object_zone:     .res 4
nes_old_object_zone: .res 4
sought:              .res 4     ; a box like an entry's, around all that can have entered
sought_cells:        .res 4     ; the same, as the low bytes of cells
rows:                .res 2     ; as `columns`
place:               .res 2     ; the entry that the scan has come to
nes_object_scan:     .res 1     ; and the member to go on with; 0 between scans

.segment "BULK_BSS"
nes_taken_objects:   .res TAKEN_BYTES

.segment "RODATA"
bits:  .byte 1, 2, 4, 8, 16, 32, 64, 128
sizes: .word RIGHT - 1, BOTTOM - 1

.segment "CODE"
; Keeps X.
nes_forget_objects:
        lda #NOWHERE
        sta nes_object_zone + 1
        .if AXES = 2
        sta nes_object_zone + 3
        .endif
        lda #0
        sta nes_object_scan
        .repeat TAKEN_BYTES / 256, page
        tay
:       sta nes_taken_objects + 256 * page,y
        iny
        bne :-
        .endrepeat
        .if TAKEN_BYTES .mod 256
        ldy #<TAKEN_BYTES
:       sta nes_taken_objects + (TAKEN_BYTES & $FF00) - 1,y
        dey
        bne :-
        .endif
        rts

nes_release_object:
        cmp #<(8 * TAKEN_BYTES)
        tay
        txa
        sbc #>(8 * TAKEN_BYTES)
        bcs :+
        tya
        jsr find_bit
        eor #$FF
        and (table),y
        sta (table),y
:       rts

; Of the object whose number is in A and X. Leaves its mask in A, and its byte at `(table),y`.
find_bit:
        stx table + 1
        tay
        .repeat 3
        lsr table + 1
        ror a
        .endrepeat
        clc
        adc #<nes_taken_objects
        sta table
        lda table + 1
        adc #>nes_taken_objects
        sta table + 1
        tya
        and #7
        tay
        lda bits,y
        ldy #0
        rts

nes_next_object:
        lda nes_object_scan
        bne @look
        .repeat AXES, axis
        lda nes_camera + 2 * axis
        and #$F0
        cmp nes_object_zone + 2 * axis
        bne @look
        lda nes_camera + 2 * axis + 1
        cmp nes_object_zone + 2 * axis + 1
        bne @look
        .endrepeat
        lda #0
@done:  rts

@look:  lda nes_world
        beq @done
        save_objects_window
        ldx nes_world
        jsr nes_open_groups
        lda nes_object_scan
        beq @fresh
        lda place
        sta entry
        lda place + 1
        sta entry + 1
        bne @scan
@fresh: jsr move_zone
@scan:  jsr scan
        restore_objects_window
        lda nes_object_scan
        beq nes_next_object     ; the camera may have moved since that scan began
        lda #1
        rts

; These leave a pixel of axis X in A (low) and Y.
.macro start_of zone
        lda zone,x
        ldy zone + 1,x
        sec
        sbc #BEFORE
        bcs * + 3
        dey
.endmacro

; The last one, or with `sec` the one after it.
.macro end_of zone, carry
        lda zone,x
        carry
        adc sizes,x
        ldy zone + 1,x
        iny
        bcc * + 3
        iny
.endmacro

move_zone:
        lda #FIRST_MEMBER
        sta nes_object_scan
        ldx #2 * AXES - 2
:       lda nes_object_zone,x
        sta nes_old_object_zone,x
        lda nes_object_zone + 1,x
        sta nes_old_object_zone + 1,x
        lda nes_camera,x
        and #$F0
        sta nes_object_zone,x
        lda nes_camera + 1,x
        sta nes_object_zone + 1,x
        dex
        dex
        bpl :-
        .if AXES = 2
        ldx #2
        ldy #0
        jsr seek
        ldy #2
        .endif
        ldx #0

; Finds what is sought on axis X. If the zone has stood still on axis Y, only a strip of it is new.
seek:   .if AXES = 2
        lda nes_object_zone,y
        cmp nes_old_object_zone,y
        bne @whole
        lda nes_object_zone + 1,y
        cmp nes_old_object_zone + 1,y
        bne @whole
        .endif
        lda nes_object_zone,x
        sec
        sbc nes_old_object_zone,x
        lda nes_object_zone + 1,x
        sbc nes_old_object_zone + 1,x
        beq @on
        cmp #$FF
        bne @whole
        jsr @from_the_start
        start_of nes_old_object_zone
        jmp @last
@on:    end_of nes_old_object_zone, sec
        jsr note_edge
        jmp @to_the_end
@whole: jsr @from_the_start
@to_the_end:
        end_of nes_object_zone, clc
@last:  inx
        bne note_edge
@from_the_start:
        start_of nes_object_zone

; Edge X is at A (low) and Y, which may be just outside the world. Keeps X.
note_edge:
        sta table
        sty table + 1
        clc
        adc #HALF_A_CELL
        bcc :+
        iny
:       sty members
        .repeat 4
        lsr members
        ror a
        .endrepeat
        sta sought_cells,x
        lda table + 1
        cmp #$40
        bcs @beyond
        .repeat 2
        asl table
        rol a
        .endrepeat
        sta sought,x
        rts
@beyond:
        cmp #$C0
        lda #0
        sbc #0
        sta sought,x
        rts

; Goes on from `entry` to an object that it takes, or else to the end.
scan:   .repeat AXES, axis
        ldy #2 * axis
        lda sought + 2 * axis + 1
        cmp (entry),y
        bcc next_group
        iny
        lda (entry),y
        cmp sought + 2 * axis
        bcc next_group
        .endrepeat
        jsr nes_open_group
        bne scan_group
        sta nes_object_scan
        rts

group_is_done:
        lda #FIRST_MEMBER
        sta nes_object_scan
        ldx nes_world
        map_groups
next_group:
        next_entry scan

; Widens what is sought on an axis by the reach of the group's members.
.macro find_starts axis, starts
        ldy #GROUP_REACH + axis
        lda sought_cells + 2 * axis
        clc
        sbc (group),y
        sta starts
        lda sought_cells + 2 * axis + 1
        sec
        sbc sought_cells + 2 * axis
        clc
        adc (group),y
        bcc :+
        lda #255
:       sta starts + 1
.endmacro

; With the carry clear. Cells that are 256 apart pass alike, and the full test tells them apart.
.macro unless_among starts, label
        lda (group),y
        sbc starts
        cmp starts + 1
        beq :+
        bcs label
:
.endmacro

scan_group:
        clc
        adc #FIRST_MEMBER
        sta end
        find_starts 0, columns
        .ifdef HAS_DEEP_OBJECTS
        find_starts 1, rows
        .endif
        ldy nes_object_scan
        dey
@next:  iny
        cpy end
        bcs group_is_done
        unless_among columns, @next
        sty member
        .ifdef HAS_DEEP_OBJECTS
        lda members
        asl a
        adc member
        tay
        unless_among rows, @passed
        .endif
        ldx member
        jsr nes_number_object
        jsr own_bit
        and (table),y
        bne @passed
        ldx member
        jsr nes_load_object
        ldy #0
        jsr is_in_zone
        bcc @passed
        ldy #nes_old_object_zone - nes_object_zone
        jsr is_in_zone
        bcc @take
@passed:
        ldy member
        bne @next
@take:  jsr own_bit
        ora (table),y
        sta (table),y
        ldy member
        iny
        sty nes_object_scan
        lda entry
        sta place
        lda entry + 1
        sta place + 1
        rts

own_bit:
        lda object_number
        ldx object_number + 1
        jmp find_bit

; Sets the carry if the current object overlaps the zone that is Y bytes after `nes_object_zone`.
is_in_zone:
        ldx #0
        .if AXES = 2
        jsr @axis
        bcc @done
        iny
        iny
        ldx #2
        .endif
@axis:  lda nes_object_zone,y   ; how far it starts before the corner
        sec
        sbc object_x,x
        sta table
        lda nes_object_zone + 1,y
        sbc object_x + 1,x
        sta table + 1
        bcs @before
        lda table
        adc sizes,x
        lda table + 1
        adc sizes + 1,x
@done:  rts
@before:
        lda object_width,x
        adc #BEFORE - 2         ; and the carry
        pha
        lda object_width + 1,x
        adc #0
        sta nes_point
        pla
        cmp table
        lda nes_point
        sbc table + 1
        rts
