; Shows a screen. Its record is colour 1 of the four palettes, then colours 2 and 3, the backdrop and
; the packed nametable. The picture goes off in one vblank and comes back, whole, in a later one.
;; needs = ["nametable", "palette_queue"]
;; zero_page = { nes_screen = 1, control = 1, running = 1 }
;; vblank = 15
;; routines.nes_show_screen = { takes = "x" }

.include "../core/nes.inc"
.include "colors.inc"
.export nes_show_screen
.exportzp nes_screen
.import nes_screen_low, nes_screen_high, nes_screen_bank, nes_screen_control
.import nes_mask_now, nes_unpack_nametable, nes_before_loading, nes_after_loading
.importzp nes_loading_control, nes_palette, nes_palette_changed, nes_scratch

record = nes_scratch
COLORS = 13

.segment "ZEROPAGE"
nes_screen: .res 1
control:    .res 1
running:    .res 1

.segment "RESET_SCREEN"
        ldx #0                  ; a cartridge may start on any bank
        jsr select

.segment "RUN_SCREEN"
        lda control
        sta PPU_CONTROL
        sta running

.segment "NMI_SCREEN"
        lda control
        sta PPU_CONTROL
        lda nes_mask_now
        sta PPU_MASK

.segment "CODE"
select: stx nes_screen
        lda nes_screen_control,x
        sta control
        lda nes_screen_bank,x
        sta nes_screen_bank,x   ; the ROM drives the bus too, so it must hold what is written
        rts

.segment "SCREEN_HEAD"
nes_show_screen:
        txa
        bne :+
        rts
:       lda running
        bne :+
        jmp load
:       lda control
        and #nes_loading_control ; the NMI goes off, unless sound needs it

.segment "SCREEN_OFF"
        sta PPU_CONTROL
        jsr nes_before_loading  ; this and `nes_after_loading` wait for a vblank
        lda #0
        sta PPU_MASK
load:   jsr select

.segment "SCREEN_TAIL"
        lda nes_screen_low,x
        sta record
        lda nes_screen_high,x
        sta record + 1
        take_colors {(record),y}, 0
        ldy #COLORS - 1
        lda (record),y
        bmi :+
        sta nes_palette + 24
:       ldx record + 1
        lda record
        clc
        adc #COLORS
        tay
        bcc :+
        inx
:       jsr nes_unpack_nametable
        lda running
        beq :+
        sta nes_palette_changed
        jsr nes_after_loading   ; so the rest of this update has a whole frame before it shows
        lda control
        sta PPU_CONTROL
:       rts
