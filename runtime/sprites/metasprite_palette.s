; Gives a metasprite a palette of its own. That is kept in flags that the PPU ignores in attributes.
;; needs = ["metasprite_flags"]
;; routines.nes_metasprite_set_palette = { takes = "x a", clobbers = "a" }

.include "../core/nes.inc"
.export nes_metasprite_set_palette
.import nes_metasprite_flags, nes_metasprite_store_flags

.segment "CODE"
nes_metasprite_set_palette:
        cmp #4
        bcc :+
        lda #RECOLORED >> 2
:       asl a
        asl a
        eor #RECOLORED
        eor nes_metasprite_flags,x
        and #RECOLORED | PALETTE_BITS
        eor nes_metasprite_flags,x
        jmp nes_metasprite_store_flags
