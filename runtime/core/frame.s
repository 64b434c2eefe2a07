; Waiting for frames. The pads and the animations join the chain between its two ends.
;; routines.nes_wait_frame = {}

.export nes_wait_frame, nes_waiting_loop
.importzp nes_frames

.segment "FRAME_HEAD"
nes_wait_frame:
        lda nes_frames

; A is the frame that must be over.
.segment "FRAME_WAIT"
nes_waiting_loop:
        cmp nes_frames
        beq nes_waiting_loop

.segment "FRAME_TAIL"
        rts
