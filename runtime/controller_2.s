; The second pad.
;; needs = ["controller"]

.include "nes.inc"
.include "controller.inc"
.importzp nes_held, nes_scratch

.segment "FRAME_PAD_2"
        read_pad PAD_2, 0
