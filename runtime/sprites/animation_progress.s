; Moves a `nes_progress` on. It is in Y, X and A: the animation, the frame, and the ticks that the
; frame has left. After an animation comes its first frame, and after its last frame may come none.
;; needs = ["scratch"]
;; routines.nes_animate = { takes = "y x a 0", returns = "y x a" }
;; routines.nes_start_animation = { takes = "y", returns = "y x a" }

.export nes_animate, nes_start_animation
.import nes_frame_after_0, nes_frame_ticks
.importzp nes_scratch

wanted = nes_scratch

.segment "CODE"
nes_animate:
        cpy wanted
        bne other
        cmp #1
        beq @next
        bcc @done
        sbc #1
@done:  rts
@next:  lda nes_frame_after_0,x
        beq @done
        tax
        lda nes_frame_ticks,x
        rts

other:  ldy wanted
nes_start_animation:
        ldx nes_frame_after_0,y
        lda nes_frame_ticks,x
        rts
