; What is still to be drawn goes out before a screen loads, since it may be for the other nametable.
;; when = ["drawing", "screens"]

.import nes_send_drawing
.importzp nes_screen

.segment "SCREEN_DRAWING"
        jsr nes_send_drawing
        ldx nes_screen
