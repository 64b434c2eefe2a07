; A sign is a blank rectangle of areas. The NMI saves each one's look just before it is blanked, and
; a cell that is drawn there meanwhile goes to the saved looks.
;; needs = ["areas", "sheets"]
;; defines = ["SIGNS"]
;; ram = { nes_sign = 4, nes_sign_saved = 1 }
;; per_sign_area = ["nes_under_0", "nes_under_1", "nes_under_2", "nes_under_3", "nes_under_4"]
;; routines.nes_show_sign = { takes = "x y 0 1" }
;; routines.nes_hide_sign = {}

.include "areas.inc"
.export nes_show_sign, nes_hide_sign, nes_draw_under_sign, nes_sign, nes_sign_saved
.import nes_under_0, nes_under_1, nes_under_2, nes_under_3, nes_under_4
.import nes_find_look, nes_text_color, nes_open_area, nes_draw_area
.import nes_add_to_packet, nes_draw_end, nes_drawing
.importzp nes_draw_column, nes_draw_row

wanted = nes_scratch            ; the width and the height
index  = nes_scratch + 7

.define under(n) .ident(.sprintf("nes_under_%d", n))

.segment "BSS"
nes_sign:                       ; in tiles, and all even
left:   .res 1
top:    .res 1
width:  .res 1                  ; zero while there is no sign
height: .res 1
nes_sign_saved: .res 1          ; how many of its areas, in reading order

.segment "CODE"
; The last sign must have been hidden.
nes_show_sign:
        lda wanted
        beq @done
        lda wanted + 1
        beq @done
        cpy #60
        bcs @done
        stx left
        sty top
        ldx #1
@axis:  lda wanted,x
        cmp most,x
        bcs @most
        lda left,x
        lsr a                   ; an odd start makes it a tile longer
        lda wanted,x
        adc #1
        and #<~1
        cmp most,x
        bcc :+
@most:  lda most,x
:       sta width,x
        lsr left,x
        asl left,x
        dex
        bpl @axis
        inx
        stx nes_sign_saved
        ldx nes_text_color
        jsr nes_find_look
        jsr first_area
@area:  lda #SAVE_PACKET
        jsr nes_open_area
        ldy #SAVE_PACKET / 2
@row:   lda area_address + 1
        jsr nes_add_to_packet
        lda area_address
        jsr nes_add_to_packet
        ora #32
        sta area_address
        dey
        bne @row
        jsr nes_draw_end
        jsr nes_draw_area
        jsr next_area
        bcc @area
@done:  rts

nes_hide_sign:
        lda width
        beq @done
        jsr first_area
@area:  jsr wait_until_saved
        bcs @gone
        .repeat LOOK_BYTES, n
        lda under(n),y
        sta look + n
        .endrepeat
        jsr nes_draw_area
        jsr next_area
        bcc @area
@gone:  lda #0
        sta width
@done:  rts

; As `nes_draw_area`, but it leaves the sign whole.
nes_draw_under_sign:
        lda nes_draw_row
        sec
        sbc top
        cmp height
        bcs @open
        tax
        lda nes_draw_column
        sec
        sbc left
        cmp width
        bcs @open
        lsr a
        sta index
@row:   dex
        bmi @found
        dex
        lda width
        lsr a
        adc index
        sta index
        bcc @row
@found: jsr wait_until_saved
        bcs @open
        .repeat LOOK_BYTES, n
        lda look + n
        sta under(n),y
        .endrepeat
        rts
@open:  jmp nes_draw_area

; Leaves the index in Y. Sets the carry if the area never will be, since its packet was dropped.
wait_until_saved:
        ldy index
@again: jsr nes_drawing
        tax
        cpy nes_sign_saved
        bcc @done
        txa
        bne @again
@done:  rts

first_area:
        lda #0
        sta index
        lda top
        sta nes_draw_row
        lda left
        sta nes_draw_column
        rts

; Sets the carry if there is none.
next_area:
        inc index
        inc nes_draw_column
        inc nes_draw_column
        lda nes_draw_column
        sec
        sbc left
        cmp width
        bcc @done
        lda left
        sta nes_draw_column
        inc nes_draw_row
        inc nes_draw_row
        lda nes_draw_row
        sbc top
        cmp height
@done:  rts

.segment "RODATA"
most:   .byte 32, 30

.segment "SCREEN_SIGN"
        lda #0
        sta width
