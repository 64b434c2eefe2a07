; Writes the message of a failed `assert` under its file and line. Other checks leave no address.
;; needs = ["checks", "glyphs", "scratch"]
;; ram = { nes_check_message = 2 }

.include "nes.inc"
.export nes_check_message
.import nes_glyph
.importzp nes_scratch

text   = nes_scratch
length = nes_scratch + 2
room   = nes_scratch + 3

WIDTH = 28
PLACE = NAMETABLE + 16 * 32 + 2

.segment "BSS"
nes_check_message: .res 2

.segment "CHECK_MESSAGE"
        lda nes_check_message
        sta text
        lda nes_check_message + 1
        beq done
        sta text + 1
        lda #>PLACE
        sta PPU_ADDRESS
        lda #<PLACE
        sta PPU_ADDRESS
        ldy #0
        lda (text),y
        sta length
row:    lda #WIDTH
        sta room
letter: cpy length
        beq done
        iny
        lda (text),y
        jsr nes_glyph
        sta PPU_DATA
        dec room
        bne letter
        ldx #32 - WIDTH
margin: bit PPU_DATA            ; a read steps past a tile
        dex
        bne margin
        beq row
done:
