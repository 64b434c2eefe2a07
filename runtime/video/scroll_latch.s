; The main thread's next scroll position, which the NMI takes only once both axes are there.
;; needs = ["scroll"]
;; zero_page = { nes_next_scroll = 2, nes_scroll_changed = 1 }
;; vblank = 22

.exportzp nes_next_scroll, nes_scroll_changed
.importzp nes_scroll

.macro take_scroll
        lda nes_next_scroll
        sta nes_scroll
        lda nes_next_scroll + 1
        sta nes_scroll + 1
.endmacro

.segment "ZEROPAGE"
nes_next_scroll:    .res 2
nes_scroll_changed: .res 1

.segment "RUN_SCROLL_LATCH"
        take_scroll

.segment "NMI_SCROLL_LATCH"
        lsr nes_scroll_changed
        bcc done
        take_scroll
done:
