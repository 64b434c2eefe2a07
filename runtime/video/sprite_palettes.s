; Loads the sprite palettes that come with the art.
;; needs = ["palette_queue", "scratch"]

.include "colors.inc"
.import nes_sprite_colors
.importzp nes_palette, nes_scratch

.segment "RESET_SPRITE_PALETTES"
        take_colors {nes_sprite_colors,y}, 4
