; The entries of OAM that nothing has reserved, which `nes.draw` shares out afresh in each update.
;
; A figure takes its entries from the low or the high end of what is still free. While no line is
; crowded, all take the low end, so the first is in front. Otherwise the end changes after some
; figures, and the next frame has the reverse order. So nothing is ever copied or sorted.
;
; `nes_oam_busy` is up from an update's first figure until it waits. Between updates nothing is
; free, so that first figure finds no room and opens the page, and the others need no test.
;; needs = ["fresh_frames", "scratch", "sprites"]
;; zero_page = { nes_free_low = 1, nes_free_high = 1, nes_figure_turn = 1 }
;; ram = { is_open = 1, hidden = 2, first_turn = 1, cut = 1, rotations = 1, suspect = 1 }
;; vblank = 11
;; routines.nes_finish_figures = {}
;; routines.nes_finish_any_figures = {}
;; routines.nes_release_figures = { clobbers = "a" }
;; routines.nes_release_any_figures = { clobbers = "a" }

.include "../core/nes.inc"
.include "../boards/board.inc"
.export nes_take_last_sprites, nes_open_figures
.export nes_finish_figures, nes_finish_any_figures, nes_release_figures, nes_release_any_figures
.exportzp nes_free_low, nes_free_high, nes_figure_turn
.import nes_oam
.importzp nes_oam_busy, nes_oam_missed, nes_scratch
.importzp nes_first_free, nes_last_free, nes_reserved_above, nes_sprite_height

.ifdef LOADED_FIGURES
.include "../boards/figures.inc"
.endif

MOST_ON_A_LINE = 8
BELOW_PICTURE  = 239
IN_ORDER       = 127            ; as a turn
ROTATIONS      = 32             ; before a frame in the plain order is examined again
STRIDE         = 4 * 11         ; odd in sprites, so that each is the suspect in time

room = nes_scratch              ; on the line that is examined

.segment "ZEROPAGE"
nes_free_low:    .res 1         ; the first and the last free byte of the page
nes_free_high:   .res 1
nes_figure_turn: .res 1         ; each figure counts it down, and takes the high end if it is negative

.segment "BSS"
is_open:    .res 1
hidden:     .res 2              ; what the last update left free
first_turn: .res 1
cut:        .res 1              ; how many figures come before the end changes
rotations:  .res 1              ; still to come
suspect:    .res 1              ; the entry whose top line is examined

; Others wait for `nes_oam_missed` to fall below 2, which it could not do while the page is open.
.segment "NMI_OPEN_OAM"
        lda is_open
        beq :+
        lda #0
        sta nes_oam_missed
:

.segment "CODE"
; Keeps Y.
nes_open_figures:
        lda is_open
        bne opened
open:   inc is_open
        inc nes_oam_busy
        .ifdef LOADED_FIGURES
        jsr nes_forget_drawn_figures
        .endif
        lda #nes_first_free
        sta nes_free_low
        lda #nes_last_free
        sta nes_free_high
        lda rotations
        beq @plain
        lsr a
        lda cut
        bcs @turn
        ora #$80
        bne @turn
@plain: lda #IN_ORDER
@turn:  sta nes_figure_turn
        sta first_turn
        sec
opened: rts

; For a figure that would leave nothing free. A is its bytes less one. Sets the carry if it is to
; ask again. Otherwise sets Z if it fits after all, with its first entry in X. Keeps Y.
nes_take_last_sprites:
        ldx is_open
        beq open
        ldx nes_free_low
        clc
        adc nes_free_low
        bcs @no
        cmp nes_free_high
        bne @no
        sta nes_free_low
        lda #0
        clc
        rts
@no:    lda #1
        clc
        rts

; For a loop that never waits. What it has drawn stays until it draws again.
nes_finish_any_figures:
        lda is_open
        bne nes_finish_figures
        rts

nes_finish_figures:
        lda is_open
        bne :+
        jsr open
:       lda nes_free_low        ; most updates take as many entries as the last, or more
        cmp hidden
        bcc @hide
        lda hidden + 1
        cmp nes_free_high
        bcs @hidden
@hide:  jsr hide_the_rest
@hidden:
        jsr choose_the_order
        lda nes_free_low
        sta hidden
        lda nes_free_high
        sta hidden + 1
        lda #0
        sta nes_free_high
        .if .defined(LOADED_FIGURES) && (!.defined(SHOWS_METASPRITES))
        jmp nes_load_figures
        .else
        rts
        .endif

nes_release_figures:
        dec is_open
        dec nes_oam_busy
        rts

; Such a loop may have the page open nearly all the time, so it lets an NMI through after a miss.
nes_release_any_figures:
        lda is_open
        beq @done
        jsr nes_release_figures
@wait:  lda nes_oam_missed
        bne @wait
@done:  rts

; Only what the last update used.
hide_the_rest:
        lda hidden
        cmp nes_free_high
        bcc :+
        lda nes_free_high
:       sta room
        lda nes_free_low
@up:    cmp room
        bcs @high
        tax
        lda #OFF_SCREEN
        sta nes_oam,x
        txa
        adc #4
        bcc @up
@high:  lda hidden + 1
        cmp nes_free_low
        bcs :+
        lda nes_free_low
:       sta room
        lda nes_free_high
@down:  cmp room
        beq @done
        bcc @done
        tax
        lda #OFF_SCREEN
        sta nes_oam - 3,x
        txa
        sbc #4
        bcs @down
@done:  rts

choose_the_order:
        lda first_turn
        sec
        sbc nes_figure_turn     ; how many figures there were
        ldx rotations
        beq examine_a_line
        dec rotations
        tay
        txa
        lsr a
        bcc @done
        inc cut
        cpy cut
        bcs @done
        lda #0
        sta cut
@done:  rts

; The PPU has a flag for a crowded line, but a fault in it misses most rows of figures. To count all
; the lines would take too long, so this counts one, and stays with it for as long as it is crowded.
examine_a_line:
        tax
        beq @done
        lda nes_free_low
        ora #nes_reserved_above
        cmp #4 * MOST_ON_A_LINE + 1
        bcc @done
        sbc #1
        sta room
        lda suspect
@seek:  cmp room
        bcc @found
        adc #STRIDE - 1
        jmp @seek
@found: sta suspect
        tax
        ldy nes_oam,x
        cpy #BELOW_PICTURE
        bcs @roomy
        lda room
        and #$F0
        ldx #MOST_ON_A_LINE
        stx room
        sec
@four:  tax
        .repeat 4, entry
        tya
        sbc nes_oam + 4 * entry,x
        cmp #nes_sprite_height
        bcs :+
        lda nes_oam + 4 * entry,x
        jsr count
:
        .endrepeat
        txa
        sbc #16
        bcs @four
@roomy: lda suspect
        clc
        adc #STRIDE
        sta suspect
@done:  rts

; A is the Y of a sprite on the line. Sets the carry, or ends the search if that is one too many.
count:  cmp #BELOW_PICTURE      ; a hidden one wraps round to the top lines
        bcs @done
        sec
        dec room
        bpl @done
        pla
        pla
        lda #ROTATIONS
        sta rotations
@done:  rts
