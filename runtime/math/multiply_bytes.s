; A byte times a byte, giving a word. The product's bits push the multiplier's out as they come.
;; needs = ["scratch"]
;; routines.nes_multiply_bytes = { takes = "a 1", returns = "0 a", clobbers = "a", cycles = 128 }

.export nes_multiply_bytes
.importzp nes_scratch

low    = nes_scratch
factor = nes_scratch + 1

.segment "CODE"
nes_multiply_bytes:
        lsr a
        sta low
        lda #0
        bcc :+
        lda factor
:       lsr a
        ror low
.repeat 7
        bcc :+
        clc
        adc factor
:       ror a
        ror low
.endrepeat
        rts
