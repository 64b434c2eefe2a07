; The part of drawing.s's `send` for the packets of areas.inc. A has the high byte of the address,
; which X points at, and Y has the count.

.include "areas.inc"

.macro take_byte register
        inx
        lda ring,x
        sta register
.endmacro

.macro take_address
        take_byte PPU_ADDRESS
        take_byte PPU_ADDRESS
.endmacro

; Leaves X at the bits to set. A read gives what the one before it fetched, and then steps on.
.macro change_attribute
        .ifdef SAMPLES
        jsr read_attribute
        .else
        sta PPU_ADDRESS
        inx
        ldy ring,x
        sty PPU_ADDRESS
        bit PPU_DATA
        dey
        sta PPU_ADDRESS
        sty PPU_ADDRESS
        lda PPU_DATA
        .endif
        inx
        and ring,x
        inx
        ora ring,x
        sta PPU_DATA
.endmacro

.macro next_packet
        inx
        cpx head
        beq :+
        jmp send_next
:       stx tail
        rts
.endmacro

send_area:
        .ifdef SAMPLES
        lda spent
        clc
        adc #READ_SURCHARGE
        bcs put_off
        sta spent
        .endif
        cpy #COLOR_PACKET
        bcc send_cell
        .ifdef SIGNS
        beq :+
        jmp save_area
        .endif
:       change_attribute
        inx
        next_packet

put_off:
        dex
        stx tail
        rts

; All of a cell goes out in one vblank, so its tiles never show in the wrong colours.
send_cell:
        lda spent
        adc #CELL_SURCHARGE
        bcs put_off
        sta spent
        lda ring,x
        change_attribute
        .repeat 2
        inx
        take_address
        take_byte PPU_DATA
        take_byte PPU_DATA
        .endrepeat
        next_packet

.ifdef SAMPLES
.macro point_again
        dex
        lda ring,x
        sta PPU_ADDRESS
        take_byte PPU_ADDRESS
.endmacro

; Gives the byte in A, and leaves the PPU at it and X at the low byte of its address. No two fetches
; are so close as to spoil both readings.
read_attribute:
        inx
:       point_again
        bit PPU_DATA
        ldy PPU_DATA
        point_again
        bit PPU_DATA
        cpy PPU_DATA
        bne :-
        point_again
        tya
        rts
.endif

.ifdef SIGNS
.import nes_sign_saved, nes_under_0, nes_under_1, nes_under_2, nes_under_3, nes_under_4

.macro save_row left, right
        take_address
        bit PPU_DATA
        lda PPU_DATA
        sta left,y
        lda PPU_DATA
        sta right,y
.endmacro

.macro check_byte copy
        lda PPU_DATA
        cmp copy,y
        bne spoilt
.endmacro

.macro check_row left, right
        take_address
        bit PPU_DATA
        check_byte left
        check_byte right
.endmacro

.ifdef SAMPLES
no_time:
        jmp put_off
.endif

save_area:
        .ifdef SAMPLES
        lda spent
        clc
        adc #SAVE_SURCHARGE
        bcs no_time
        sta spent
        stx tail                ; for the moment, the place of the address
save_again:
        lda ring,x
        .endif
        sta PPU_ADDRESS
        take_byte PPU_ADDRESS
        ldy nes_sign_saved
        bit PPU_DATA
        lda PPU_DATA
        sta nes_under_4,y
        save_row nes_under_0, nes_under_1
        save_row nes_under_2, nes_under_3
        .ifdef SAMPLES
        ldx tail
        dex
        jmp check
spoilt: ldx tail
        jmp save_again
check:  take_address
        bit PPU_DATA
        check_byte nes_under_4
        check_row nes_under_0, nes_under_1
        check_row nes_under_2, nes_under_3
        .endif
        inc nes_sign_saved
        .repeat SAVE_PACKET - 4
        inx
        .endrepeat
        next_packet
.endif
