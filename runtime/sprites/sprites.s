; The page that is copied to OAM. While `nes_oam_busy` is up, it is half changed, and the NMI leaves
; the last picture in place. `nes_oam_missed` counts how many NMIs in a row have had to.
;; zero_page = { nes_oam_busy = 1, nes_oam_missed = 1 }
;; ram = { nes_oam = 256 }
;; vblank = 536

.include "../core/nes.inc"
.export nes_oam
.import nes_shown_oam
.exportzp nes_oam_busy, nes_oam_missed

.segment "ZEROPAGE"
nes_oam_busy:   .res 1
nes_oam_missed: .res 1

.segment "OAM"
nes_oam: .res 256
.assert <nes_oam = 0, lderror, "OAM must start a page"

.segment "RESET_OAM"
        sty OAM_ADDRESS         ; Y is 0 here
        lda #OFF_SCREEN
hide:   sta nes_oam,y
        iny
        iny
        iny
        iny
        bne hide

.segment "RUN_OAM"
        lda #>nes_shown_oam
        sta OAM_DMA

.segment "NMI_OAM"
        lda nes_oam_busy
        beq whole
        inc nes_oam_missed
        jmp done
whole:  sta nes_oam_missed
        sta OAM_ADDRESS
        lda #>nes_shown_oam
        sta OAM_DMA
done:
