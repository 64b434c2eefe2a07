; Multiplies bytes by the tables of squares.s. One factor is in two pointers, and the other in Y.
; The file that includes this finds room for the pointers, `sum_low` and `sum_high`.

.import nes_squares_low, nes_squares_high

.macro point_at_tables
        ldx #>nes_squares_low
        stx sum_low + 1
        ldx #>nes_squares_high
        stx sum_high + 1
.endmacro

.macro factor_from_a
        sta sum_low
        sta sum_high
.endmacro

; Puts the distance between the factors in X. The carry must be set, and is left so.
.macro distance
.local ordered
        tya
        sbc sum_low
        bcs ordered
        sbc #0
        eor #$FF
ordered:
        tax
.endmacro

; Leaves the high byte of the product in A. The carry must be set, and is left so.
.macro times_y low
        distance
        lda (sum_low),y
        sbc nes_squares_low,x
        sta low
        lda (sum_high),y
        sbc nes_squares_high,x
.endmacro

; Gives in A the sum of `total` and the low byte of the product. The carry must be set.
.macro low_byte_plus total
        distance
        lda (sum_low),y
        sbc nes_squares_low,x
        clc
        adc total
.endmacro
