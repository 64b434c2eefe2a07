; Finds the copy that holds a slot's value. Every program with saved games links this.
;; needs = ["scratch"]
;; ram = { nes_save_copy = 1, nes_save_at = 2, nes_save_sum = 2 }

.include "saves.inc"
.export nes_save_sum, nes_start_sum, nes_add_to_sum

left  = nes_scratch
mixed = nes_scratch + 6

.segment "BSS"
nes_save_copy: .res 1
nes_save_at:   .res 2
nes_save_sum:  .res 2

.segment "CODE"
; Picks the first whole copy of slot A. If there is none, it picks the second and sets the carry.
nes_find_save:
        asl a
        sta nes_save_copy
        jsr nes_check_save
        bcc done
        inc nes_save_copy

; Sets the carry unless the copy is whole.
nes_check_save:
        jsr nes_store_open
        bcs done
        jsr nes_start_sum
        jsr take
        cmp #FORMAT
        bne damaged
        jsr take
        sta left
        lda nes_save_copy
        lsr a
        cmp left
        bne damaged
        jsr take
        sta left
        jsr take
        sta left + 1
        cmp #>SIZE_LIMIT
        bcs done
@next:  lda left
        bne :+
        dec left + 1
        bmi @end
:       dec left
        jsr take
        jmp @next
@end:   lda nes_save_sum        ; the sum of anything followed by its own sum is zero
        ora nes_save_sum + 1
        cmp #1
done:   rts
damaged:
        sec
        rts

nes_start_sum:
        lda #$FF
        sta nes_save_sum
        sta nes_save_sum + 1
        rts

take:   jsr nes_store_get

; CRC-16 with the polynomial $1021, a byte at a time. It keeps A.
nes_add_to_sum:
        tay
        eor nes_save_sum + 1
        sta mixed
        lsr a
        lsr a
        lsr a
        lsr a
        eor mixed
        sta mixed               ; the new sum is the old shl 8, xor this shl 12, 5 and 0
        lsr a
        lsr a
        lsr a
        eor nes_save_sum
        sta nes_save_sum + 1
        lda mixed
        asl a
        asl a
        asl a
        asl a
        tax
        eor nes_save_sum + 1
        sta nes_save_sum + 1
        txa
        asl a
        eor mixed
        sta nes_save_sum
        tya
        rts
