; Gives the text colour's palette to the areas in which some text is about to be printed.
;; needs = ["areas", "sheets"]
;; routines.nes_color_string = { takes = "x y 0 1" }
;; routines.nes_color_text = { takes = "x y a" }

.include "areas.inc"
.export nes_color_string, nes_color_text
.import nes_draw_at, nes_draw_end, nes_add_to_packet, nes_open_area, nes_add_palette
.import nes_find_look, nes_text_color
.importzp nes_draw_column

text  = nes_scratch
areas = nes_scratch + 7
bits  = nes_scratch + 8

.segment "CODE"
nes_color_string:
        jsr nes_draw_at
        ldy #0
        lda (text),y
        jmp color

; A has the number of characters.
nes_color_text:
        jsr nes_draw_at
color:  tax
        beq @done
        lda nes_draw_column
        lsr a
        dex
        txa
        adc #0
        lsr a
        sta areas               ; after the first
        ldx nes_text_color
        beq @done
        jsr nes_find_look
@byte:  lda #COLOR_PACKET
        jsr nes_open_area
        tax
        and #%11001100
        bne @last               ; of those in this attribute byte
        lda areas
        beq @last
        jsr step
        stx bits
        txa
        asl a
        asl a
        ora bits
        tax
@last:  txa
        jsr nes_add_palette
        jsr nes_add_to_packet
        jsr nes_draw_end
        jsr step
        bpl @byte
@done:  rts

step:   inc nes_draw_column
        inc nes_draw_column
        dec areas
        rts
