; A pad's bytes are at its number modulo 2.

.include "../boards/board.inc"

; Reads a pad that has been strobed. X is a bit that comes out once enough buttons are in, which then
; fill the top of `place`.
.macro shift_in port, place
        .local next
        stx place
next:   .repeat 2
        lda port
        lsr a
        ror place
        .endrepeat
        bcc next
.endmacro

; A sample's fetch can fall on a read of the pad, which then skips a button. So a change counts only
; once three readings in a row agree. Two fetches are further apart than two readings last, and the
; third allows for an interrupt between them.
.macro confirm port, slot
        .local changed, again, settled
        lda nes_scratch
        cmp nes_held + slot
        beq settled
changed:
        ldy #2
again:  lda nes_scratch
        pha
        lda #1
        sta PAD_1
        lsr a
        sta PAD_1
        shift_in port, nes_scratch
        pla
        cmp nes_scratch
        bne changed
        dey
        bne again
settled:
.endmacro

; Leaves in Y the buttons that were held before.
.macro read_pad port, slot
        .if .defined(SAMPLES) || .defined(PADS_IN_NMI)
        shift_in port, nes_scratch
        .ifdef SAMPLES
        confirm port, slot
        .endif
        ldy nes_held + slot
        lda nes_scratch
        sta nes_held + slot
        .else
        ldy nes_held + slot
        shift_in port, nes_held + slot
        .endif
.endmacro

.macro note_pressed slot
        tya
        eor #$FF
        and nes_held + slot
        sta nes_pressed + slot
.endmacro

.macro note_released slot
        tya
        ora nes_held + slot
        eor nes_held + slot
        sta nes_released + slot
.endmacro
