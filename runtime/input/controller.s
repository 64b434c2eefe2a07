; The first pad, read once for each handled frame.
;; needs = ["frame", "scratch"]
;; zero_page = { nes_held = 2 }
;; carried = ["nes_held"]

.include "../core/nes.inc"
.include "controller.inc"
.exportzp nes_held
.importzp nes_pad_1_buttons, nes_scratch

.segment "ZEROPAGE"
nes_held: .res 2

.segment "FRAME_PAD_1"
        ldx #<(1 << (nes_pad_1_buttons - 1)) + 1 ; only bit 0 reaches the pads
        stx PAD_1
        dex
        stx PAD_1
        read_pad PAD_1, 1
