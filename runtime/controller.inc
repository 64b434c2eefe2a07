; Reads a pad that has been strobed. A pad's bytes are at its number modulo 2.
.macro read_pad port, slot
        .local next
        lda #$80                ; this bit comes out after the eighth button goes in
        sta nes_scratch
next:   lda port
        lsr a
        ror nes_scratch
        bcc next
        lda nes_scratch
        eor nes_held + slot
        tax
        and nes_held + slot
        sta nes_released + slot
        txa
        and nes_scratch
        sta nes_pressed + slot
        lda nes_scratch
        sta nes_held + slot
.endmacro
