; The part of drawing.s's `send` for the packets of areas.inc. A has the high byte of the address,
; which X points at, and Y has the count.

.include "areas.inc"

.if .defined(SIGNS) || .defined(BOX_AREAS)
SAVES_AREAS = 1
.endif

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
        .ifdef SAVES_AREAS
        beq :+
        .if .defined(SIGNS) && .defined(BOX_AREAS)
        cpy #BOX_PACKET
        bne * + 5
        jmp save_for_a_box
        .endif
        .ifdef SIGNS
        jmp save_for_a_sign
        .else
        jmp save_for_a_box
        .endif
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

.ifdef SAVES_AREAS
.macro save_row left, right
        take_address
        bit PPU_DATA
        lda PPU_DATA
        sta left,y
        lda PPU_DATA
        sta right,y
.endmacro

.macro check_byte copy, spoilt
        lda PPU_DATA
        cmp copy,y
        bne spoilt
.endmacro

.macro check_row left, right, spoilt
        take_address
        bit PPU_DATA
        check_byte left, spoilt
        check_byte right, spoilt
.endmacro

; The routine `entry` keeps a look in the five arrays, at the place that `saved` counts.
.macro save_look entry, packet, saved, under_0, under_1, under_2, under_3, under_4
        .local no_time, again, spoilt, check
        .import saved, under_0, under_1, under_2, under_3, under_4
        .ifdef SAMPLES
no_time:
        jmp put_off
        .endif
entry:  .ifdef SAMPLES
        lda spent
        clc
        adc #SAVE_SURCHARGE
        bcs no_time
        sta spent
        stx tail                ; for the moment, the place of the address
again:  lda ring,x
        .endif
        sta PPU_ADDRESS
        take_byte PPU_ADDRESS
        ldy saved
        bit PPU_DATA
        lda PPU_DATA
        sta under_4,y
        save_row under_0, under_1
        save_row under_2, under_3
        .ifdef SAMPLES
        ldx tail
        dex
        jmp check
spoilt: ldx tail
        jmp again
check:  take_address
        bit PPU_DATA
        check_byte under_4, spoilt
        check_row under_0, under_1, spoilt
        check_row under_2, under_3, spoilt
        .endif
        inc saved
        .repeat packet - 4
        inx
        .endrepeat
        next_packet
.endmacro

.ifdef SIGNS
save_look save_for_a_sign, SAVE_PACKET, nes_sign_saved, nes_under_0, nes_under_1, nes_under_2, nes_under_3, nes_under_4
.endif
.ifdef BOX_AREAS
save_look save_for_a_box, BOX_PACKET, nes_box_saved, nes_under_box_0, nes_under_box_1, nes_under_box_2, nes_under_box_3, nes_under_box_4
.endif
.endif
