; The number of the frame that a metasprite has. The high byte matters only where numbers have two.
;; needs = ["metasprites", "scratch"]
;; routines.nes_metasprite_current_frame = { takes = "x", returns = "2 3", clobbers = "a y" }

.include "../core/nes.inc"
.include "far_frames.inc"
.export nes_metasprite_current_frame
.import nes_metasprite_frame_low, nes_metasprite_frame_high
.importzp nes_scratch

frame  = nes_scratch
number = nes_scratch + 2

.segment "CODE"
nes_metasprite_current_frame:
        with_figure_mapped read
read:   lda nes_metasprite_frame_low,x
        sta frame
        lda nes_metasprite_frame_high,x
        sta frame + 1
        ldy #FRAME_NUMBER
        lda (frame),y
        sta number
        iny
        lda (frame),y
        sta number + 1
        rts
