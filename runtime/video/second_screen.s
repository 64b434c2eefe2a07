; Shows two screens: one in each nametable. They have the first one's colours and pattern table.
;; needs = ["screens"]
;; zero_page = { nes_second_screen = 1, pending = 1 }
;; routines.nes_show_screens = { takes = "x y" }

.include "../core/nes.inc"
.include "../boards/board.inc"
.export nes_show_screens
.exportzp nes_second_screen
.import nes_show_screen, nes_screen_low, nes_screen_high, nes_screen_prg, nes_unpack_here
.importzp nes_scratch, nes_screen

SECOND = NAMETABLE + $0C00      ; in either mirroring
COLORS = 13

.segment "ZEROPAGE"
nes_second_screen: .res 1       ; what that nametable was last given
pending:           .res 1

.segment "CODE"
nes_show_screens:
        sty pending
        jmp nes_show_screen

.segment "SCREEN_SECOND"
        ldx pending
        beq done
        stx nes_second_screen
        .ifdef FAR_SCREENS
        push_window
        ldy nes_screen_prg,x
        jsr nes_map
        .endif
        lda #>SECOND
        sta PPU_ADDRESS
        lda nes_screen_low,x
        clc
        adc #COLORS
        tay
        lda nes_screen_high,x
        adc #0
        sta nes_scratch + 1
        lda #0
        sta pending
        jsr nes_unpack_here
        .ifdef FAR_SCREENS
        pull_window
        .endif
done:   ldx nes_screen
