; Plays animations. Each frame links to the next, so an animation's length costs nothing.
;; needs = ["frame", "metasprite_frame", "scratch"]
;; routines.nes_metasprite_set_animation = { takes = "x y", clobbers = "a y" }
;; routines.nes_metasprite_restart_animation = { takes = "x", clobbers = "a y" }
;; routines.nes_metasprite_animation_finished = { takes = "x", returns = "a", clobbers = "a" }

.include "../core/nes.inc"
.include "far_frames.inc"
.export nes_metasprite_set_animation, nes_metasprite_restart_animation
.export nes_metasprite_animation_finished, nes_metasprite_start_timer := start_timer
.import nes_metasprite_animation, nes_metasprite_timer, nes_metasprite_changed
.import nes_metasprite_frame_low, nes_metasprite_frame_high, nes_metasprite_take_frame
.import nes_metasprite_flags, nes_metasprite_asset, nes_frame_asset
.importzp nes_last_metasprite, nes_scratch

frame = nes_scratch

.macro point_at_frame
        lda nes_metasprite_frame_low,x
        sta frame
        lda nes_metasprite_frame_high,x
        sta frame + 1
.endmacro

.segment "FRAME_ANIMATION"
        ldx #nes_last_metasprite
next:   lda nes_metasprite_timer,x
        beq idle
        dec nes_metasprite_timer,x
        bne idle
        jsr advance
idle:   dex
        bpl next

.segment "CODE"
nes_metasprite_set_animation:
        tya
        cmp nes_metasprite_animation,x
        beq done
        lda nes_frame_asset,y
        cmp nes_metasprite_asset,x
        bne done
        tya
        sta nes_metasprite_animation,x
nes_metasprite_restart_animation:
        ldy nes_metasprite_animation,x
        beq done
        jsr nes_metasprite_take_frame
start_timer:
        with_figure_mapped read_timer
read_timer:
        point_at_frame
        ldy #FRAME_DURATION
        lda (frame),y
        sta nes_metasprite_timer,x
done:   rts

advance:
        with_figure_mapped step
step:   point_at_frame
        ldy #FRAME_NEXT_HIGH
        lda (frame),y
        beq done
        sta nes_metasprite_frame_high,x
        dey
        lda (frame),y
        sta nes_metasprite_frame_low,x
        lda nes_metasprite_flags,x
        lsr a
        bcc read_timer          ; showing it will mark it
        ror nes_metasprite_changed,x
        bmi read_timer

nes_metasprite_animation_finished:
        lda nes_metasprite_timer,x
        bne @no
        lda nes_metasprite_animation,x
        beq done
        lda #1
        rts
@no:    lda #0
        rts
