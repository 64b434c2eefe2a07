; Hides the sprites that touch a box, just before the program waits, and brings them back afterwards.
; Those of `nes.draw` need not come back, since each update draws them afresh.
;; needs = ["boxes"]
;; ram = { in_front = 2, has_hidden = 1 }
;; routines.nes_hide_under_boxes = {}
;; routines.nes_draw_in_front = {}

.include "../core/nes.inc"
.include "../boards/board.inc"
.include "boxes.inc"
.export nes_hide_under_boxes, nes_draw_in_front

.segment "BSS"
in_front:   .res 2              ; the first byte of OAM that is spared, and how many
has_hidden: .res 1

.ifndef BOXES_AND_SPRITES
.segment "CODE"
nes_hide_under_boxes:
nes_draw_in_front:
        rts
.else
.export nes_hidden_sprites := hidden
.import nes_oam, nes_box_pixel
.importzp nes_scratch, nes_sprite_height

ENTRIES = 64

; The positions at which a sprite touches the box.
first_x = nes_scratch
first_y = nes_scratch + 1
span_x  = nes_scratch + 2
span_y  = nes_scratch + 3

.segment "BULK_BSS"
hidden: .res ENTRIES            ; each one's Y and 1, or else 0

.segment "FRAME_BOXES"
        lda has_hidden
        beq :+
        jsr bring_back
:

.segment "CODE"
bring_back:
        ldy #ENTRIES - 1
@entry: lda hidden,y
        beq @next
        pha
        tya
        asl a
        asl a
        tax
        pla
        sbc #1 - 1              ; the shifts have cleared the carry
        sta nes_oam,x
        lda #0
        sta hidden,y
@next:  dey
        bpl @entry
        lda #0
        sta has_hidden
        rts

nes_draw_in_front:
        .ifdef BOXES_AND_DRAW
        .import nes_open_figures
        .importzp nes_free_low, nes_free_high, nes_first_free, nes_last_free
        jsr nes_open_figures
        lda nes_free_low
        sta in_front
        lda nes_free_high
        sec
        sbc in_front
        bcc :+
        sta in_front + 1
:
        .endif
        rts

nes_hide_under_boxes:
        ldy #1
@box:   lda nes_box_states,y
        beq @next
        tya
        pha
        jsr hide_under_box
        pla
        tay
@next:  dey
        bpl @box
        iny
        sty in_front + 1
        rts

hide_under_box:
        ldx #0
        lda nes_box_lefts,y
        jsr nes_box_pixel
        sec
        sbc #8 - 1
        sta first_x
        lda nes_box_widths,y
        .repeat 4
        asl a
        .endrepeat
        adc #8 - 1
        sta span_x
        inx
        lda nes_box_tops,y
        jsr nes_box_pixel
        sta span_y
        sec
        sbc #nes_sprite_height  ; a sprite shows one line below its Y
        bcs :+
        lda #0
:       sta first_y
        lda nes_box_heights,y
        .repeat 4
        asl a
        .endrepeat
        adc span_y
        sbc first_y             ; and one more, since the carry is clear
        sta span_y
        ldx #4 * .defined(HAS_STATUS) ; the bar's sprite must stay
@entry: lda nes_oam,x
        sec
        sbc first_y
        cmp span_y
        bcc @level
@next:  txa
        adc #4 - 1              ; the carry is set
        tax
        bcc @entry
        rts
@level: lda nes_oam + 3,x
        sec
        sbc first_x
        cmp span_x
        bcs @next
        .ifdef BOXES_AND_DRAW
        txa
        sec
        sbc in_front
        cmp in_front + 1
        bcc @spare
        cpx #nes_first_free
        bcc @keep
        cpx #nes_last_free
        bcc @hide
        .endif
@keep:  txa
        lsr a
        lsr a
        tay
        lda nes_oam,x
        adc #1
        sta hidden,y
        sta has_hidden
@hide:  lda #OFF_SCREEN
        sta nes_oam,x
@spare: sec
        bcs @next
.endif
