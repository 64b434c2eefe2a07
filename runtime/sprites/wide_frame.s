; metasprite_frame.s, for numbers of two bytes.
;; needs = ["metasprite_frame", "scratch"]
;; routines.nes_metasprite_set_frame_wide = { takes = "x y 2", clobbers = "a" }

.include "wide_frames.inc"
.export nes_metasprite_set_frame_wide, nes_metasprite_take_wide_frame
.import nes_metasprite_animation, nes_metasprite_timer, nes_metasprite_changed
.import nes_metasprite_frame_low, nes_metasprite_frame_high

.segment "CODE"
nes_metasprite_set_frame_wide:
        compare_assets
        bne done
        sta nes_metasprite_animation,x
        sta nes_metasprite_timer,x
nes_metasprite_take_wide_frame:
        look_up nes_wide_frame_low
        sta nes_metasprite_frame_low,x
        look_up nes_wide_frame_high
        sta nes_metasprite_frame_high,x
        sta nes_metasprite_changed,x
done:   rts
