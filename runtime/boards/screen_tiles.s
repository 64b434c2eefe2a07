; Loads a screen's set of tiles into CHR-RAM, unless it is there. The sets count from 1, and a screen
; that needs none has 0.

.include "../core/nes.inc"
.include "board.inc"
.include "tiles.inc"
.import nes_screen_set, nes_tile_set_low, nes_tile_set_high, nes_tile_set_prg
.importzp nes_screen

.segment "BSS"
loaded: .res 1

.segment "SCREEN_TILES"
        ldy nes_screen
        ldx nes_screen_set,y
        beq done
        cpx loaded
        beq done
        stx loaded
        .ifdef FAR_TILES
        push_window
        ldy nes_tile_set_prg - 1,x
        jsr nes_map
        .endif
        lda #>TILE_SET_ADDRESS
        sta PPU_ADDRESS
        lda #<TILE_SET_ADDRESS
        sta PPU_ADDRESS
        ldy nes_tile_set_low - 1,x
        lda nes_tile_set_high - 1,x
        tax
        jsr nes_unpack_tiles
        .ifdef FAR_TILES
        pull_window
        .endif
done:   ldx nes_screen
