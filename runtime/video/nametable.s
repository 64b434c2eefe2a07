; Unpacks the nametable at Y (low) and X. A packet starts with a count: 1 to 127 bytes follow as
; they are, or one byte stands for count - 128 copies of itself. Zero ends the data.
;; needs = ["scratch"]

.include "../core/nes.inc"
.export nes_unpack_nametable, nes_unpack_here
.importzp nes_scratch

source = nes_scratch

.segment "LOAD_HEAD"
nes_unpack_nametable:
        stx source + 1
        lda #>NAMETABLE
        sta PPU_ADDRESS
nes_unpack_here:
        lda #0
        sta PPU_ADDRESS
        sta source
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
