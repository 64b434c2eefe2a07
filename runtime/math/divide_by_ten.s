; A word divided by ten, for scores: long division, with each step written out. A number below 256
; needs only the steps for a high byte.
;; needs = ["scratch"]
;; routines.nes_divide_by_ten = { takes = "0 a", returns = "0 1 a", clobbers = "a x", cycles = 200 }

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
        tax
        bne :+
        lda low
:       cmp #10
        bcc divided
.repeat 5, bit_
        step 160 >> bit_, high
.endrepeat
divided:
        cpx #0
        bne low_byte
        ldx high
        stx low
        ldx #0
        stx high
        rts
low_byte:
        asl low
.repeat 8
        rol a
        step 10, low
.endrepeat
        rts
