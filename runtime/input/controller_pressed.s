; The first pad's buttons that have just gone down.
;; needs = ["controller"]
;; zero_page = { nes_pressed = 2 }

.include "controller.inc"
.exportzp nes_pressed
.importzp nes_held

.segment "ZEROPAGE"
nes_pressed: .res 2

.segment "FRAME_PRESSED_1"
        note_pressed 1
