; Fills the shadow from the PPU, once the background has been loaded.
;; when = ["nametable", "tile_shadow"]

.include "../core/nes.inc"
.include "../sound/holding.inc"
.import nes_tile_shadow
.importzp nes_scratch

page = nes_scratch
LEAD = 1024 - 960               ; Y starts here, so that the last page ends with the last tile

.segment "LOAD_SHADOW"
        hold_samples
        lda #>NAMETABLE
        sta PPU_ADDRESS
        lda #<NAMETABLE
        sta PPU_ADDRESS
        lda PPU_DATA            ; reads lag by one
        lda #<(nes_tile_shadow - LEAD)
        sta page
        lda #>(nes_tile_shadow - LEAD)
        sta page + 1
        ldy #LEAD
        ldx #4
next:   lda PPU_DATA
        sta (page),y
        iny
        bne next
        inc page + 1
        dex
        bne next
        allow_samples
