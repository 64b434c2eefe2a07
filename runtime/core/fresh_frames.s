; A late update waits for an NMI too, where it would go straight on. That NMI shows what it has made.
;; needs = ["frame"]

.importzp nes_frames

.segment "FRAME_FRESH"
        lda nes_frames
