; A copy of the palettes, uploaded whole when it has changed: colour 1 of all eight, then colour 2,
; colour 3 and the backdrop.
;; needs = ["scroll"]
;; zero_page = { nes_palette = 25, nes_palette_changed = 1 }
;; carried = ["nes_palette"]
;; vblank = 372
;; takes_turns = true

.include "../core/nes.inc"
.include "../core/turns.inc"
.exportzp nes_palette, nes_palette_changed

.segment "ZEROPAGE"
nes_palette:         .res 25
nes_palette_changed: .res 1
backdrop = nes_palette + 24

.segment "RESET_PALETTE"
        ldx #7
        lda #BLACK
        sta backdrop
grey:   lda #LIGHT_GREY         ; dark grey is 0 already
        sta nes_palette + 8,x
        lda #WHITE
        sta nes_palette + 16,x
        dex
        bpl grey

.segment "RUN_PALETTE"
        jsr upload

.segment "NMI_PALETTE"
        lda nes_palette_changed
        beq done
        take_turn {385 + 200 * .defined(HAS_FADE)}, done, nes_palettes_leave
        txa
        pha
        jsr upload
        pla
        tax
done:

.segment "UPLOAD_HEAD"
upload:

.segment "UPLOAD_TAIL"
        lda #>PALETTE
        sta PPU_ADDRESS
        lda #0
        sta PPU_ADDRESS
        sta nes_palette_changed
        ldx #<-8                ; an index into the zero page wraps round
@next:  lda backdrop
        sta PPU_DATA
        lda nes_palette + 8,x
        sta PPU_DATA
        lda nes_palette + 16,x
        sta PPU_DATA
        lda nes_palette + 24,x
        sta PPU_DATA
        inx
        bne @next
        rts
