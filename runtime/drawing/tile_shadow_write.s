; Repeats each queued write in the shadow, at the moment that it reaches the PPU.
;; when = ["background_queue", "tile_shadow"]
;; zero_page = { tile = 2, saved_y = 1 }
;; vblank_per_write = 56

.include "../core/nes.inc"
.import nes_queue_high, nes_queue_low, nes_queue_value, nes_tile_shadow

.segment "ZEROPAGE"
tile:    .res 2
saved_y: .res 1

.segment "NMI_QUEUE_SHADOW"
        sty saved_y
        ldy nes_queue_low,x
        cpy #<ATTRIBUTES
        lda nes_queue_high,x
        sbc #>ATTRIBUTES
        bcs attribute
        lda nes_queue_high,x
        adc #>(nes_tile_shadow + $10000 - NAMETABLE)
        sta tile + 1
        lda #<nes_tile_shadow
        sta tile
        lda nes_queue_value,x
        sta (tile),y
attribute:
        ldy saved_y
