; The status bar is the top of the first nametable, with no scroll. The world keeps off its rows.
;; needs = ["sprites", "world"]
;; zero_page = { nes_column_entry = 2, nes_column_colors_entry = 2, split = 5 }
;; ram = {
;;     nes_status_rows = 1, nes_first_line = 1, nes_first_row_address = 2, nes_first_colors = 1,
;;     nes_first_colors_mask = 1, nes_first_colors_address = 1, clean_rows = 1, dot_address = 2,
;;     has_sprite = 1, is_waiting = 1, nes_view_line = 1, nes_next_zones = 1, nes_shown_zones = 1,
;;     zones = 22,
;; }
;; vblank = 470
;; routines.nes_show_status = { takes = "a" }

.include "world.inc"
.include "status.inc"
.export nes_show_status, nes_status_rows
.import nes_show_screen, nes_oam
.importzp nes_screen, nes_blank_frames, nes_mask, nes_oam_missed, nes_status_blank

MOST_ROWS   = 24
DOT_X       = 248
BEHIND      = %00100000
ROW_CODE    = 6                 ; bytes that send one tile of a column, and one attribute
COLORS_CODE = 14

.segment "ZEROPAGE"
nes_column_entry:        .res 2
nes_column_colors_entry: .res 2
split:                   .res 5 ; the page, Y, X, a sum of those two, and lines to the IRQ

.segment "BSS"
nes_status_rows:          .res 1
nes_first_line:           .res 1 ; the first that is the world's, at a whole number of cells
nes_first_row_address:    .res 2
nes_first_colors:         .res 1 ; the row of attributes that has it
nes_first_colors_mask:    .res 1
nes_first_colors_address: .res 1
clean_rows:               .res 1 ; those that hold the bar, and nothing of a screen or a world
dot_address:              .res 2
has_sprite:               .res 1 ; it has reached OAM
is_waiting:               .res 1

.segment "CODE"
nes_show_status:
        cmp #MOST_ROWS
        bcc :+
        lda #MOST_ROWS
:       cmp nes_status_rows
        beq @done
        sta nes_status_rows
        ldx nes_screen
        lda nes_world
        bne @again
        txa                     ; with nothing shown yet, the game may print at once
        bne @done
        bit nes_blank_frames
        bmi clean_bar
@done:  rts
@again: jmp nes_show_screen

; Blanks the rows that the bar has gained. The picture is off.
clean_bar:
        lda clean_rows
        cmp nes_status_rows
        bcs @done
        jsr point_at_row
        ldx clean_rows
@row:   lda #nes_status_blank
        ldy #32
:       sta PPU_DATA
        dey
        bne :-
        inx
        cpx nes_status_rows
        bne @row
        lda #>ATTRIBUTES
        sta PPU_ADDRESS
        lda clean_rows
        and #%11111100
        asl a
        tax
        ora #<ATTRIBUTES
        sta PPU_ADDRESS
:       sty PPU_DATA
        inx
        txa
        lsr a
        and #%11111100
        cmp nes_status_rows
        bcc :-
@done:  lda nes_status_rows
        sta clean_rows
        rts

point_at_row:
        jsr address_of_row
        stx PPU_ADDRESS
        sta PPU_ADDRESS
        rts

; In X (high) and A.
address_of_row:
        sta nes_scratch
        lda #0
        .repeat 3
        lsr nes_scratch
        ror a
        .endrepeat
        pha
        lda nes_scratch
        ora #>NAMETABLE
        tax
        pla
        rts

.macro enter_after entry, sender, steps, size
        .import sender
        lda #<sender
        ldy #>sender
        ldx steps
        beq :+++
:       clc
        adc #size
        bcc :+
        iny
:       dex
        bne :--
:       sta entry
        sty entry + 1
.endmacro

; As a world loads.
nes_prepare_bar:
        jsr clean_bar
        asl a
        asl a
        asl a
        sta nes_status_lines
        ldx nes_status_rows
        dex
        txa
        jsr address_of_row
        ora #DOT_X / 8
        sta dot_address
        stx dot_address + 1
        jsr find_zones
        lda nes_status_lines

; The world is not to be drawn above line A.
nes_keep_lines:
        clc
        adc #8
        and #$F0
        sta nes_first_line
        lsr a
        lsr a
        lsr a
        sta nes_scratch + 1
        jsr address_of_row
        sta nes_first_row_address
        stx nes_first_row_address + 1
        ldx #$FF
        lda nes_scratch + 1
        lsr a
        lsr a
        sta nes_first_colors
        bcc :+
        ldx #$F0
:       stx nes_first_colors_mask
        asl a
        asl a
        asl a
        sta nes_first_colors_address
        .if .defined(WORLDS) && .defined(WORLDS_ACROSS)
        enter_after nes_column_entry, nes_column_sender, nes_scratch + 1, ROW_CODE
        enter_after nes_column_colors_entry, nes_column_colors_sender, nes_first_colors, COLORS_CODE
        .endif
        rts

; Once a screen or a world has loaded.
nes_note_bar:
        lda nes_world
        bne :+
        sta clean_rows
        sta nes_view_line
:       .ifndef MMC3
        .importzp nes_status_sprite
        ldx #0
        stx has_sprite
place_the_sprite:
        lda nes_status_lines
        sec
        sbc #3                  ; the dot is on the bar's last line but one; without a bar, this hides it
        sta nes_oam
        lda #nes_status_sprite
        sta nes_oam + 1
        lda #BEHIND
        sta nes_oam + 2
        lda #DOT_X
        sta nes_oam + 3
        .endif
        rts

.include "status_zones.inc"
.include "status_split.inc"
