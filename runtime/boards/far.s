; Calls a routine in any bank, slowly but from a short stub, and lets the vblank callback switch banks.

.include "far.inc"

.segment "BSS"
temporaries:                    ; none is needed across a call
nes_far_target: .res 2
nes_far_a:      .res 1
nes_far_x:      .res 1
nes_far_y:      .res 1
TEMPORARIES = * - temporaries

.segment "CODE"
; A is the bank. One before the routine's address is in `nes_far_target` and on the stack, above the
; caller's A. The registers and the carry go in, and come back with all the flags.
nes_far_call:
        sty nes_far_y
        tay
        pla
        sta nes_far_target + 1
        pla
        sta nes_far_a
        push_window
        jsr nes_map
        jsr enter
        sta nes_far_a
        sty nes_far_y
        php
        pla
        sta nes_far_x
        pull_window
        ldy nes_far_y
        lda nes_far_x
        pha
        lda nes_far_a
        plp
        rts

enter:  lda nes_far_target + 1
        pha
        lda nes_far_target
        pha
        ldy nes_far_y
        lda nes_far_a
        rts

.ifdef FAR_CALLBACK
.import nes_far_callback
.export nes_vblank_callback

nes_vblank_callback:
        nmi_push_window
        .repeat TEMPORARIES, number
        lda temporaries + number
        pha
        .endrepeat
        jsr nes_far_callback
        .repeat TEMPORARIES, number
        pla
        sta temporaries + TEMPORARIES - 1 - number
        .endrepeat
        nmi_pull_window
        rts
.endif
