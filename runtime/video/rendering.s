; Turns the picture off and on, at the next vblank. While it is off, drawing is not held to the vblank.
;; zero_page = { nes_dark = 1 }
;; carried = ["nes_dark"]
;; vblank = 20
;; routines.nes_set_rendering = { takes = "x", clobbers = "a" }

.include "../core/nes.inc"
.export nes_set_rendering
.exportzp nes_dark
.importzp nes_mask

.macro take_mask
        lda nes_dark
        eor #$FF
        and #nes_mask
        sta PPU_MASK
.endmacro

.segment "ZEROPAGE"
nes_dark: .res 1                ; $FF or 0

.segment "RUN_RENDERING"
        take_mask

.segment "NMI_RENDERING"
        take_mask

.segment "RENDERING_HEAD"
nes_set_rendering:

.segment "RENDERING_TAIL"
        txa
        beq :+
        lda #$FF
:       eor #$FF
        sta nes_dark
        rts
