; A pad's bytes are at its number modulo 2.

; Reads a pad that has been strobed. X is a bit that comes out once enough buttons are in, which then
; fill the top of the byte. Leaves in Y the buttons that were held before.
.macro read_pad port, slot
        .local next
        stx nes_scratch
next:   .repeat 2
        lda port
        lsr a
        ror nes_scratch
        .endrepeat
        bcc next
        ldy nes_held + slot
        lda nes_scratch
        sta nes_held + slot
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
