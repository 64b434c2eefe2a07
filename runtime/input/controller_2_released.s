; The second pad's buttons that have just gone up.
;; needs = ["controller_2", "controller_released"]

.include "controller.inc"
.importzp nes_held, nes_released

.segment "FRAME_RELEASED_2"
        note_released 0
