; A fair number from a range of n. Counting down from the top, the 256 bytes fall into runs of n,
; and a draw from the last, incomplete run is refused.
;; needs = ["random", "scratch"]
;; routines.nes_random_range = { takes = "a y", returns = "a", clobbers = "a x" }

.export nes_random_range
.import nes_random_byte
.importzp nes_scratch

span  = nes_scratch             ; n - 1
drawn = nes_scratch + 1
bits  = nes_scratch + 2

.segment "CODE"
nes_random_range:
        sty span
        cmp span
        bcs @done
        eor #$FF
        sec
        adc span
        sta span
@draw:  jsr nes_random_byte
        eor #$FF
        sta drawn
        sta bits
        lda #0
        ldx #8
@divide:
        asl bits
        rol a
        cmp span
        bcc :+
        beq :+
        clc
        sbc span
:       dex
        bne @divide
        sta bits                ; the place within the run
        lda drawn
        sec
        sbc bits
        clc
        adc span
        bcs @draw
        tya
        sec
        sbc bits
@done:  ora #0
        rts
