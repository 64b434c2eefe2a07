; A screen begins to load while the picture is being drawn, and must leave it on its nametable.
;; when = ["screens", "scroll_wide"]

.importzp nes_scratch, nes_scroll_page

.segment "SCREEN_PAGE"
        sta nes_scratch
        lda nes_scroll_page
        lsr a
        lsr a
        ora nes_scratch
