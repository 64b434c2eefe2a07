; The wait between updates, which a late one skips. So it remembers the last frame that was handled.
;; needs = ["frame"]
;; zero_page = { handled = 1 }
;; routines.nes_next_frame = {}

.export nes_next_frame
.importzp nes_frames

.segment "ZEROPAGE"
handled: .res 1

.segment "FRAME_UPDATE"
        sta handled
nes_next_frame:
        lda handled

.segment "FRAME_HANDLED"
        lda nes_frames
        sta handled
