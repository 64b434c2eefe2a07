; Long division of words, giving the quotient and then the remainder.
;; needs = ["divide_bytes"]
;; routines.nes_divide_words = {
;;     takes = "0 a 2 3", returns = "0 1 4 5", clobbers = "a x y", cycles = 530,
;; }

.export nes_divide_words
.import nes_divide_by_byte
.importzp nes_scratch

quotient  = nes_scratch
divisor   = nes_scratch + 2
remainder = nes_scratch + 4

.segment "CODE"
nes_divide_words:
        ldx #0
        stx remainder + 1
        ldy divisor + 1
        bne @wide
        jsr nes_divide_by_byte
        sta remainder
        rts

@wide:  stx quotient + 1        ; it is below 256, so only eight bits are left to find
        sta remainder
        ldx #8
        asl quotient
@bit:   rol remainder
        rol remainder + 1
        lda remainder
        sec
        sbc divisor
        tay
        lda remainder + 1
        sbc divisor + 1
        bcc @next
        sty remainder
        sta remainder + 1
@next:  rol quotient
        dex
        bne @bit
        rts
