; The low byte of a byte times a byte. It goes through the bits of the smaller, and a product that
; fits has at most four of those.
;; needs = ["scratch"]
;; routines.nes_multiply_low = { takes = "a 1", returns = "a", clobbers = "a y", cycles = 190 }

.export nes_multiply_low
.importzp nes_scratch

bits   = nes_scratch
factor = nes_scratch + 1

.segment "CODE"
nes_multiply_low:
        cmp factor
        bcc :+
        ldy factor
        sta factor
        tya
:       lsr a
        sta bits
        lda #0
        bcc double
add:    clc
        adc factor
double: asl factor
        lsr bits
        bcs add
        bne double
        ora #0
        rts
