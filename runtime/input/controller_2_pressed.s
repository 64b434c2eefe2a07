; The second pad's buttons that have just gone down.
;; needs = ["controller_2", "controller_pressed"]

.include "controller.inc"
.importzp nes_held, nes_pressed

.segment "FRAME_PRESSED_2"
        note_pressed 0
