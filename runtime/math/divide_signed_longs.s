; Signed division rounds toward zero, so the remainder has the dividend's sign.
;; needs = ["divide_longs"]
;; routines.nes_divide_signed_longs = {
;;     takes = "0 1 2 3 w0 w1 w2 w3", returns = "4 5 6 7 w0 w1 w2 w3", cycles = 2150,
;; }

.export nes_divide_signed_longs
.import nes_divide_32_bits
.importzp nes_scratch, nes_wide_scratch

divisor        = nes_scratch
remainder      = nes_scratch + 4
quotient       = nes_wide_scratch       ; at first, the dividend
remainder_sign = nes_wide_scratch + 4
quotient_sign  = nes_wide_scratch + 5

.segment "CODE"
nes_divide_signed_longs:
        lda quotient + 3
        sta remainder_sign
        eor divisor + 3
        sta quotient_sign
        ldx #quotient
        lda remainder_sign
        jsr negate_if_minus
        ldx #divisor
        lda divisor + 3
        jsr negate_if_minus
        jsr nes_divide_32_bits
        ldx #quotient
        lda quotient_sign
        jsr negate_if_minus
        ldx #remainder
        lda remainder_sign
negate_if_minus:                ; X is its address
        bpl @done
        sec
.repeat 4, place
        lda #0
        sbc place,x
        sta place,x
.endrepeat
@done:  rts
