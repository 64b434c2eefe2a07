; A board with one latch, which takes the number of a bank.

.include "window.inc"

.segment "VECTORS"
reset:  lda #0
        sta numbers
        jmp nes_reset
        vectors reset, 16, reset

number_the_banks

.segment "RODATA"
; The ROM drives the bus too, so a number is written over itself.
numbers:
        .repeat BANKS + 1, bank
        .byte bank
        .endrepeat

.ifdef SWITCHES_BANKS
.segment "CODE"
nes_map:
        tya
        sta numbers,y
        rts

map_by_one_store numbers, 1
.endif
