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

; The camera that has the point on that side of the zone, in Y (low) and X. The carry is clear if it
; is before the target.
.macro camera_for axis, side
        lda point + axis
        sec
        sbc nes_dead_zone + axis + side
        tay
        lda point + axis + 1
        sbc #0
        bpl :+
        lda #0                  ; a point that has wrapped round is above the world, or to its left
        tay
:       tax
        cpy nes_camera_target + axis
        sbc nes_camera_target + axis + 1
.endmacro

.macro follow axis
        .local move, done
        camera_for axis, 0
        bcc move
        camera_for axis, 1
        bcc done
move:   sty nes_camera_target + axis
        stx nes_camera_target + axis + 1
done:
.endmacro

.segment "CODE"
nes_follow:
        .ifdef WORLDS_ACROSS
        follow 0
        .endif
        .ifdef WORLDS_DOWN
        follow 2
        .endif
        jmp nes_aim_camera
