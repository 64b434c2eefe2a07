; Changes a metasprite's frame. It also holds which animation is selected, and that one's timer,
; which is zero when nothing is playing.
;; needs = ["metasprites"]
;; per_metasprite = ["nes_metasprite_animation", "nes_metasprite_timer"]
;; routines.nes_metasprite_set_frame = { takes = "x y", clobbers = "a" }

.export nes_metasprite_set_frame
.import nes_metasprite_animation, nes_metasprite_timer, nes_metasprite_take_frame
.import nes_metasprite_asset, nes_frame_asset

.segment "CODE"
nes_metasprite_set_frame:
        lda nes_frame_asset,y
        eor nes_metasprite_asset,x
        beq @own
        rts
@own:   sta nes_metasprite_animation,x
        sta nes_metasprite_timer,x
        jmp nes_metasprite_take_frame
