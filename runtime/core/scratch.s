; Working space for the runtime's routines, and for their arguments and results. Main thread only.
;; zero_page = { nes_scratch = 9 }

.exportzp nes_scratch

.segment "ZEROPAGE"
nes_scratch: .res 9
