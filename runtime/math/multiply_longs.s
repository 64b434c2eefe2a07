; Products of 32 bits, in little room. The product's bits push the multiplier's out as they come.
;; needs = ["wide_scratch"]
;; routines.nes_multiply_to_long = { takes = "0 1 4 5", returns = "w0 w1 w2 w3", cycles = 660 }
;; routines.nes_multiply_longs = {
;;     takes = "0 1 2 3 4 5 6 7", returns = "w0 w1 w2 w3", cycles = 2150,
;; }

.export nes_multiply_to_long, nes_multiply_longs
.importzp nes_scratch, nes_wide_scratch

addend  = nes_scratch
bits    = nes_scratch + 4
product = nes_wide_scratch
total   = product + 2

; Adds one factor's high word, times the other's low word, to the product's high word. It is mostly
; 0 or -1, and those take no loop.
.macro cross bits, addend
.local add, double, next, done
        lda bits
        and bits + 1
        cmp #$FF
        bne next
        lda total
        sbc addend
        sta total
        lda total + 1
        sbc addend + 1
        sta total + 1
        jmp done
add:    clc
        lda total
        adc addend
        sta total
        lda total + 1
        adc addend + 1
        sta total + 1
double: asl addend
        rol addend + 1
next:   lsr bits + 1
        ror bits
        bcs add
        bne double
        lda bits + 1
        bne double
done:
.endmacro

.segment "CODE"
nes_multiply_longs:
        jsr nes_multiply_to_long
        cross addend + 2, bits
        cross bits + 2, addend
        rts

nes_multiply_to_long:
        lda bits + 1
        sta product + 1
        lda bits
        sta product
        lda #0
        sta product + 2
.repeat 2, place
        ldx #8
        lsr product + place
:       bcc :+
        tay
        clc
        lda product + 2
        adc addend
        sta product + 2
        tya
        adc addend + 1
:       ror a
        ror product + 2
        ror product + place
        dex
        bne :--
.endrepeat
        sta product + 3
        rts
