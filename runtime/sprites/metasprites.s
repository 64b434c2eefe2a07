; What every metasprite has. Setters only store and mark it changed; drawing comes later.
;; per_metasprite = [
;;     "nes_metasprite_x", "nes_metasprite_y", "nes_metasprite_flags", "nes_metasprite_changed",
;;     "nes_metasprite_frame_low", "nes_metasprite_frame_high",
;; ]

.export nes_metasprite_take_frame
.import nes_metasprite_changed, nes_metasprite_frame_low, nes_metasprite_frame_high
.import nes_metasprite_first_frame, nes_frame_low, nes_frame_high
.importzp nes_last_metasprite

.segment "RESET_METASPRITES"
        ldx #nes_last_metasprite
next:   ldy nes_metasprite_first_frame,x
        jsr nes_metasprite_take_frame
        dex
        bpl next

.segment "CODE"
; X is the metasprite and Y a frame's number, from 1. Leaves the high byte of its address in A.
nes_metasprite_take_frame:
        lda nes_frame_low - 1,y
        sta nes_metasprite_frame_low,x
        lda nes_frame_high - 1,y
        sta nes_metasprite_frame_high,x
        sta nes_metasprite_changed,x
        rts
