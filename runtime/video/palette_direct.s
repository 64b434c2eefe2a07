; Colours for a program that sets them only before `nes.run`, while the PPU is idle.
;; routines.nes_write_color = { takes = "x a", clobbers = "y" }

.include "../core/nes.inc"
.export nes_write_color

.segment "CODE"
nes_write_color:
        ldy #>PALETTE
        sty PPU_ADDRESS
        stx PPU_ADDRESS
        sta PPU_DATA
        rts
