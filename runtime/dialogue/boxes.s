; Draws the boxes of the `Dialogue` unit, and what was under them. A world's look comes from its near
; cells. A screen's is read back by the NMI, as it is for a sign.
;; needs = ["areas", "glyphs", "palette_queue", "sheets", "text"]
;; defines = ["BOXES"]
;; ram = {
;;     nes_box_states = 2, nes_box_lefts = 2, nes_box_tops = 2, nes_box_widths = 2,
;;     nes_box_heights = 2, nes_box_shift = 2, nes_box_origin = 2, nes_box_palette = 1,
;;     nes_picture_is_held = 1, nes_box_saved = 1, mark = 1,
;; }
;; routines.nes_hold_picture = { returns = "a" }
;; routines.nes_release_picture = {}
;; routines.nes_first_box_row = { returns = "a" }
;; routines.nes_open_box = { takes = "x 0 1 2 3" }
;; routines.nes_set_box_state = { takes = "x a" }
;; routines.nes_box_state = { takes = "x", returns = "a" }
;; routines.nes_box_corner = { takes = "x", returns = "a x" }
;; routines.nes_cover_area = { takes = "x y 0 1 2 3" }
;; routines.nes_uncover_area = { takes = "x y a" }
;; routines.nes_start_letters = { takes = "x y" }
;; routines.nes_add_letter = { takes = "a" }
;; routines.nes_end_letters = {}
;; routines.nes_boxes_have_room = { returns = "a" }
;; routines.nes_boxes_are_drawn = { returns = "a" }

.include "../boards/board.inc"
.include "../drawing/areas.inc"
.include "boxes.inc"
.ifdef WORLDS
.include "../world/world.inc"
.else
.include "../core/nes.inc"
.endif
.export nes_hold_picture, nes_release_picture, nes_first_box_row, nes_box_corner
.export nes_open_box, nes_set_box_state, nes_box_state, nes_cover_area, nes_uncover_area
.export nes_start_letters, nes_add_letter, nes_end_letters
.export nes_boxes_have_room, nes_boxes_are_drawn, nes_box_saved
.import nes_find_look, nes_text_color, nes_glyph, nes_open_area, nes_draw_area
.import nes_draw_tile, nes_draw_end, nes_add_to_packet
.importzp nes_scroll, nes_draw_column, nes_draw_row, nes_draw_head, nes_draw_tail

TEXT_AREAS   = 14 * 5           ; as in the unit, and the menu's follow them
MOST_WAITING = 64               ; bytes of the drawing's ring, so that the game's own calls find room
OVERSCAN     = 8

.segment "BSS"
nes_box_states:      .res 2
nes_box_lefts:       .res 2
nes_box_tops:        .res 2
nes_box_widths:      .res 2
nes_box_heights:     .res 2
nes_box_shift:       .res 2     ; from the picture's corner to the first area's: -7 to 8 pixels
nes_box_origin:      .res 2     ; that area's column and row, in all four nametables
nes_box_palette:     .res 1
nes_picture_is_held: .res 1
nes_box_saved:       .res 1     ; where the NMI keeps the next area
mark:                .res 1     ; in the ring, after the boxes' latest packet

.ifdef BOX_AREAS
.segment "BULK_BSS"
        .repeat LOOK_BYTES, n
.export .ident(.sprintf("nes_under_box_%d", n))
.ident(.sprintf("nes_under_box_%d", n)): .res BOX_AREAS
        .endrepeat
.endif

.segment "SCREEN_BOXES"
        lda #0
        sta nes_box_states
        sta nes_box_states + 1
        sta nes_picture_is_held

.segment "CODE"
; Stops the camera. Gives 1 once the picture is steady, and has then found where the areas lie.
nes_hold_picture:
left  = nes_scratch
top   = nes_scratch + 1
page  = nes_scratch + 2
lines = nes_scratch + 3         ; that lie above the part which scrolls
        lda #1
        sta nes_picture_is_held
        lda #0
        sta lines
        .ifdef BOXES_SCROLL
        .importzp nes_scroll_page
        lda nes_scroll_page
        lsr a
        lsr a
        .endif
        ldx nes_scroll
        ldy nes_scroll + 1
        .ifdef WORLDS
        .import nes_world_is_moving, nes_view_y, nes_view_page
        sta page
        lda nes_world
        beq @known
        jsr nes_world_is_moving
        beq :+
        lda #0
        rts
:       jsr lines_above
        sta lines
        ldx nes_camera
        ldy nes_view_y
        lda nes_view_page
        .endif
        sta page
@known: sty top
        txa
        ldx #0
        jsr nearest_area
        tay
        lda page
        lsr a
        tya
        bcc :+
        adc #16 - 1
:       and #31
        sta nes_box_origin
        lda top
        sec
        sbc lines
        php
        inx
        jsr nearest_area
        plp
        bcs :+
        adc #30 - 16
:       tay
        lda page
        and #2
        cmp #2
        tya
        bcc :+
        adc #15 - 1
:       cmp #30
        bcc :+
        sbc #30
:       sta nes_box_origin + 1
        lda #1
        rts

; To the position in A, on the axis X. It is from 0 to 16.
nearest_area:
        clc
        adc #8
        tay
        php
        and #15
        eor #$FF
        clc
        adc #8 + 1
        sta nes_box_shift,x
        plp
        tya
        ror a
        lsr a
        lsr a
        lsr a
        rts

