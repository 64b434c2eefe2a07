; animation_progress.s, for numbers of two bytes.
;; needs = ["scratch"]
;; routines.nes_animate_wide = { takes = "3 4 5 6 a y 2", returns = "3 4 5 6 a" }
;; routines.nes_start_animation_wide = { takes = "y 2", returns = "3 4 5 6 a" }

.include "wide_frames.inc"
.export nes_animate_wide, nes_start_animation_wide
.import nes_frame_after_0, nes_frame_after_1, nes_frame_ticks

animation = nes_scratch + 3
frame     = nes_scratch + 5

.segment "CODE"
nes_animate_wide:
        cpy animation
        bne nes_start_animation_wide
        ldx page
        cpx animation + 1
        bne nes_start_animation_wide
        cmp #1
        beq @next
        bcc done
        sbc #1
        rts
@next:  ldy frame
        lda frame + 1
        sta page
        jsr follow
        bne take
done:   rts

nes_start_animation_wide:
        sty animation
        lda page
        sta animation + 1
        jsr follow
take:   sty frame
        lda page
        sta frame + 1
        look_up nes_frame_ticks
        rts

; Leaves zero in A if nothing follows.
follow: look_up nes_frame_after_0
        tax
        look_up nes_frame_after_1
        sta page
        txa
        tay
        ora page
        rts
