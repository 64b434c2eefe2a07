; Hardware addresses, and the layouts that several features share.

PPU_CONTROL = $2000
PPU_MASK    = $2001
PPU_STATUS  = $2002
OAM_ADDRESS = $2003
OAM_DATA    = $2004
PPU_SCROLL  = $2005
PPU_ADDRESS = $2006
PPU_DATA    = $2007
DMC_CONTROL = $4010
OAM_DMA     = $4014
APU_STATUS  = $4015
PAD_1       = $4016
PAD_2       = $4017
APU_FRAME   = $4017

NMI_ON          = %10000000
SHOW_BACKGROUND = %00001010
SHOW_SPRITES    = %00010100

NAMETABLE  = $2000
ATTRIBUTES = $23C0
PALETTE    = $3F00

SECOND_NAMETABLE = $2800        ; with horizontal mirroring
SCREEN_LINES     = 240

; The colours of a palette that the program never sets.
BLACK      = $0F
DARK_GREY  = $00
LIGHT_GREY = $10
WHITE      = $30

OFF_SCREEN = $FF

; In case the next NMI cannot replace what OAM holds. The picture must be off. Uses A and X.
.macro hide_shown_sprites
        lda #OFF_SCREEN
        ldx #0
:       sta OAM_DATA
        inx
        bne :-
.endmacro

.macro branch_across opcode, target ; ca65 lets no branch leave its segment
        .local after
        .byte opcode, <(target - after)
after = *
        .assert target - after >= -128 && target - after < 128, lderror, "a branch is too long"
.endmacro
IF_NOT_ZERO = $D0
IF_ZERO     = $F0
IF_NO_CARRY = $90

; A metasprite's flags. The two flips sit where they do in a sprite's attributes.
SHOWN        = %00000001
PALETTE_BITS = %00001100
RECOLORED    = %00010000
FLIP_X       = %01000000
FLIP_Y       = %10000000

; How a metasprite has changed. Any value but these two also means that it is drawn in full.
MOVED  = %00000001
REDRAW = %10000000

; A frame starts with a jump to the code that places its sprites. A program has the facts that follow
; only as far as it needs them. Then come the attributes and the tile of each sprite, the last first.
FRAME_SPRITES   = 3             ; how many
FRAME_DURATION  = 4
FRAME_NEXT_LOW  = 5
FRAME_NEXT_HIGH = 6             ; zero where an animation ends
FRAME_BOX       = 7             ; for X and then Y: size, offset, offset when flipped
FRAME_NUMBER    = 13
