; Signed division rounds toward zero, so the remainder has the dividend's sign.
;; needs = ["divide_words"]
;; routines.nes_divide_signed = {
;;     takes = "0 1 2 3", returns = "0 1 4 5", clobbers = "a x y", cycles = 700,
;; }

.export nes_divide_signed
.import nes_divide_words
.importzp nes_scratch

QUOTIENT  = 0                   ; at first, the dividend
DIVISOR   = 2
REMAINDER = 4

.segment "CODE"
nes_divide_signed:
        ldx #QUOTIENT
        lda nes_scratch + QUOTIENT + 1
        pha
        jsr negate_if_minus
        pla
        pha
        eor nes_scratch + DIVISOR + 1
        pha
        ldx #DIVISOR
        lda nes_scratch + DIVISOR + 1
        jsr negate_if_minus
        lda nes_scratch + QUOTIENT + 1
        jsr nes_divide_words
        ldx #QUOTIENT
        pla
        jsr negate_if_minus
        ldx #REMAINDER
        pla
negate_if_minus:
        bpl @done
        lda #0
        sec
        sbc nes_scratch,x
        sta nes_scratch,x
        lda #0
        sbc nes_scratch + 1,x
        sta nes_scratch + 1,x
@done:  rts
