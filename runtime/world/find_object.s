; Looks through a whole world for an object of a kind, from a number on.
;; needs = ["object_table"]
;; routines.nes_find_object = { takes = "x 7 a y", returns = "a" }

.include "objects.inc"
.export nes_find_object

kind    = nes_scratch + 7
world   = nes_scratch + 8
skipped = nes_point             ; how many more objects are to be passed over
sorts   = nes_point + 2         ; from a member's first byte to its last

.segment "CODE"
nes_find_object:
        sta skipped
        sty skipped + 1
        stx world
        txa
        beq @done
        save_objects_window
        jsr nes_open_groups
        jsr find
        restore_objects_window
        txa
@done:  rts

; Leaves the answer in X.
find:   jsr nes_open_group
        bne :+
        tax
        rts
:       lda skipped
        tax
        sec
        sbc members
        sta skipped
        bcs @passed
        dec skipped + 1
        ldy skipped + 1
        iny
        bne @passed
        sty skipped
        sty skipped + 1
        lda members
        asl a
        .ifdef HAS_DEEP_OBJECTS
        asl a
        .else
        adc members
        .endif
        adc #FIRST_MEMBER
        sta sorts
        open_sorts
@next:  txa
        clc
        adc sorts
        tay
        lda (group),y
        tay
        lda (table),y           ; the first column has the kinds
        cmp kind
        beq @found
        inx
        cpx members
        bne @next
@passed:
        ldx world
        map_groups
        next_entry find
@found: txa
        adc #FIRST_MEMBER - 1
        tax
        jsr nes_number_object
        jsr nes_load_object
        ldx #1
        rts
