; Products of 32 bits, from the tables of squares.
;; needs = ["wide_scratch", "squares"]
;; routines.nes_quickly_multiply_to_long = {
;;     takes = "a 1 4 5", returns = "2 3 a 7", cycles = 248,
;; }
;; routines.nes_quickly_multiply_longs = {
;;     takes = "0 1 2 3 4 5 6 7", returns = "2 3 x a", cycles = 690,
;; }

.include "squares.inc"
.export nes_quickly_multiply_to_long, nes_quickly_multiply_longs
.importzp nes_scratch, nes_wide_scratch

left     = nes_scratch
right    = nes_scratch + 4
spare    = nes_scratch + 8
sum_low  = nes_wide_scratch
sum_high = nes_wide_scratch + 2
top      = nes_wide_scratch + 4 ; what the factors' high words add to the product's
; These take the place of operands that have been used.
bottom   = left + 2
middle   = left
upper    = right + 2

; Adds one factor's high word, times the other's low word, to `top`. Its bytes are mostly 0 or 255,
; and those take no multiplying.
.macro cross high, low
.local positive, third, minus, done
        lda high + 1
        beq third
        cmp #$FF
        bne positive
        cmp high
        bne minus
        lda top         ; it is -1
        sbc low
        sta top
        lda top + 1
        sbc low + 1
        sta top + 1
        jmp done
minus:  lda top + 1
        sbc low
        sta top + 1
        jmp third
positive:
        ldy low
        jsr add_to_high_byte
third:  lda high
        beq done
        ldy low + 1
        jsr add_to_high_byte
        lda high
        ldy low
        jsr add_to_top
done:
.endmacro

.segment "CODE"
; These two add A times Y.
add_to_high_byte:
        sta sum_low
        sec
        low_byte_plus top + 1
        sta top + 1
        rts

add_to_top:
        factor_from_a
        sec
        times_y spare
        tay
        clc
        lda spare
        adc top
        sta top
        tya
        adc top + 1
        sta top + 1
        rts

nes_quickly_multiply_longs:
        point_at_tables
        lda #0
        sta top
        sta top + 1
        cross left + 2, right
        cross right + 2, left
        lda left
        jsr low_words
        clc
        adc top
        tax
        lda upper + 1
        adc top + 1
        rts

nes_quickly_multiply_to_long:
        point_at_tables
low_words:
        factor_from_a
        sec
        ldy right
        times_y bottom
        sta bottom + 1
        ldy right + 1
        times_y middle
        sta spare
        lda left + 1
        factor_from_a
        times_y upper
        sta upper + 1
        ldy right
        times_y middle + 1
        tay
        clc
        lda middle + 1
        adc bottom + 1
        tax
        tya
        adc upper
        tay
        bcc :+
        inc upper + 1
        clc
:       txa
        adc middle
        sta bottom + 1
        tya
        adc spare
        bcc :+
        inc upper + 1
:       rts
