; Writes a slot's spare copy, and drops the other only when the new one has been read back whole.
;; needs = ["saves"]
;; routines.nes_save_begin = { takes = "a x y", returns = "a" }
;; routines.nes_save_columns = { takes = "a x y" }
;; routines.nes_save_byte = { takes = "a" }
;; routines.nes_save_end = {}

.include "saves.inc"
.export nes_save_begin, nes_save_columns, nes_save_byte, nes_save_end
.import nes_save_sum, nes_start_sum, nes_add_to_sum
.importzp nes_save_slots

table = nes_scratch
index = nes_scratch + 2
limit = nes_scratch + 3
size  = nes_scratch + 4

.segment "CODE"
; Starts on slot A, with the header's size in X and Y. Gives false if there is no such slot.
nes_save_begin:
        cmp #nes_save_slots
        bcc :+
        lda #0
        rts
:       stx size
        sty size + 1
        jsr nes_find_save
        jsr other_copy
        jsr nes_store_begin
        jsr nes_start_sum
        lda #FORMAT
        jsr nes_save_byte
        lda nes_save_copy
        lsr a
        jsr nes_save_byte
        lda size
        jsr nes_save_byte
        lda size + 1
        jsr nes_save_byte
        lda #1
        rts

; Adds the Y bytes at A and X.
nes_save_columns:
        sta table
        stx table + 1
        sty limit
        ldy #0
@next:  sty index
        lda (table),y
        jsr nes_save_byte
        ldy index
        iny
        cpy limit
        bne @next
        rts

nes_save_byte:
        jsr nes_add_to_sum
        jmp nes_store_put

nes_save_end:
        lda nes_save_sum + 1
        jsr nes_store_put
        lda nes_save_sum
        jsr nes_store_put
        jsr nes_store_commit
        jsr nes_check_save
        bcs :+                  ; the memory is worn out, so the old value stays
        jsr other_copy
:       jmp nes_store_drop

other_copy:
        lda nes_save_copy
        eor #1
        sta nes_save_copy
        rts
