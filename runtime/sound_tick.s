; What music and sounds share: the APU's set-up, and one tick for each NMI, after its PPU work.
; An NMI that falls within a tick only counts itself, and the first one then ticks again.
;; zero_page = { owed = 1 }

.include "nes.inc"
.include "sound.inc"
.export nes_sound_tick

.segment "ZEROPAGE"
owed:   .res 1

.segment "RESET_SOUND"
        lda #%1111
        sta APU_STATUS

.segment "NMI_SOUND_HEAD"
nes_sound_tick:
        lda owed
        inc owed
        cmp #0
        beq first
        jmp done
first:  txa
        pha
        tya
        pha
again:

.segment "NMI_SOUND_TAIL"
        dec owed
        beq :+
        jmp again
:       pla
        tay
        pla
        tax
done:
