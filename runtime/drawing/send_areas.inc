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
        sta PPU_ADDRESS
        inx
        ldy ring,x
        sty PPU_ADDRESS
        bit PPU_DATA
        dey
        sta PPU_ADDRESS
        sty PPU_ADDRESS
        lda PPU_DATA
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

save_area:
        sta PPU_ADDRESS
        take_byte PPU_ADDRESS
        ldy nes_sign_saved
        bit PPU_DATA
        lda PPU_DATA
        sta nes_under_4,y
        save_row nes_under_0, nes_under_1
        save_row nes_under_2, nes_under_3
        inc nes_sign_saved
        .repeat SAVE_PACKET - 4
        inx
        .endrepeat
        next_packet
.endif
