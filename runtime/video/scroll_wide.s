; Scrolls across both nametables. Which one is at the top left joins the position in its latch.
;; needs = ["scratch", "scroll_latch"]
;; zero_page = { nes_scroll_page = 1, nes_next_page = 1 }
;; carried = ["nes_scroll_page"]
;; vblank = 37
;; routines.nes_scroll_to = { takes = "0 1 a y", clobbers = "a x y" }

.include "../core/nes.inc"
.include "scroll.inc"
.export nes_scroll_to
.exportzp nes_scroll_page, nes_next_page
.importzp nes_next_scroll, nes_scroll, nes_scroll_changed, nes_scratch

left = nes_scratch

; A write to PPU_ADDRESS picks the nametable without touching the rest of PPU_CONTROL.
.macro write_page
        lda nes_scroll_page
        sta PPU_ADDRESS
        sta PPU_ADDRESS
        write_scroll
.endmacro

.segment "ZEROPAGE"
nes_scroll_page: .res 1         ; as in the high byte of an address
nes_next_page:   .res 1

.segment "RUN_PAGE"
        lda nes_next_page
        sta nes_scroll_page
        write_page

.segment "NMI_PAGE_LATCH"
        lda nes_scroll_changed
        beq done
        lda nes_next_page
        sta nes_scroll_page
done:

.segment "NMI_PAGE"
        write_page

.segment "CODE"
nes_scroll_to:
        ldx #0
        stx nes_scroll_changed
@down:  cpy #0                  ; X counts the screens of 240 lines
        bne :+
        cmp #240
        bcc @found
:       inx
        sec
        sbc #240
        bcs @down
        dey
        jmp @down
@found: sta nes_next_scroll + 1
        lda left
        sta nes_next_scroll
        txa
        lsr left + 1
        rol a
        asl a
        asl a
        and #%1100
        sta nes_next_page
        inc nes_scroll_changed
        rts
