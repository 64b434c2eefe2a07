; Reads a slot in two passes. The first compares the stored columns with the variable's, and the
; second gives their bytes. The stored ones must all be among the variable's, in the same order.
;; needs = ["saves"]
;; ram = { columns_left = 1, next_shape = 2, resting_at = 2, differs = 1 }
;; routines.nes_load_begin = { takes = "a", returns = "a" }
;; routines.nes_load_columns = { takes = "a x y" }
;; routines.nes_load_accept = { returns = "a" }
;; routines.nes_load_column = { takes = "a x" }
;; routines.nes_load_byte = { returns = "a" }

.include "saves.inc"
.export nes_load_begin, nes_load_columns, nes_load_accept, nes_load_column, nes_load_byte
.importzp nes_save_slots

table = nes_scratch
index = nes_scratch + 2
limit = nes_scratch + 3
count = nes_scratch + 4
wrong = nes_scratch + 5

RENAMED = %00000001
MOVED   = %10000000

.segment "BSS"
columns_left: .res 1            ; of those that are stored
next_shape:   .res 2            ; of the first of them
resting_at:   .res 2            ; a second place in the stream
differs:      .res 1            ; the bits above, and in the second pass whether a column is absent

.segment "CODE"
; Gives whether slot A has a value.
nes_load_begin:
        cmp #nes_save_slots
        bcs refuse
        jsr nes_find_save
        bcs refuse
start_pass:
        jsr open_columns
        sta columns_left
        jsr fetch_shape
        lda #0
        sta differs
        lda #1
        rts
refuse: lda #0
        rts

; Gives whether the columns have matched.
nes_load_accept:
        lda differs
        and #MOVED
        ora columns_left
        bne refuse
        jsr exchange            ; the data begin here
        jsr start_pass
        jsr exchange
        lda #1
        rts

; Compares the variable's next columns, whose entries are the Y bytes at A and X.
nes_load_columns:
        sta table
        stx table + 1
        sty limit
        ldy #0
@next:  sty index
        iny
        lda (table),y
        tax
        dey
        lda (table),y
        jsr is_next
        bne @new
        jsr compare_name
        pha
        jsr pass_column
        pla
        beq @done
        lda differs
        ora #RENAMED
        sta differs
@new:   lda differs
        beq @done
        bmi @done
        jsr look_for_name
@done:  lda index
        clc
        adc #ENTRY_BYTES
        tay
        cpy limit
        bne @next
        rts

; A field may take a new name, but not that of another stored field: then the fields have moved.
look_for_name:
        jsr exchange
        jsr open_columns
        sta count
@next:  jsr skip_two
        jsr compare_name
        bne :+
        lda #MOVED
        sta differs
:       dec count
        bne @next

exchange:
        ldx #1
:       lda nes_save_at,x
        ldy resting_at,x
        sta resting_at,x
        tya
        sta nes_save_at,x
        dex
        bpl :-
        rts

; Goes on to the variable's next column, whose shape is in A and X.
nes_load_column:
        ldy #1
        sty differs
        jsr is_next
        bne return
        dec differs
        jsr exchange
        jsr skip_two
        jsr pass_column
        jmp exchange

nes_load_byte:
        lda differs
        bne refuse_byte
        jsr nes_store_get
        ora #0
        rts
refuse_byte:
        lda #0
return: rts

; Sets Z if the next stored column has the shape in A and X.
is_next:
        ldy columns_left
        beq @none
        cmp next_shape
        bne :+
        cpx next_shape + 1
:       rts
@none:  iny
        rts

pass_column:
        dec columns_left
fetch_shape:
        lda columns_left
        beq return
        jsr nes_store_get
        sta next_shape
        jsr nes_store_get
        sta next_shape + 1
        rts

; Reads a stored name, and gives zero if it is that of the table's entry.
compare_name:
        jsr nes_store_get
        ldy index
        iny
        iny
        eor (table),y
        sta wrong
        jsr nes_store_get
        ldy index
        iny
        iny
        iny
        eor (table),y
        ora wrong
        rts

; Gives the number of stored columns.
open_columns:
        jsr nes_store_open
        .repeat HEADER_BYTES / 2
        jsr skip_two
        .endrepeat
        jmp nes_store_get

skip_two:
        jsr nes_store_get
        jmp nes_store_get
