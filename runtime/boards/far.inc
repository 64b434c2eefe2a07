; What a program that is spread over banks refers to. See nes_pascal/banking/crossings.py.

.include "board.inc"

.ifdef SWITCHES_BANKS
.global nes_far_call, nes_far_target, nes_far_a, nes_far_x, nes_far_y
.globalzp nes_scratch
.repeat BANKS, bank
; `nes_to_<bank>` maps that bank. It keeps the registers, C and V, and sets N and Z from A.
; On some boards it is enough to store the bank's number in `nes_port_<bank>`.
.global .ident(.sprintf("nes_to_%d", bank)), .ident(.sprintf("nes_port_%d", bank))
.endrepeat
.endif

; Turns the number of a page of a split table, in X, into its address, and maps its bank.
; Restores X and Y.
.macro find_page high, banks, moves
        lda moves,x
        clc
        adc high
        sta high
        ldy banks,x
        jsr nes_map
        ldx nes_far_x
        ldy nes_far_y
.endmacro

; In place of `lda (pointer),y`.
.macro read_page pointer, banks, moves
        php
        stx nes_far_x
        sty nes_far_y
        tya
        clc
        adc pointer
        lda pointer + 1
        pha
        adc #0
        tax
        find_page pointer + 1, banks, moves
        lda (pointer),y
        sta nes_far_a
        pla
        sta pointer + 1
        plp
        lda nes_far_a
        rts
.endmacro

; Before a routine of the runtime that reads from the address in `nes_scratch`.
.macro view_page banks, moves
        pha
        stx nes_far_x
        sty nes_far_y
        ldx nes_scratch + 1
        find_page nes_scratch + 1, banks, moves
        pla
        rts
.endmacro
