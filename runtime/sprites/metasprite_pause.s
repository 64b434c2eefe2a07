; Holds animations still, by giving back each tick just before it is taken.
;; needs = ["metasprite_animation"]
;; per_metasprite = ["nes_metasprite_paused"]
;; routines.nes_metasprite_pause_animation = { takes = "x", clobbers = "a" }
;; routines.nes_metasprite_resume_animation = { takes = "x", clobbers = "a" }

.export nes_metasprite_pause_animation, nes_metasprite_resume_animation
.import nes_metasprite_paused, nes_metasprite_timer
.importzp nes_last_metasprite

.segment "FRAME_PAUSES"
        ldx #nes_last_metasprite
next:   lda nes_metasprite_timer,x
        beq idle
        clc
        adc nes_metasprite_paused,x
        bcs idle                ; so a frame of 255 ticks loses one
        sta nes_metasprite_timer,x
idle:   dex
        bpl next

.segment "CODE"
nes_metasprite_pause_animation:
        lda #1
        bne store
nes_metasprite_resume_animation:
        lda #0
store:  sta nes_metasprite_paused,x
        rts
