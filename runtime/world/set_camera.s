; Gives the camera a place to go to.
;; needs = ["world"]
;; routines.nes_set_camera = { takes = "0 a x y" }

.include "world.inc"
.export nes_set_camera

.segment "CODE"
nes_set_camera:
        cpy #$80                ; a place that has wrapped round is before the world
        bcc :+
        ldx #0
        ldy #0
:       stx nes_camera_target + 2
        sty nes_camera_target + 3
        ldx nes_scratch
        tay
        bpl :+
        lda #0
        tax
:       stx nes_camera_target
        sta nes_camera_target + 1
        jmp nes_aim_camera
