; metasprite_playing.s, for numbers of two bytes.
;; needs = ["wide_animation"]
;; routines.nes_metasprite_current_animation_wide = { takes = "x", returns = "a y", clobbers = "a y" }

.export nes_metasprite_current_animation_wide
.import nes_metasprite_animation, nes_metasprite_animation_low

.segment "CODE"
nes_metasprite_current_animation_wide:
        lda nes_metasprite_animation,x
        tay
        beq :+
        dey
        lda nes_metasprite_animation_low,x
:       rts
