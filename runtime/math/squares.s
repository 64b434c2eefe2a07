; Quarter squares, for quick products: a * b = (a + b)^2 / 4 - (a - b)^2 / 4.
; Each table starts a page, so a factor is the low byte of a pointer into it.

.export nes_squares_low, nes_squares_high

.segment "SQUARES"
nes_squares_low:
.repeat 512, n
        .byte <(n * n / 4)
.endrepeat
nes_squares_high:
.repeat 512, n
        .byte >(n * n / 4)
.endrepeat
.assert <nes_squares_low = 0, lderror, "the squares must start a page"
