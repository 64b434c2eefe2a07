; Products of 32 bits, from a table of quarter squares: a * b = (a + b)^2 / 4 - (a - b)^2 / 4.
;; needs = ["wide_scratch"]
;; routines.nes_quickly_multiply_to_long = {
;;     takes = "0 1 4 5", returns = "w0 w1 w2 w3", cycles = 298,
;; }
;; routines.nes_quickly_multiply_longs = {
;;     takes = "0 1 2 3 4 5 6 7", returns = "w0 w1 w2 w3", cycles = 990,
;; }

.export nes_quickly_multiply_to_long, nes_quickly_multiply_longs
.importzp nes_scratch, nes_wide_scratch

left    = nes_scratch
right   = nes_scratch + 4
product = nes_wide_scratch
middle  = nes_wide_scratch + 4
spare   = nes_scratch + 8

; Leaves the high byte in A, and the carry set.
.macro times first, second, low
.local ordered, small, done
        lda first
        sbc second
        bcs ordered
        eor #$FF
        adc #1
ordered:
        tay
        lda first
        clc
        adc second
        tax
        bcc small
        lda squares_low + 256,x
        sbc squares_low,y
        sta low
        lda squares_high + 256,x
        jmp done
small:  sec
        lda squares_low,x
        sbc squares_low,y
        sta low
        lda squares_high,x
done:   sbc squares_high,y
.endmacro

; Adds one factor's high word, times the other's low word, to the product's high word. Its bytes
; are mostly 0 or 255, and those take no multiplying.
.macro cross high, low
.local positive, third, minus, done
        lda high + 1
        beq third
        cmp #$FF
        bne positive
        cmp high
        bne minus
        lda product + 2         ; it is -1
        sbc low
        sta product + 2
        lda product + 3
        sbc low + 1
        sta product + 3
        jmp done
minus:  lda product + 3
        sbc low
        sta product + 3
        jmp third
positive:
        ldx low
        jsr add_to_top
third:  lda high
        beq done
        ldx low + 1
        jsr add_to_top
        lda high
        ldx low
        jsr add_to_high_word
done:
.endmacro

.segment "CODE"
; These two add A times X.
add_to_top:
        jsr times_x
        clc
        lda spare
        adc product + 3
        sta product + 3
        rts

add_to_high_word:
        jsr times_x
        tax
        clc
        lda spare
        adc product + 2
        sta product + 2
        txa
        adc product + 3
        sta product + 3
        rts

times_x:
        sta middle
        stx middle + 1
        sec
        times middle, middle + 1, spare
        rts

nes_quickly_multiply_longs:
        jsr nes_quickly_multiply_to_long
        cross left + 2, right
        cross right + 2, left
        rts

nes_quickly_multiply_to_long:
        sec
        times left, right, product
        sta product + 1
        times left + 1, right + 1, product + 2
        sta product + 3
        times left, right + 1, middle
        sta middle + 1
        times left + 1, right, spare
        tax
        clc
        lda spare
        adc product + 1
        tay
        txa
        adc product + 2
        tax
        bcc :+
        inc product + 3
        clc
:       tya
        adc middle
        sta product + 1
        txa
        adc middle + 1
        sta product + 2
        bcc :+
        inc product + 3
:       rts

.segment "RODATA"
squares_low:
.repeat 511, n
        .byte <(n * n / 4)
.endrepeat
squares_high:
.repeat 511, n
        .byte >(n * n / 4)
.endrepeat
