; Copies twelve colours into four of the eight palettes, starting with the one numbered `first`.
; A colour with its top bit set leaves the palette's as it is.
.macro take_colors source, first
        .local next, keep
        ldy #11
next:   tya
        and #%1100              ; the copy has rows of eight, and these are rows of four
        sta nes_scratch + 2
        tya
        clc
        adc nes_scratch + 2
        tax
        lda source
        bmi keep
        sta nes_palette + first,x
keep:   dey
        bpl next
.endmacro
