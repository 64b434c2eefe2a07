; In a ROM with worlds, the vblank is shared out as it goes, since scrolling may take nearly all of it.
; What finds too little left waits for the next one. nes_pascal/backend/budgets.py has the rest.

.include "../boards/board.inc"

.ifndef TURN
TURN = 17                       ; cycles in a unit of time, which is what drawing takes for a tile

.ifdef WORLDS
.globalzp nes_vblank_left
.endif

; Uses A.
.macro take_turn cycles, otherwise
        .ifdef WORLDS
        lda nes_vblank_left
        sec
        sbc #(cycles + TURN - 1) / TURN
        bcc otherwise
        sta nes_vblank_left
        .endif
.endmacro
.endif
