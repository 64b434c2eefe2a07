; A program with cells or coloured text, but no screen, is given an empty one to hold their palettes.
;; needs = ["screens"]

.import nes_show_screen

.segment "RESET_BLANK_SCREEN"
        ldx #1
        jsr nes_show_screen
