; Loads the figures that are waited for, one at a time, whenever the program waits for a frame.
; A figure stays out of OAM until all of its tiles are there.

.include "../core/nes.inc"
.include "figures.inc"
.export nes_draw_metasprites := nes_load_figures
.import nes_draw_loaded_metasprites, nes_go_blank
.importzp nes_frames, nes_draw_head, nes_draw_tail

LONGER_THAN_A_LOAD = 127

.segment "BSS"
nes_figure_is_missed: .res 1    ; set by whatever could not draw one
loading:              .res 1    ; which, or 0
is_running:           .res 1
has_given_way:        .res 1
.ifdef HAS_SCREENS
has_shown_screen:     .res 1    ; since the last drawing
shown_in_frame:       .res 1

.segment "SCREEN_TILES"
        lda #1
        sta has_shown_screen
        lda nes_frames
        sta shown_in_frame
.endif

.segment "RUN_DRAWING"
        inc is_running

.segment "CODE"
nes_load_figures:
        .ifndef DRAWS_FIGURES
        lda #0
        sta nes_figure_is_missed
        .endif
        jsr note_arrival
        .ifdef SHOWS_METASPRITES
        jsr nes_draw_loaded_metasprites
        .endif
        lda nes_figure_is_missed
        ora loading
        beq :+
        jsr load
:       .ifdef HAS_SCREENS
        lda #0
        sta has_shown_screen
        .endif
        rts

load:   lda is_running
        beq load_all
        .ifdef HAS_SCREENS
        lda has_shown_screen
        beq load_some
        lda nes_frames          ; blank frames do not count
        cmp shown_in_frame
        bne load_some
        lda #LONGER_THAN_A_LOAD
        jsr nes_go_blank
        jsr load_all
        lda #1
        jmp nes_go_blank
        .endif

; Gives the next NMI some tiles to send. That sends OAM first, so what had them is gone by then.
load_some:
        lda nes_staged_tiles
        bne done
        lda loading
        bne @stage
        jsr start
        .ifdef ROTATES_SPRITES
        rts                     ; the page that goes to OAM is not yet up to date
        .endif
        ; They take the turn of drawing and of animated tiles, so they alternate with those.
@stage: .if .defined(HAS_DRAWING) || .defined(ANIMATES_TILES)
        .ifndef ANIMATES_TILES
        lda nes_draw_head
        cmp nes_draw_tail
        beq @ours
        .endif
        lda has_given_way
        bne @ours
        inc has_given_way
        rts
@ours:  lda #0
        sta has_given_way
        .endif
        jmp nes_stage_tiles

; While the picture is off.
load_all:
        hide_shown_sprites
@more:  ldx nes_staged_tiles
        beq :+
        jsr nes_send_tiles
:       jsr nes_stage_tiles
        jsr note_arrival
        lda loading
        bne @more
        jsr start
        lda loading
        bne @more
        .ifdef SHOWS_METASPRITES
        jmp nes_draw_loaded_metasprites
        .else
        rts
        .endif

start:  jsr nes_find_figure_room
        sty loading
        tya
        beq done
        jmp nes_start_figure

note_arrival:
        ldy loading
        beq done
        lda nes_has_more_tiles
        ora nes_staged_tiles
        bne done
        sta loading
        lda #LOADED
        sta nes_figure_state - 1,y
done:   rts
