; Prints 32 bits at a fixed width, with a character in place of the leading zeros. Bit 7 of the
; style says that the number is signed, and bit 6 that it counts hundredths. If it is too wide, its
; last characters show.
;; needs = ["drawing", "glyphs", "wide_scratch"]
;; routines.nes_print_long = { takes = "x y w0 w1 w2 w3 2 w4 a" }

.export nes_print_long
.import nes_draw_at, nes_draw_tile, nes_draw_end, nes_glyph
.importzp nes_scratch, nes_wide_scratch

DIGITS = 10
POINT  = 3                      ; its place, where 1 is the last character's

number  = nes_wide_scratch
style   = nes_wide_scratch + 4  ; bit 7 comes to say that the number is negative
sign_at = nes_wide_scratch + 5  ; the place before the first digit
power   = nes_scratch           ; of the next digit, where 1 is the last
width   = nes_scratch + 2
padding = nes_scratch + 3
digit   = nes_scratch + 4

.segment "CODE"
nes_print_long:
        sta padding
        jsr nes_draw_at
        lda number + 3
        ora #$7F
        and style
        sta style
        bpl @measure
        sec
.repeat 4, place
        lda #0
        sbc number + place
        sta number + place
.endrepeat
@measure:
        ldx #DIGITS + 1
@fewer: dex
        cpx #1
        beq @measured
        jsr compare
        bcc @fewer
@measured:
        bit style
        bvc @whole
        cpx #POINT
        bcs :+
        ldx #POINT
:       stx power
        inx
        bne @counted
@whole: stx power
@counted:
        inx
        stx sign_at
        txa
        cmp width
        bcs :+
        lda width
:       tay                     ; Y is the place
@place: lda padding
        bit style
        bpl @unsigned
        cpy sign_at
        bcc @figure
        cmp #'0'
        beq @zeros
        cpy sign_at
        bne @show
        beq @minus
@zeros: cpy width               ; the sign goes before them
        bne @show
@minus: lda #'-'
        bne @show
@unsigned:
        cpy sign_at
        bcs @show
@figure:
        lda #'.'
        bit style
        bvc @digit
        cpy #POINT
        beq @show
@digit: jsr next_digit
@show:  cpy width
        beq :+
        bcs @next
:       jsr nes_glyph
        jsr nes_draw_tile
@next:  dey
        bne @place
        jmp nes_draw_end

next_digit:
        ldx power
        dec power
        lda #'0'
        sta digit
@again: jsr compare
        bcc @done
.repeat 4, place
        lda number + place
        sbc powers + DIGITS * place - 1,x
        sta number + place
.endrepeat
        inc digit
        bne @again
@done:  lda digit
        rts

; Sets the carry if the number is at least the power in X.
compare:
        sec
.repeat 4, place
        lda number + place
        sbc powers + DIGITS * place - 1,x
.endrepeat
        rts

.segment "RODATA"
powers:
.repeat 4, place
        .byte <(1 >> (8 * place)), <(10 >> (8 * place)), <(100 >> (8 * place))
        .byte <(1000 >> (8 * place)), <(10000 >> (8 * place)), <(100000 >> (8 * place))
        .byte <(1000000 >> (8 * place)), <(10000000 >> (8 * place))
        .byte <(100000000 >> (8 * place)), <(1000000000 >> (8 * place))
.endrepeat
