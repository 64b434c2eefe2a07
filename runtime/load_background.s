; Unpacks the nametable. A packet starts with a count: 1 to 127 bytes follow as they are, or one
; byte stands for count - 128 copies of itself. Zero ends the data.
;; needs = ["scratch"]
;; routines.nes_load_background = {}

.include "nes.inc"
.export nes_load_background
.import nes_nametable
.importzp nes_scratch

source = nes_scratch

.segment "LOAD_HEAD"
nes_load_background:
        lda #>NAMETABLE
        sta PPU_ADDRESS
        ldy #0
        sty PPU_ADDRESS
        sty source
        ldy #<nes_nametable
        lda #>nes_nametable
        sta source + 1
@packet:
        jsr fetch
        tax
        beq @done
        bmi @run
@copy:  jsr fetch
        sta PPU_DATA
        dex
        bne @copy
        beq @packet
@run:   jsr fetch
@again: sta PPU_DATA
        dex
        cpx #128
        bne @again
        beq @packet
@done:

.segment "LOAD_TAIL"
        rts

.segment "CODE"
fetch:  lda (source),y
        iny
        bne :+
        inc source + 1
:       rts
