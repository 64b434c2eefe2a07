; Products of up to 16 bits, for a program that has the tables of squares anyway.
;; needs = ["scratch", "squares"]
;; routines.nes_quickly_multiply_bytes = {
;;     takes = "a y", returns = "0 a", clobbers = "a x", cycles = 61,
;; }
;; routines.nes_quickly_multiply_words = { takes = "a 1 y 3", returns = "0 a", cycles = 155 }

.include "squares.inc"
.export nes_quickly_multiply_bytes, nes_quickly_multiply_words
.importzp nes_scratch

low        = nes_scratch
left_high  = nes_scratch + 1
right_low  = nes_scratch + 2
right_high = nes_scratch + 3
high       = nes_scratch + 4
sum_low    = nes_scratch + 5
sum_high   = nes_scratch + 7

.segment "CODE"
nes_quickly_multiply_bytes:
        point_at_tables
        factor_from_a
        sec
        times_y low
        rts

nes_quickly_multiply_words:
        sty right_low
        jsr nes_quickly_multiply_bytes
        sta high
        ldy right_high
        low_byte_plus high
        ldy left_high
        beq done
        sta high
        lda right_low
        sta sum_low
        sec
        low_byte_plus high
done:   rts
