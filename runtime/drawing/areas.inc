; An area is 16x16 pixels: four tiles, and two bits of an attribute byte. The NMI reads that byte
; back before it changes them, so RAM needs no copy of the attributes.
;
; A packet for an area is shaped like any other, but the top bit of its address is set. The address is
; that of the attribute byte. The count tells the kinds apart, and pays for the time that each takes.

AREA_PACKET = $80

CELL_PACKET  = 2                ; the bits to keep and those to set; a packet for each row follows
COLOR_PACKET = 3                ; just those two bytes, and a spare one
SAVE_PACKET  = 8                ; the addresses of the two rows, and four spare bytes
BOX_PACKET   = 9                ; the same for a box of dialogue, with five

CELL_SURCHARGE = 7              ; for its rows, in tiles of the budget
.ifdef SAMPLES                  ; whose fetches can spoil a read, so that each is made twice
READ_SURCHARGE = 5
SAVE_SURCHARGE = 7
.endif

; A look is how an area is to be drawn: its tiles, and its palette in all four places of a byte.
.importzp nes_scratch
look         = nes_scratch
look_palette = nes_scratch + 4
area_address = nes_scratch + 5  ; of its first tile
LOOK_BYTES   = 5
NO_LOOK      = 1                ; in place of the palette
