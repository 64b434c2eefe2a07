; Shares the sprites' pattern table among the figures, in pages of four tiles.
;
; A frame numbers its figure's tiles from 0. `pages` lists the first tile of each page: those of one
; figure after another, oldest first, and then the free ones. Only this list is ever closed up, so
; no tile moves, and any free page is as good as another.

.include "../core/nes.inc"
.include "figures.inc"
.import nes_metasprite_flags, nes_metasprite_figure, nes_figure_pages
.import nes_check_failed, nes_metasprite_check_low, nes_metasprite_check_high
.importzp nes_last_metasprite, nes_scratch

room    = nes_scratch           ; in pages
wanted  = nes_scratch + 1
oldest  = nes_scratch + 2
start   = nes_scratch + 3
saved_x = nes_scratch + 8       ; the drawing has the others

.segment "BSS"
nes_figure_state: .res LOADED_FIGURES
nes_figure_first: .res LOADED_FIGURES ; where its pages are in the list
taken:            .res 1
chosen:           .res 1
.ifdef DRAWS_FIGURES
is_drawn:         .res LOADED_FIGURES ; in this update
.export nes_chosen_figure := chosen, nes_figure_page_list := pages
.endif

.segment "BULK_BSS"
pages: .res FIGURE_PAGES

.segment "RESET_METASPRITES"
        lda #0
        ldx #FIGURE_PAGES - 1
:       sec
        sbc #4
        sta pages,x
        dex
        bpl :-

.segment "CODE"
.ifdef DRAWS_FIGURES
; `nes_choose_figure` for figure X, which is then wanted until the next update. Keeps Y.
nes_choose_drawn_figure:
        lda nes_figure_first - 1,x
        sta chosen
        txa
        sta is_drawn - 1,x
        lda nes_figure_state - 1,x
        bmi :+
        stx nes_figure_is_missed
:       rts

nes_forget_drawn_figures:
        lda #0
        sta nes_figure_is_missed
        ldx #LOADED_FIGURES
:       sta is_drawn - 1,x
        dex
        bne :-
        rts
.endif

; Y is the figure that `nes_figure_tile` is to go by. Gives its state in A and N.
nes_choose_figure:
        lda nes_figure_first - 1,y
        sta chosen
        lda nes_figure_state - 1,y
        rts

; Turns the number in A of one of the figure's tiles into its number in CHR-RAM. Keeps X and Y.
nes_figure_tile:
        stx saved_x
        pha
        lsr a
        lsr a
        clc
        adc chosen
        tax
        pla
        and #3
        ora pages,x
        ldx saved_x
        rts

; Gives pages to the first figure that is waiting and fits beside those in use. Leaves it in Y, or
; else 0. No other may be half loaded.
nes_find_figure_room:
        jsr mark_those_in_use
        .ifdef SHOWS_METASPRITES
        ldx #0
@next:  lda nes_metasprite_flags,x
        lsr a
        bcc @other
        ldy nes_metasprite_figure,x
        lda nes_figure_state - 1,y
        bmi @other
        lda room
        cmp nes_figure_pages - 1,y
        bcs @fits
        .ifdef CHECKS_FIGURES
        jmp fail
        .endif
@other: inx
        cpx #nes_last_metasprite + 1
        bne @next
        .endif
        .ifdef DRAWS_FIGURES
        ldy #LOADED_FIGURES
@drawn: lda is_drawn - 1,y
        beq @not_this
        lda nes_figure_state - 1,y
        bmi @not_this
        lda room
        cmp nes_figure_pages - 1,y
        bcs @fits
        .ifdef CHECKS_FIGURES
        ldx #DRAWING_CHECK
        jmp fail
        .endif
@not_this:
        dey
        bne @drawn
        .endif
        ldy #0
        rts

@fits:  sty wanted
@again: ldy wanted
        lda taken
        sta nes_figure_first - 1,y
        clc
        adc nes_figure_pages - 1,y
        cmp #FIGURE_PAGES + 1
        bcc @enough
        jsr drop_the_oldest
        jmp @again
@enough:
        sta taken
        rts

; Y is a figure that something shows.
.macro mark_in_use
        lda nes_figure_state - 1,y
        cmp #LOADED
        bne :+
        lda #LOADED | IN_USE
        sta nes_figure_state - 1,y
        lda room                ; the carry is set
        sbc nes_figure_pages - 1,y
        sta room
:
.endmacro

; Also counts the room that they leave.
mark_those_in_use:
        lda #FIGURE_PAGES
        sta room
        ldx #LOADED_FIGURES
:       lda nes_figure_state - 1,x
        and #LOADED
        sta nes_figure_state - 1,x
        dex
        bne :-
        .ifdef SHOWS_METASPRITES
        ldx #nes_last_metasprite
@next:  lda nes_metasprite_flags,x
        lsr a
        bcc @other
        ldy nes_metasprite_figure,x
        mark_in_use
@other: dex
        bpl @next
        .endif
        .ifdef DRAWS_FIGURES
        ldy #LOADED_FIGURES
@drawn: lda is_drawn - 1,y
        beq @not_this
        mark_in_use
@not_this:
        dey
        bne @drawn
        .endif
        rts

; Of those that are loaded and not in use, of which there must be one.
drop_the_oldest:
        lda #FIGURE_PAGES
        sta start
        ldx #LOADED_FIGURES
@seek:  lda nes_figure_state - 1,x
        cmp #LOADED
        bne :+
        lda nes_figure_first - 1,x
        cmp start
        bcs :+
        sta start
        stx oldest
:       dex
        bne @seek

        ldy oldest
        txa
        sta nes_figure_state - 1,y
        ldx #LOADED_FIGURES
@lower: lda start
        cmp nes_figure_first - 1,x
        bcs :+
        lda nes_figure_first - 1,x
        sec
        sbc nes_figure_pages - 1,y
        sta nes_figure_first - 1,x
:       dex
        bne @lower

        lda start
        tax
        clc
        adc nes_figure_pages - 1,y
        tay
@swap:  cpy taken
        beq @done
        lda pages,x
        pha
        lda pages,y
        sta pages,x
        pla
        sta pages,y
        inx
        iny
        bne @swap
@done:  stx taken
        rts

.ifdef CHECKS_FIGURES
record = nes_scratch

fail:   lda nes_metasprite_check_low,x
        sta record
        lda nes_metasprite_check_high,x
        sta record + 1
        tax
        ldy #0
        lda (record),y
        tay
        inc record
        bne :+
        inx
:       lda record
        jmp nes_check_failed
.endif
