; What music and sounds share: the APU's set-up, and one tick for each NMI, after its PPU work.
; An NMI that falls within a tick only counts itself, and the first one then ticks again.
;; zero_page = { owed = 1, nes_sound_pointer = 2, nes_sound_flags = 1 }
;; ram = { nes_channel_owner = 16 }

.include "sound.inc"
.export nes_sound_tick

.segment "ZEROPAGE"
owed:              .res 1
nes_sound_pointer: .res 2
nes_sound_flags:   .res 1

.segment "BSS"
nes_channel_owner: .res NEXT_CHANNEL * CHANNELS ; sound_effects.s has the bytes in between

.segment "RESET_SOUND"
        lda #NO_SAMPLE
        sta APU_STATUS
        ldx #NOISE
:       jsr nes_free_channel
        lda #NO_SWEEP
        sta APU_SWEEP,x
        lda #0                  ; this loads the length counter, which then never runs down
        sta APU_HIGH,x
        previous_channel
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
        .if .defined(FAR_SONGS) || .defined(FAR_SOUNDS)
        nmi_push_window
        .endif
again:

.segment "NMI_SOUND_TAIL"
        dec owed
        beq :+
        jmp again
:       .if .defined(FAR_SONGS) || .defined(FAR_SOUNDS)
        nmi_pull_window
        .endif
        pla
        tay
        pla
        tax
done:

.segment "CODE"
; Silences channel X, and offers it to the music.
nes_free_channel:
        lda #NOBODY
        sta nes_channel_owner,x
        raise_flags FREED
        .ifdef SAMPLES
        cpx #DPCM
        bne :+
        lda #NO_SAMPLE
        sta APU_STATUS
        rts
:       .endif
        lda nes_apu_silence,x
        sta APU_VOLUME,x
        .ifdef SWEEPS
        lda #NO_SWEEP
        sta APU_SWEEP,x
        .endif
        rts

nes_sound_fetch:
        fetch
        rts

.ifdef SAMPLES
ONLY_STOP = $80                 ; in place of a rate; above it, the last sample goes on

; Fetches and plays a hit: a level unless it is negative, a rate, and then an address and a length.
nes_play_hit:
        jsr nes_sound_fetch
        cmp #$80
        bcs :+
        sta DMC_LEVEL
:       jsr nes_sound_fetch
        cmp #ONLY_STOP + 1
        bcs @done
        pha
        lda #NO_SAMPLE
        sta APU_STATUS
        pla
        bmi @done
        sta DMC_CONTROL
        jsr nes_sound_fetch
        sta DMC_ADDRESS
        jsr nes_sound_fetch
        sta DMC_LENGTH
        lda #WITH_SAMPLE
        sta APU_STATUS
@done:  rts
.endif

.segment "RODATA"
; Every value for APU_VOLUME has these bits. They turn off the envelope and the length counter.
nes_apu_silence:
        .dword %00110000, %00110000, %10000000
        .byte %00110000
