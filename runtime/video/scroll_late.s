; Applies a scroll position that the vblank callback has set. If the callback has run on into the
; picture, the position waits for the next NMI.
;; when = ["scroll", "vblank_callback"]

.include "../core/nes.inc"
.include "scroll.inc"
.importzp nes_scroll

.segment "NMI_LATE_SCROLL"
        bit PPU_STATUS
        bpl done
        write_scroll
done:
