; More working space, for arithmetic on more than 16 bits.
;; needs = ["scratch"]
;; zero_page = { nes_wide_scratch = 6 }

.exportzp nes_wide_scratch

.segment "ZEROPAGE"
nes_wide_scratch: .res 6
