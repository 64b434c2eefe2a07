; The current object, and the reading of one from its world's tables.
;; needs = ["world"]
;; ram = { nes_object = 11 }
;; labels = { nes_object = 11 }
;; routines.nes_object_property = { takes = "y", returns = "a x y" }

.include "objects.inc"
.export nes_object_property
.import nes_groups_low, nes_groups_high, nes_object_columns

.segment "BSS"
nes_object: .res 11             ; X, Y, number, width, height and kind
properties: .res PROPERTY_BYTES

.segment "CODE"
nes_object_property:
        lda properties,y
        pha
        ldx properties + 1,y
        lda properties + 2,y
        tay
        pla
        rts

; Of world X. Keeps X.
nes_open_groups:
        lda nes_groups_low - 1,x
        sta entry
        lda nes_groups_high - 1,x
        sta entry + 1
        map_groups
        rts

; The entry's group. Past the last one, Z is set. Keeps X.
nes_open_group:
        ldy #ENTRY_MEMBERS
        lda (entry),y
        sta members
        iny
        lda (entry),y
        sta group
        iny
        lda (entry),y
        sta group + 1
        .ifdef FAR_OBJECTS
        iny
        lda (entry),y
        map_bank
        .endif
        lda members
        rts

; Gives the current object the number of the member whose first byte is at X. Keeps X.
nes_number_object:
        txa
        ldy #GROUP_FIRST
        clc
        adc (group),y
        sta object_number
        iny
        lda #0
        adc (group),y
        sta object_number + 1
        rts

; Gives it the rest.
nes_load_object:
        open_sorts
        txa
        tay
        ldx #0
        jsr load_position
        .ifdef HAS_DEEP_OBJECTS
        ldx #2
        jsr load_position
        .else
        lda (group),y
        sta object_y
        next_column
        .endif
        lda (group),y
        pha
        ldy #0
        lda (table),y
        sta nes_point           ; how long a column is
        pla
        tay
        ldx #0
@next:  stx nes_point + 1
        lda nes_object_columns,x
        tax
        lda (table),y
        sta object_width,x
        lda table
        clc
        adc nes_point
        sta table
        bcc :+
        inc table + 1
:       ldx nes_point + 1
        inx
        cpx #OBJECT_COLUMNS
        bne @next
        rts

; On axis X, from two columns.
load_position:
        lda (group),y
        sta nes_point
        next_column
        lda nes_point
        high_nibble
        eor (group),y
        and #$0F
        eor (group),y
        sta object_x + 1,x
        lda nes_point
        .repeat 4
        asl a
        .endrepeat
        eor (group),y
        and #$F0
        eor (group),y
        sec
        sbc #HALF_A_CELL
        sta object_x,x
        bcs :+
        dec object_x + 1,x
:       next_column
        rts
