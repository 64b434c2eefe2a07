; Waiting for frames. The pads and the animations join the chain between its two ends.
;; zero_page = { handled = 1 }
;; routines.nes_wait_frame = {}
;; routines.nes_next_frame = {}

.export nes_wait_frame, nes_next_frame
.importzp nes_frames

.segment "ZEROPAGE"
handled: .res 1

.segment "FRAME_HEAD"
nes_wait_frame:
        lda nes_frames
        sta handled
nes_next_frame:
        lda handled
@wait:  cmp nes_frames
        beq @wait
        lda nes_frames
        sta handled

.segment "FRAME_TAIL"
        rts
