; The first pad's buttons that have just gone up.
;; needs = ["controller"]
;; zero_page = { nes_released = 2 }

.include "controller.inc"
.exportzp nes_released
.importzp nes_held

.segment "ZEROPAGE"
nes_released: .res 2

.segment "FRAME_RELEASED_1"
        note_released 1
