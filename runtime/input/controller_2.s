; The second pad.
;; needs = ["controller"]

.include "../core/nes.inc"
.include "controller.inc"
.importzp nes_held, nes_pad_2_buttons, nes_scratch

.segment "FRAME_PAD_2"
        ldx #<(1 << (nes_pad_2_buttons - 1))
        read_pad PAD_2, 0
