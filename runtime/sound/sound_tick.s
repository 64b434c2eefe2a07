; What music and sounds share: the APU's set-up, and one tick for each NMI, after its PPU work.
; An NMI that falls within a tick only counts itself, and the first one then ticks again.
;; zero_page = { owed = 1, nes_sound_pointer = 2 }
;; ram = { nes_apu_high = 3, nes_sound_page = 4 }

.include "../core/nes.inc"
.include "../boards/board.inc"
.include "sound.inc"
.export nes_sound_tick

NO_SWEEP = %00001000            ; if it pointed downwards, even an idle sweep would mute low notes

.segment "ZEROPAGE"
owed:              .res 1
nes_sound_pointer: .res 2

.segment "BSS"
nes_apu_high:   .res NOISE      ; as last written
nes_sound_page: .res CHANNELS   ; of the sound that has borrowed the channel, or 0

.segment "RESET_SOUND"
        lda #%1111
        sta APU_STATUS
        lda #NO_SWEEP
        sta APU_SWEEP
        sta APU_SWEEP + 4
        ldx #CHANNELS - 1
:       write_silence
        lda #0                  ; this loads the length counter, which then never runs down
        sta APU_HIGH,y
        dex
        bpl :-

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

.if .defined(FAR_SONGS) || .defined(FAR_SOUNDS)
BORROWED = $80

.segment "BSS"
lender: .res 1                  ; BORROWED and the bank that the NMI found, or 0

.segment "CODE"
; Maps bank Y until the end of the tick, so a tick that reads no bank switches none. It keeps X.
nes_sound_map:
        cpy nes_window_bank
        beq @done
        lda lender
        bmi :+
        nmi_push_window
        pla
        ora #BORROWED
        sta lender
:       jmp nes_map
@done:  rts

.segment "NMI_SOUND_TAIL"
        lda lender
        bpl returned
        eor #BORROWED
        pha
        lda #0
        sta lender
        nmi_pull_window
returned:
.endif

.segment "NMI_SOUND_TAIL"
        dec owed
        beq :+
        jmp again
:       pla
        tay
        pla
        tax
done:

.segment "RODATA"
nes_apu_offset:  .byte 0, 4, 8, 12
nes_apu_silence: .byte STEADY, STEADY, TRIANGLE_OFF, STEADY
