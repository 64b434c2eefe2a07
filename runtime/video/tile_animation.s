; The zero page and the share of the vblank for animated tiles: one tile, and one more for each
; spare step. Only the link knows how much RAM they need, so the code is boards/animated_tiles.s.
;; needs = ["screens"]
;; zero_page = { nes_tile_step = 2 }
;; vblank = 220
;; takes_turns = true
;; vblank_per_tile = 178

.exportzp nes_tile_step

.segment "ZEROPAGE"
nes_tile_step: .res 2
