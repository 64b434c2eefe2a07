; Gives the camera a place to go to.
;; needs = ["world"]
;; routines.nes_set_camera = { takes = "0 a x y" }

.include "world.inc"
.export nes_set_camera

.segment "CODE"
nes_set_camera:
        sta nes_camera_target + 1
        stx nes_camera_target + 2
        sty nes_camera_target + 3
        lda nes_scratch
        sta nes_camera_target
        jmp nes_aim_camera
