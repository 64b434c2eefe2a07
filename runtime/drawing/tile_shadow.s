; A copy of nametable 0's tiles, since the PPU cannot be read while it draws.
;; needs = ["scratch"]
;; ram = { nes_tile_shadow = 960 }
;; routines.nes_get_tile = { takes = "y a", returns = "a", clobbers = "a" }

.export nes_get_tile, nes_tile_shadow
.importzp nes_scratch

row = nes_scratch

.segment "BULK_BSS"
nes_tile_shadow: .res 960

.segment "CODE"
nes_get_tile:
        cpy #32
        bcs @outside
        cmp #30
        bcs @outside
        sta row + 1             ; 256 times y, and then an eighth of that
        lda #0
        .repeat 3
        lsr row + 1
        ror a
        .endrepeat
        adc #<nes_tile_shadow
        sta row
        lda row + 1
        adc #>nes_tile_shadow
        sta row + 1
        lda (row),y
        rts
@outside:
        lda #0
        rts
