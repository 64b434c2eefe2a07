; In a ROM with worlds, the vblank is shared out as it goes, since scrolling may take nearly all of it.
; What finds too little left waits for the next one. nes_pascal/backend/budgets.py has the rest.
;
; The order is palettes, figures, drawing and animated tiles. A program can ask for palettes and for
; drawing in every frame, so in two frames of each eight they leave room for one that has had to wait.

.include "../boards/board.inc"

.ifndef TURN
TURN = 17                       ; cycles in a unit of time, which is what drawing takes for a tile

; Whose two frames they are.
FAVOURED      = %110
FOR_FIGURES   = 2
FOR_DRAWING   = 4
FOR_ANIMATION = 6

.ifdef WORLDS
.globalzp nes_vblank_left, nes_frames
.globalzp nes_palettes_leave, nes_drawing_leaves ; so many units, if there are as many
.endif

.define TURNS(cycles) ((cycles) + TURN - 1) / TURN

; Uses A.
.macro take_turn cycles, otherwise, to_leave
        .local take
        .ifdef WORLDS
        lda nes_vblank_left
        sec
        sbc #TURNS {cycles}
        bcc otherwise
        .ifnblank to_leave
        cmp to_leave
        bcs take
        lda nes_vblank_left
        cmp to_leave
        bcs otherwise
        sbc #TURNS {cycles} - 1
take:
        .endif
        sta nes_vblank_left
        .endif
.endmacro

; For a link of NMI_CLAIMS. Uses A.
.macro unless_favoured whom, otherwise
        lda nes_frames
        and #FAVOURED
        cmp #whom
        bne otherwise
.endmacro
.endif
