; Shows a screen. Its record is colour 1 of the four palettes, then colours 2 and 3, the backdrop and
; the packed nametable. The picture goes off in one vblank and comes back, whole, in a later one.
; The NMI stays on meanwhile: sound needs it, and a write to PPU_CONTROL as a line ends can make the
; next line come from the wrong nametable.
;; needs = ["nametable", "palette_queue"]
;; zero_page = { nes_screen = 1, nes_shown_control = 1, nes_blank_frames = 1 }
;; vblank = 15
;; routines.nes_show_screen = { takes = "x" }

.include "../core/nes.inc"
.include "../boards/board.inc"
.include "colors.inc"
.export nes_show_screen, nes_go_blank := go_blank
.exportzp nes_screen, nes_shown_control, nes_blank_frames
.import nes_screen_low, nes_screen_high, nes_screen_prg, nes_screen_bank, nes_screen_control
.import nes_select_chr, nes_unpack_nametable
.importzp nes_control, nes_frames, nes_mask, nes_palette, nes_palette_changed, nes_scratch

record = nes_scratch
COLORS = 13
LONGER_THAN_A_LOAD = 127

.segment "ZEROPAGE"
nes_screen:        .res 1
nes_shown_control: .res 1
nes_blank_frames:  .res 1       ; how many more NMIs leave the picture off, or -1 until `nes.run`

.segment "RESET_SCREEN"
        dec nes_blank_frames
        ldx #0                  ; a cartridge may start on any bank
        jsr select

.segment "RUN_SCREEN"
        lda nes_shown_control
        sta PPU_CONTROL
        inc nes_blank_frames

; A blank frame's NMI leaves the PPU's address alone, and does not count as a frame.
.segment "NMI_BLANK"
        lda nes_blank_frames
        beq shown
        lda #0
        sta PPU_MASK
        dec nes_blank_frames
        dec nes_frames
        jmp after_picture
shown:  lda #nes_mask           ; rendering.s comes next, and has the last word
        sta PPU_MASK

.segment "NMI_SCREEN"
        lda nes_shown_control   ; for scroll.s to write, in place of its own

.segment "NMI_AFTER_PICTURE"
after_picture:

.segment "CODE"
select: stx nes_screen
        .ifdef CHR_RAM
        lda #nes_control
        sta nes_shown_control
        rts
        .else
        lda nes_screen_control,x
        sta nes_shown_control
        lda nes_screen_bank,x
        .ifdef BIG_BOARD
        jmp nes_select_chr
        .else
        sta nes_screen_bank,x   ; the ROM drives the bus too, so it must hold what is written
        rts
        .endif
        .endif

.segment "SCREEN_HEAD"
nes_show_screen:
        txa
        bne :+
        rts
:       lda nes_blank_frames
        bmi load
        lda #LONGER_THAN_A_LOAD
        jsr go_blank
load:   jsr select

.segment "SCREEN_RECORD"
        .ifdef FAR_SCREENS
        push_window
        ldy nes_screen_prg,x
        jsr nes_map
        .endif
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
        .ifdef FAR_SCREENS
        pull_window
        .endif

.segment "SCREEN_TAIL"
        lda nes_blank_frames
        bmi done
        lda #1                  ; so the rest of this update has a whole frame before it shows
        sta nes_palette_changed

; For A frames. Returns once the first has begun.
go_blank:
        sta nes_blank_frames
:       cmp nes_blank_frames
        beq :-
done:   rts
