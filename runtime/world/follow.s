; Moves the camera just enough to keep a point within a rectangle of the screen.
;; needs = ["world"]
;; ram = { nes_dead_zone = 4 }
;; carried = ["nes_dead_zone"]
;; routines.nes_follow = { takes = "0 1 2 3" }

.include "world.inc"
.export nes_follow, nes_dead_zone

point = nes_scratch

.segment "BSS"
nes_dead_zone: .res 4           ; left, right, top and bottom

.segment "RESET_SCREEN"
        ldx #3
:       lda usual_zone,x
        sta nes_dead_zone,x
        dex
        bpl :-

.segment "RODATA"
usual_zone: .byte 112, 136, 96, 160

.segment "CODE"
nes_follow:
        ldx #0
        jsr axis
        ldx #2
        jsr axis
        jmp nes_aim_camera

; The camera that has the point on that side of the zone, in Y (low) and `point + 4`. The
; carry is clear if it is before the target.
.macro camera_for side
        lda point,x
        sec
        sbc nes_dead_zone + side,x
        tay
        lda point + 1,x
        sbc #0
        bpl :+
        lda #0                  ; a point that has wrapped round is above the world, or to its left
        tay
:       sta point + 4
        tya
        cmp nes_camera_target,x
        lda point + 4
        sbc nes_camera_target + 1,x
.endmacro

axis:   camera_for 0
        bcc @move
        camera_for 1
        bcc @done
@move:  tya
        sta nes_camera_target,x
        lda point + 4
        sta nes_camera_target + 1,x
@done:  rts
