; The scroll position. Any write to PPU_ADDRESS disturbs it, so whatever makes one needs this too.
;; zero_page = { nes_scroll = 2 }
;; carried = ["nes_scroll"]
;; vblank = 20

.include "../core/nes.inc"
.include "scroll.inc"
.exportzp nes_scroll
.importzp nes_control

.segment "ZEROPAGE"
nes_scroll: .res 2

.segment "RUN_SCROLL_X"
        lda nes_scroll

.segment "RUN_SCROLL_Y"
        lda nes_scroll + 1

.segment "NMI_SCROLL"
        write_scroll
        lda #nes_control        ; this also selects nametable 0

.segment "NMI_CONTROL"
        sta PPU_CONTROL
