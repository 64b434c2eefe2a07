; 32 bits divided by ten, for scores: halved, and then divided by five a byte at a time. Since
; 256 = 5 * 51 + 1, what is left of one byte adds 51 times as much to the next quotient, and only
; itself to the next byte. That byte is multiplied by the reciprocal, 205 / 1024.
;; needs = ["wide_scratch"]
;; routines.nes_divide_long_by_ten = {
;;     takes = "w0 w1 w2 w3", returns = "w0 w1 w2 w3 a", cycles = 390,
;; }

.export nes_divide_long_by_ten
.importzp nes_scratch, nes_wide_scratch

number = nes_wide_scratch
sum    = nes_scratch
fifth  = nes_scratch + 1

; Whatever the carry is, it is too little to change the result.
.macro add_and_halve
        adc sum
        ror a
.endmacro

.segment "CODE"
nes_divide_long_by_ten:
        lsr number + 3
        ror number + 2
        ror number + 1
        ror number
        php                     ; the carry is the remainder's lowest bit
        ldx #3
        lda #0
@byte:  tay
        clc
        adc number,x
        bcc :+
        adc #0                  ; 255 less, which is another 51 fives
        iny
:       sta sum
.repeat 2
        lsr a
        lsr a
        add_and_halve
        add_and_halve
.endrepeat
        lsr a
        lsr a
        sta fifth
        clc
        adc times_51,y
        sta number,x
        lda fifth
        asl a
        asl a
        adc fifth
        eor #$FF
        sec
        adc sum
        dex
        bpl @byte
        plp
        rol a
        rts

.segment "RODATA"
times_51: .byte 0, 51, 102, 153, 204, 255
