; A word divided by ten, for scores: long division, with each step written out.
;; needs = ["scratch"]
;; routines.nes_divide_by_ten = { takes = "0 a", returns = "0 1 a", clobbers = "a x", cycles = 190 }

.export nes_divide_by_ten
.importzp nes_scratch

low  = nes_scratch
high = nes_scratch + 1

.macro step multiple, quotient
        cmp #multiple
        bcc :+
        sbc #multiple
:       rol quotient
.endmacro

.segment "CODE"
nes_divide_by_ten:
        ldx #0
        stx high
        cmp #10
        bcc low_byte
.repeat 5, bit_
        step 160 >> bit_, high
.endrepeat
low_byte:
        asl low
.repeat 8
        rol a
        step 10, low
.endrepeat
        rts
