; The pointer through which arrays of more than 256 elements are reached. Its low byte stays zero.
;; zero_page = { nes_page = 2 }

.exportzp nes_page

.segment "ZEROPAGE"
nes_page: .res 2
