; Long division by up to 32 bits, giving the remainder and then the quotient. It takes a byte of the
; dividend at a time, with a loop for each size of divisor, and passes over one that gives zero.
;; needs = ["wide_scratch"]
;; routines.nes_divide_24_bits = {
;;     takes = "0 1 2 3 w0 w1 w2", returns = "4 5 6 7 w0 w1 w2", cycles = 1170,
;; }
;; routines.nes_divide_32_bits = {
;;     takes = "0 1 2 3 w0 w1 w2 w3", returns = "4 5 6 7 w0 w1 w2 w3", cycles = 1900,
;; }
;; routines.nes_divide_40_bits = {
;;     takes = "0 1 2 3 w0 w1 w2 w3 w4", returns = "4 5 6 7 w0 w1 w2 w3 w4", cycles = 2800,
;; }
;; routines.nes_divide_48_bits = {
;;     takes = "0 1 2 3 w0 w1 w2 w3 w4 w5", returns = "4 5 6 7 w0 w1 w2 w3 w4 w5", cycles = 3600,
;; }

.export nes_divide_24_bits, nes_divide_32_bits, nes_divide_40_bits, nes_divide_48_bits
.importzp nes_scratch, nes_wide_scratch

divisor   = nes_scratch
remainder = nes_scratch + 4
bits      = nes_scratch + 8     ; those of the dividend leave it, and those of the quotient enter
dividend  = nes_wide_scratch

.segment "CODE"
nes_divide_48_bits:
        ldx #5
        bne divide
nes_divide_40_bits:
        ldx #4
        bne divide
nes_divide_24_bits:
        ldx #2
        bne divide
nes_divide_32_bits:
        ldx #3
divide: lda #0
        sta remainder
        sta remainder + 1
        sta remainder + 2
        sta remainder + 3
        lda divisor + 2
        ora divisor + 3
        bne by_long
        ldy divisor + 1
        bne by_word

@skip:  ldy dividend,x          ; by a byte: A is the remainder
        bne @byte
        dex
        bpl @skip
        rts
@byte:  ldy dividend,x
        sty bits
        ldy #8
        asl bits
@bit:   rol a
        bcs @fits
        cmp divisor
        bcc @next
@fits:  sbc divisor
        sec
@next:  rol bits
        dey
        bne @bit
        ldy bits
        sty dividend,x
        dex
        bpl @byte
        sta remainder
        rts

by_word:
        jsr skip_zeros
        bmi done
@byte:  ldy #8
        asl dividend,x
@bit:   rol remainder
        rol remainder + 1
        bcs @fits
        lda remainder
        cmp divisor
        lda remainder + 1
        sbc divisor + 1
        bcc @next
@fits:  lda remainder
        sbc divisor
        sta remainder
        lda remainder + 1
        sbc divisor + 1
        sta remainder + 1
        sec
@next:  rol dividend,x
        dey
        bne @bit
        dex
        bpl @byte
done:   rts

by_long:
        jsr skip_zeros
        bmi done
@byte:  ldy #8
        asl dividend,x
@bit:   rol remainder
        rol remainder + 1
        rol remainder + 2
        rol remainder + 3
        bcs @fits
        lda remainder
        cmp divisor
.repeat 3, place
        lda remainder + 1 + place
        sbc divisor + 1 + place
.endrepeat
        bcc @next
@fits:
.repeat 4, place
        lda remainder + place
        sbc divisor + place
        sta remainder + place
.endrepeat
        sec
@next:  rol dividend,x
        dey
        bne @bit
        dex
        bpl @byte
        rts

; Brings down whole bytes while the remainder stays below the divisor. Sets N if none is left.
skip_zeros:
        lda dividend,x
        cmp divisor
.repeat 3, place
        lda remainder + place
        sbc divisor + 1 + place
.endrepeat
        lda remainder + 3
        sbc #0
        bcs @stop
.repeat 3, place
        lda remainder + 2 - place
        sta remainder + 3 - place
.endrepeat
        lda dividend,x
        sta remainder
        lda #0
        sta dividend,x
        dex
        bpl skip_zeros
@stop:  txa
        rts
