; Prints a number at a fixed width, with a character in place of its leading zeros. If it is too
; wide, its last digits show.
;; needs = ["drawing", "glyphs", "scratch"]
;; routines.nes_print_number = { takes = "x y 0 1 2 a" }

.export nes_print_number
.import nes_draw_at, nes_draw_tile, nes_draw_end, nes_glyph
.importzp nes_scratch

number  = nes_scratch
width   = nes_scratch + 2
padding = nes_scratch + 3
digit   = nes_scratch + 4

.segment "CODE"
nes_print_number:
        sta padding
        jsr nes_draw_at
        ldy width
        cpy #5
        bcs @place
        ldy #5
@place: lda #0                  ; Y is the place, and 1 is the units
        cpy #6
        bcs @found
        sta digit
@subtract:
        lda number
        cmp powers_low - 1,y
        lda number + 1
        sbc powers_high - 1,y
        bcc @counted
        sta number + 1
        lda number
        sbc powers_low - 1,y
        sta number
        inc digit
        bne @subtract
@counted:
        lda digit
@found: tax
        bne @significant
        cpy #1
        bne @show
@significant:
        ldx #'0'
        stx padding
@show:  ora padding
        cpy width
        beq :+
        bcs @next
:       jsr nes_glyph
        jsr nes_draw_tile
@next:  dey
        bne @place
        jmp nes_draw_end

.segment "RODATA"
powers_low:  .lobytes 1, 10, 100, 1000, 10000
powers_high: .hibytes 1, 10, 100, 1000, 10000
