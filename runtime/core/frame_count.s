; Counts every NMI. `nes_frames` will not do: it is one byte, and leaves out blank frames.
;; zero_page = { nes_frames_counted = 2 }
;; carried = ["nes_frames_counted"]
;; vblank = 12
;; routines.nes_frame_count = { returns = "a x", clobbers = "a x", cycles = 24 }

.export nes_frame_count
.exportzp nes_frames_counted

.segment "ZEROPAGE"
nes_frames_counted: .res 2

.segment "NMI_FRAME_COUNT"
        inc nes_frames_counted
        bne :+
        inc nes_frames_counted + 1
:

.segment "CODE"
nes_frame_count:
        ldx nes_frames_counted + 1
        lda nes_frames_counted
        cpx nes_frames_counted + 1
        bne nes_frame_count     ; an NMI has carried into the high byte meanwhile
        rts
