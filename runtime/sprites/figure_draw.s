; Draws a figure for one frame. Each frame is code, which nes_pascal/assets/pack/drawn_frames.py
; writes. That code stores its sprites from entry X on, placed from `left` and `top`, in style Y.
;; needs = ["camera", "drawn_sprites"]
;; routines.nes_draw = { takes = "y a 1 2 3 4" }
;; routines.nes_draw_any_way_up = { takes = "y a 1 2 3 4" }

.include "../core/nes.inc"
.include "../boards/board.inc"
.export nes_draw, nes_draw_any_way_up
.exportzp nes_drawn_left := left, nes_drawn_top := top, nes_drawn_style := style
.import nes_oam, nes_take_last_sprites, nes_open_figures
.import nes_drawn_low, nes_drawn_high, nes_drawn_size, nes_drawn_bank, nes_drawn_figure
.import nes_drawn_reach, nes_drawn_span, nes_drawn_above, nes_drawn_limit
.importzp nes_camera, nes_status_lines, nes_scratch, nes_sprite_height
.importzp nes_free_low, nes_free_high, nes_figure_turn

.ifdef LOADED_FIGURES
.include "../boards/figures.inc"
.endif

x_place = nes_scratch
y_place = nes_scratch + 2
style   = nes_scratch + 4       ; bit 7 turns it upside down
left    = nes_scratch + 5
top     = nes_scratch + 6
code    = nes_scratch + 7

; While a figure is clipped.
first   = nes_scratch + 5
mirror  = nes_scratch + 6

LINES = 240

; Y is the frame. Its code may take the window from the tables, so none is read after this.
.macro run_the_frame
        .ifdef FAR_DRAWN_TABLES
        jmp map_and_run
        .else
        ldy style
        jmp (code)
        .endif
.endmacro

.segment "CODE"
.if .defined(FAR_DRAWN_FRAMES) && (!.defined(WIDE_DRAWN_FRAMES))
MAPS_THE_FRAME = 1
.endif

.if .defined(MAPS_THE_FRAME) || .defined(LOADED_FIGURES)
nes_draw := nes_draw_any_way_up
.else
nes_draw := upright
.endif

nes_draw_any_way_up:
        .ifdef MAPS_THE_FRAME
        sta x_place
        push_window
        sty code
        .ifdef FAR_DRAWN_TABLES
        .import nes_drawn_tables_bank
        ldy #<nes_drawn_tables_bank
        .else
        lda nes_drawn_bank,y
        tay
        .endif
        jsr nes_map
        ldy code
        lda x_place
        jsr @mapped
        pull_window
        rts
@mapped:
        .endif
        .ifdef LOADED_FIGURES
        sta x_place
        jsr nes_open_figures
        ldx nes_drawn_figure,y
        beq @absent
        jsr nes_choose_drawn_figure
        bmi @loaded
@absent:
        rts
@loaded:
        lda x_place
        .endif
        bit style
        bpl upright
        jmp at_an_edge

upright:
        sec
        sbc nes_camera
        tax
        lda x_place + 1
        sbc nes_camera + 1
        bne beside
        txa
        sbc nes_drawn_reach,y
        cmp nes_drawn_span,y
        bcs beside
        sta left
        lda y_place
        sbc nes_camera + 2      ; and one more, since a sprite shows a line below its Y
        tax
        lda y_place + 1
        sbc nes_camera + 3
        bne beyond
        txa
        sbc nes_drawn_above,y
        cmp nes_drawn_limit,y
        bcs beyond
        cmp nes_status_lines
        bcc beyond
        sta top

; The carry is set. Leaves the first entry in X, and Y negative if there was no room.
store:  lda nes_drawn_low,y
        sta code
        lda nes_drawn_high,y
        sta code + 1
@take:  dec nes_figure_turn
        bpl @low
        lda nes_free_high
        sbc nes_drawn_size,y
        bcc @tight
        tax
        sbc #1
        bcc @tight
        cmp nes_free_low
        bcc @tight
        sta nes_free_high
        clc
        run_the_frame
@low:   lda nes_free_low
        tax
        adc nes_drawn_size,y
        bcs @tight
        cmp nes_free_high
        bcs @tight
        sta nes_free_low
@run:   run_the_frame
@tight: lda nes_drawn_size,y
        jsr nes_take_last_sprites
        bcs @take
        beq @run
        ldy #$FF
        rts

beyond: lda left
        clc
        adc nes_drawn_reach,y
        tax
beside: txa
        clc
        adc nes_camera

; It is stored at the screen's corner, and then each sprite is moved or hidden.
at_an_edge:
        sec
        sbc nes_camera
        tax
        lda x_place + 1
        sbc nes_camera + 1
        sta x_place + 1
        txa
        sec
        sbc nes_drawn_reach,y
        sta x_place
        bcs :+
        dec x_place + 1
:       ldx x_place + 1
        beq @across
        inx
        bne unseen
        cmp nes_drawn_span,y
        bcc unseen
@across:
        lda nes_drawn_size,y
        bne down
unseen: rts

down:   sec
        lda y_place
        sbc nes_camera + 2
        tax
        lda y_place + 1
        sbc nes_camera + 3
        sta y_place + 1
        txa
        bit style
        bmi upside_down
        sec
        sbc nes_drawn_above,y
        bcs :+
        dec y_place + 1
:       ldx y_place + 1
        beq near
        cmp nes_drawn_limit,y
        bcs near
        rts

; Each sprite's Y is complemented, so the figure starts 255 lines sooner.
upside_down:
        clc
        adc nes_drawn_above,y
        bcs :+
        dec y_place + 1
:       sec
        sbc #<(nes_sprite_height - 1)
        bcs near
        dec y_place + 1

near:   sta y_place
        ldx y_place + 1
        beq :+
        inx
        bne unseen
        beq @seen
:       cmp #LINES
        bcs unseen
@seen:  lda nes_drawn_size,y
        pha
        lda style
        pha
        and #$7F
        sta style
        lda #0
        sta left
        sta top
        sec
        jsr store
        pla
        and #FLIP_Y
        sta style
        beq :+
        lda #$FF
:       sta mirror
        pla
        iny
        beq unseen
        stx first
        clc
        adc first
        sec
        sbc #3

@clip:  tax
        lda nes_oam + 3,x
        clc
        adc x_place
        sta nes_oam + 3,x
        lda #0
        adc x_place + 1
        bne @hide
        lda nes_oam + 2,x
        eor style
        sta nes_oam + 2,x
        lda nes_oam,x
        eor mirror
        clc
        adc y_place
        tay
        lda #0
        adc y_place + 1
        bne @hide
        cpy nes_status_lines
        bcs @shown
@hide:  ldy #0
@shown: dey                     ; which hides one on line 0 too, where the NES can show none
        tya
        sta nes_oam,x
        txa
        cmp first
        beq @done
        sbc #4
        bcs @clip
@done:  rts

.ifdef FAR_DRAWN_TABLES
map_and_run:
        lda nes_drawn_bank,y
        tay
        jsr nes_map
        ldy style
        jmp (code)
.endif