nes_release_picture:
        lda #0
        sta nes_picture_is_held
        .ifdef WORLDS
        jmp nes_aim_camera
        .else
        rts
        .endif

lines_above:
        .ifdef HAS_STATUS
        .import nes_view_line
        lda nes_view_line
        .else
        lda #0
        .endif
        rts

; The first that is clear of the status bar and the bands.
nes_first_box_row:
        jsr lines_above
        cmp #OVERSCAN + 1
        bcs :+
        lda #OVERSCAN + 1
:       sec
        sbc nes_box_shift + 1
        clc
        adc #15
        .repeat 4
        lsr a
        .endrepeat
        rts

; Of the text's box on the axis X, in the world's pixels.
nes_box_corner:
        txa
        asl a
        tay
        lda nes_box_lefts,y
        jsr pixel_of
        .ifdef WORLDS
        clc
        adc nes_camera,y
        pha
        lda nes_camera + 1,y
        adc #0
        tax
        pla
        .else
        ldx #0
        .endif
        rts
.assert nes_box_tops = nes_box_lefts + 2, error

; Where the area numbered A starts in the picture, on the axis X.
.export nes_box_pixel := pixel_of
pixel_of:
        .repeat 4
        asl a
        .endrepeat
        clc
        adc nes_box_shift,x
        rts

; All the boxes' packets must have been sent.
nes_open_box:
        .repeat 4, n
        lda nes_scratch + n
        sta nes_box_lefts + 2 * n,x
        .endrepeat
        lda first_areas,x
        sta nes_box_saved
        lda #BOX_OPEN
        sta nes_box_states,x
        ldx nes_text_color
        jsr nes_find_look
        lda look_palette
        sta nes_box_palette
        rts

nes_set_box_state:
        sta nes_box_states,x
        rts

nes_box_state:
        lda nes_box_states,x
        rts

point_at_area:
        txa
        asl a
        tax
        tya
        asl a
        tay

; At the tile X, Y.
nes_start_letters:
        lda nes_box_origin
        asl a
        stx nes_draw_column
        adc nes_draw_column
        sta nes_draw_column
        lda nes_box_origin + 1
        asl a
        sty nes_draw_row
        adc nes_draw_row
        cmp #60
        bcc :+
        sbc #60
:       sta nes_draw_row
        rts

nes_add_letter:
        jsr nes_glyph
        jmp nes_draw_tile

nes_end_letters:
        jsr nes_draw_end
set_mark:
        lda nes_draw_head
        sta mark
        rts

; With the four letters that are in `look`.
nes_cover_area:
        jsr point_at_area
        ldy #3
:       lda look,y
        jsr nes_glyph
        sta look,y
        dey
        bpl :-
        lda nes_box_palette
        sta look_palette
        .ifdef BOX_AREAS
        .ifdef WORLDS
        lda nes_world
        bne draw
        .endif
        lda #BOX_PACKET
        jsr nes_open_area
        ldy #BOX_PACKET / 2
@row:   lda area_address + 1
        jsr nes_add_to_packet
        lda area_address
        jsr nes_add_to_packet
        ora #32
        sta area_address
        dey
        bne @row
        jsr nes_add_to_packet
        jsr nes_draw_end
        .endif
draw:   jsr nes_draw_area
        jmp set_mark

; A is where it was kept.
nes_uncover_area:
table = nes_scratch + 5
kept  = nes_scratch + 7
        sta kept
        stx left
        sty top
        jsr point_at_area
        .ifdef WORLDS
        lda nes_world
        bne @cell
        .endif
        .ifdef BOX_AREAS
        ldy kept
        .repeat LOOK_BYTES, n
        lda nes_under_box_0 + n * BOX_AREAS,y
        sta look + n
        .endrepeat
        .else
        ldx #0
        jsr nes_find_look
        .endif
        jmp draw

        .ifdef WORLDS
@cell:  lda top
        ldx #1
        jsr pixel_of
        clc
        adc nes_camera + 2
        sta top
        lda left
        dex
        jsr pixel_of
        clc
        adc nes_camera
        tax
        lda nes_camera + 1
        adc #0
        pha
        txa
        high_nibble
        ora top
        tay
        pla
        lsr a
        load_near_cell
        sta kept
        save_window
        map_cells
        ldy kept
        ldx #PALETTE_TABLE
:       lda tables_low,x
        sta table
        lda tables_high,x
        sta table + 1
        lda (table),y
        sta look,x
        dex
        bpl :-
        restore_window
        ldx look_palette
        lda in_every_area,x
        sta look_palette
        jmp draw
        .endif

nes_boxes_have_room:
        lda nes_draw_head
        sec
        sbc nes_draw_tail
        cmp #MOST_WAITING
        lda #0
        rol a
        eor #1
        rts

; Whether the NMI has passed the mark.
nes_boxes_are_drawn:
        lda nes_draw_head
        sec
        sbc nes_draw_tail
        sta nes_scratch
        lda nes_draw_head
        sec
        sbc mark
        cmp nes_scratch
        lda #0
        rol a
        rts

.segment "RODATA"
first_areas:   .byte 0, TEXT_AREAS
.ifdef WORLDS
in_every_area: .byte %00000000, %01010101, %10101010, %11111111
.endif
