; Keeps changed cells from being drawn over the boxes of dialogue/boxes.s.
;
; What lies under an open box is left out, since closing the box draws it from the near cells. While a
; box closes, changes wait, so that none is overtaken by an older look that is still in the ring.

.export nes_world_is_moving, nes_view_y, nes_view_page

.segment "BSS"
nes_view_y:    .res 1           ; the scroll below the bar and the bands
nes_view_page: .res 1

.segment "CODE"
; Clears Z unless the picture shows the camera's place.
nes_world_is_moving:
        lda nes_camera
        eor shown
        bne @done
        lda nes_camera + 2
        eor shown + 2
        ora ready
@done:  rts

.ifdef CHANGED_CELLS
.segment "BSS"
poked_column: .res 1            ; in areas, of all four nametables
poked_row:    .res 1
poked_bits:   .res 1            ; of an attribute
rows_round:   .res 1            ; after so many, the same rows show again

.segment "CODE"
; Drops or mends the latest poke. Keeps Y.
spare_the_boxes:
        lda nes_box_states
        ora nes_box_states + 1
        beq @done
        tya
        pha
        jsr mend_poke
        pla
        tay
@done:  rts

mend_poke:
        ldx pokes
        lda poke_high - 1,x
        and #3
        sta poked_row
        ldy poke_low - 1,x
        cpy #<ATTRIBUTES
        sbc #3
        bcs @attribute
        tya
        .repeat 2
        asl a
        rol poked_row
        .endrepeat
        lsr a
        lsr a
        lsr a
        jsr find_poked_area
        jsr is_covered
        bcs @done
        dec pokes
@done:  rts

@attribute:
        tya
        and #%00111000
        lsr a
        lsr a
        sta poked_row
        tya
        asl a
        jsr find_poked_area
        lda #%00000011
@area:  sta poked_bits
        jsr is_covered
        bcs :+
        ldx pokes
        lda poke_value - 1,x
        eor nes_box_palette
        and poked_bits
        eor poke_value - 1,x
        sta poke_value - 1,x
:       lda poked_column
        eor #1
        sta poked_column
        lsr a
        bcs :+
        inc poked_row
        lda poked_row           ; a nametable ends halfway through its last attributes
        cmp #15
        beq @done
        cmp #30
        beq @done
:       lda poked_bits
        asl a
        asl a
        bne @area
        rts

; A and `poked_row` have it within the nametable of poke X.
find_poked_area:
        and #15
        sta poked_column
        lda poke_high - 1,x
        and #>(SECOND_NAMETABLE - NAMETABLE)
        beq :+
        lda poked_row
        clc
        adc #15
        sta poked_row
:       lda poke_high - 1,x
        and #$04
        asl a
        asl a
        ora poked_column
        sta poked_column
        rts

; Clears the carry if an open box covers it. Mirroring shows it again, across or down.
is_covered:
        ldx #1
@box:   lda nes_box_states,x
        cmp #BOX_OPEN
        bne @next
        lda poked_column
        sbc nes_box_origin
        sec
        sbc nes_box_lefts,x
        and #31
        ldy #15
        unless_doubled @across
        and #15
        ldy #30
@across:
        cmp nes_box_widths,x
        bcs @next
        lda poked_row
        sec
        sbc nes_box_origin + 1
        sec
        sbc nes_box_tops,x
        bpl @down
        sty rows_round
:       clc
        adc rows_round
        bmi :-
@down:  cmp nes_box_heights,x
        bcc @done
@next:  dex
        bpl @box
        sec
@done:  rts
.endif
