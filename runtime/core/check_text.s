; Writes the file and line of a failed check on its red screen, if the CHR had room for the letters.
;; when = ["checks"]
;; needs = ["glyphs"]

.include "nes.inc"
.import nes_check_line, nes_check_file, nes_glyph, nes_wait_for_vblank
.importzp nes_has_check_text, nes_scratch

line  = nes_scratch
PLACE = NAMETABLE + 14 * 32 + 2

.segment "CHECK_TEXT"
        lda #nes_has_check_text
        bne :+
        jmp done
:
        lda #>PALETTE
        ldx #3
        jsr point
        lda #WHITE
        sta PPU_DATA
        lda #>NAMETABLE
        ldx #0
        jsr point
        txa
        jsr nes_glyph
        ldy #960 / 4
clear:  jsr write_four
        dey
        bne clear
        tya
        ldy #64 / 4
plain:  jsr write_four
        dey
        bne plain
        jsr write_place

.segment "CHECK_SHOW"
        jsr nes_wait_for_vblank
        lda #0
        sta PPU_SCROLL
        sta PPU_SCROLL
        sta PPU_CONTROL
        lda #SHOW_BACKGROUND
        sta PPU_MASK
halt:   bne halt
done:

.segment "CODE"
point:  sta PPU_ADDRESS
        stx PPU_ADDRESS
        rts

write_four:
        .repeat 4
        sta PPU_DATA
        .endrepeat
        rts

write_place:
        lda #>PLACE
        ldx #<PLACE
        jsr point
@letter:
        lda nes_check_file,y
        beq @line
        jsr write
        iny
        bne @letter
@line:  lda #':'
        jsr write
        lda nes_check_line
        sta line
        lda nes_check_line + 1
        sta line + 1

; The digits before the last, and then that one.
write_number:
        lda #0
        ldy #16
@step:  asl line
        rol line + 1
        rol a
        cmp #10
        bcc :+
        sbc #10
        inc line
:       dey
        bne @step
        pha
        lda line
        ora line + 1
        beq :+
        jsr write_number
:       pla
        ora #'0'
write:  jsr nes_glyph
        sta PPU_DATA
        rts
