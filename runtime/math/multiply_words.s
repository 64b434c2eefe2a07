; The low word of a product. It stops at the second factor's highest bit, so if that
; factor is negative, both are negated.
;; needs = ["scratch"]
;; routines.nes_multiply_words = {
;;     takes = "0 1 2 3", returns = "x y", clobbers = "a x y", cycles = 730,
;; }

.export nes_multiply_words
.importzp nes_scratch

addend = nes_scratch
bits   = nes_scratch + 2

.segment "CODE"
nes_multiply_words:
        ldy #0
        lda bits + 1
        bpl @start
        ldx #bits - addend
@negate:
        sec
        tya
        sbc addend,x
        sta addend,x
        tya
        sbc addend + 1,x
        sta addend + 1,x
        dex
        dex
        bpl @negate
@start: ldx #0
        beq @next
@add:   txa
        clc
        adc addend
        tax
        tya
        adc addend + 1
        tay
@double:
        asl addend
        rol addend + 1
@next:  lsr bits + 1
        ror bits
        bcs @add
        bne @double
        lda bits + 1
        bne @double
        rts
