; The first pad, read once for each handled frame.
;; needs = ["frame", "scratch"]
;; zero_page = { nes_held = 2, nes_pressed = 2, nes_released = 2 }
;; carried = ["nes_held"]

.include "nes.inc"
.include "controller.inc"
.exportzp nes_held, nes_pressed, nes_released
.importzp nes_scratch

.segment "ZEROPAGE"
nes_held:     .res 2
nes_pressed:  .res 2
nes_released: .res 2

.segment "FRAME_PAD_1"
        lda #1
        sta PAD_1
        lsr a
        sta PAD_1
        read_pad PAD_1, 1
