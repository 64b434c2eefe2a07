.macro write_scroll
        lda nes_scroll
        sta PPU_SCROLL
        lda nes_scroll + 1
        sta PPU_SCROLL
.endmacro
