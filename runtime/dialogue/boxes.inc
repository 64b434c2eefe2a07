; What the files of boxes share. Box 0 holds text, and box 1 a menu. Their places are counted in areas
; of 16x16 pixels, from the one whose corner is nearest to the picture's. The packer defines these:
;
;   BOX_AREAS       how many must be kept in RAM, if the program shows screens
;   BOXES_SCROLL    screens can scroll across both nametables
;   BOXES_AND_SPRITES, BOXES_AND_DRAW   the program has sprites, and calls `nes.draw`

.global nes_box_states, nes_box_lefts, nes_box_tops, nes_box_widths, nes_box_heights
.global nes_box_shift, nes_box_origin, nes_box_palette, nes_picture_is_held

; A state is zero, or one of these.
BOX_OPEN    = 1
BOX_CLOSING = $80
