; Plays sounds. A sound has a voice for each channel that it uses, and a voice is a list of steps, as
; assets/pack/sound/voices.py writes them. A step's first byte is eight times its frames, plus a bit
; for each of the volume, low and high registers whose value follows. No frames mark the last step,
; which lasts one. On the fifth channel, the first bit announces a hit.
;; needs = ["sound_tick"]
;; routines.nes_play_sound = { takes = "x" }

.include "sound.inc"
.export nes_play_sound, nes_start_voices
.import nes_sound_voice, nes_voice_channel, nes_voice_priority, nes_voice_low, nes_voice_high
.importzp nes_sounds

SETS_SWEEP = $FF                ; this and a value may come before a step

owner  = nes_channel_owner
place  = nes_channel_owner + 1  ; in the owner's page
frames = nes_channel_owner + 2
voice  = nes_channel_owner + 3

.segment "NMI_SOUND_EFFECTS"
        lda nes_sound_flags
        and #BUSY
        bne held
        .repeat CHANNELS, number
        when_due frames, NEXT_CHANNEL * number, take_step
        .endrepeat
held:

.macro start_from low, high
        lda low,y
        sta place,x
        lda high,y
.endmacro

.segment "CODE"
nes_play_sound:
        .ifdef JINGLES
        .import nes_jingle
        lda nes_jingle
        bne return
        .endif
        dex
        cpx #nes_sounds
        bcs return
        inc nes_sound_flags     ; the NMI waits, so that the voices start together

; Of sound X, counted from 0. The lowest bit of a voice's channel marks the last.
nes_start_voices:
        ldy nes_sound_voice,x
@voice: lda nes_voice_channel,y
        and #<~1
        tax
        lda owner,x
        bpl @take
        txa
        pha
        lda voice,x
        tax
        lda nes_voice_priority,y
        cmp nes_voice_priority,x
        pla
        tax
        bcc @next
@take:  tya
        sta voice,x
        lda #1
        sta frames,x
        .ifdef ANY_REGION
        .import nes_pal_voice_low, nes_pal_voice_high, nes_dendy_voice_low, nes_dendy_voice_high
        bit nes_region
        bvc :+
        start_from nes_pal_voice_low, nes_pal_voice_high
        bne @own
:       bpl :+
        start_from nes_dendy_voice_low, nes_dendy_voice_high
        bne @own
:       .endif
        start_from nes_voice_low, nes_voice_high
@own:   sta owner,x
        .ifdef SWEEPS
        cpx #TRIANGLE
        bcs @next
        lda #NO_SWEEP
        sta APU_SWEEP,x
        .endif
@next:  lda nes_voice_channel,y
        iny
        lsr a
        bcc @voice
        dec nes_sound_flags
return: rts

no_step:
        cmp #ENDING
        bne return
        jmp nes_free_channel

take_step:
        lda owner,x
        bpl no_step
        sta page
        .ifdef FAR_SOUNDS
        .import nes_voice_bank
        ldy voice,x
        lda nes_voice_bank,y
        tay
        jsr nes_map
        .endif
        ldy place,x
@step:  fetch
        .ifdef SWEEPS
        cmp #SETS_SWEEP
        bne :+
        jsr nes_sound_fetch
        write_sweep
        bne @step
:       .endif
        lsr a
        sta frames,x
        bcc @low
        .ifdef SAMPLES
        cpx #DPCM
        bne :+
        jsr nes_play_hit
        jmp @low
:       .endif
        fetch
        sta APU_VOLUME,x
@low:   lsr frames,x
        bcc @high
        fetch
        sta APU_LOW,x
@high:  lda frames,x
        lsr a
        sta frames,x
        bcc :+
        jsr nes_sound_fetch
        sta APU_HIGH,x
        lda frames,x
:       beq @last
        tya
        sta place,x
        lda page
        sta owner,x
        rts
@last:  inc frames,x
        lda #ENDING
        sta owner,x
        rts
