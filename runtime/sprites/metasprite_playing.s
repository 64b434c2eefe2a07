; Which animation a metasprite has selected.
;; needs = ["metasprite_frame"]
;; routines.nes_metasprite_current_animation = { takes = "x", returns = "a", clobbers = "a" }

.export nes_metasprite_current_animation
.import nes_metasprite_animation

.segment "CODE"
nes_metasprite_current_animation:
        lda nes_metasprite_animation,x
        rts
