; Waiting for frames. The pads and the animations join the chain between its two ends.
;; zero_page = { nes_handled = 1 }
;; routines.nes_wait_frame = {}
;; routines.nes_next_frame = {}

.export nes_wait_frame, nes_next_frame
.exportzp nes_handled
.importzp nes_frames

.segment "ZEROPAGE"
nes_handled: .res 1

.segment "FRAME_HEAD"
nes_wait_frame:
        lda nes_frames
        sta nes_handled
nes_next_frame:

.segment "FRAME_WAIT"
        lda nes_handled
@wait:  cmp nes_frames
        beq @wait
        lda nes_frames
        sta nes_handled

.segment "FRAME_TAIL"
        rts
