; Plays sounds. A sound has a voice for each channel that it uses, and a voice is a list of steps.
; A step's first byte is eight times its frames, plus a bit for each of the volume, low and high
; registers whose value follows. Zero ends the list. Voices are numbered from 1.

.include "sound.inc"
.import nes_sound_voice, nes_voice_channel, nes_voice_priority, nes_voice_low, nes_voice_high
.importzp nes_sounds

pointer = nes_sound_pointer

; Starts voice Y from these tables, and does not come back.
.macro start_from low, high
        lda low - 1,y
        sta place,x
        lda high - 1,y
        sta nes_sound_page,x
        bne take_step
.endmacro

.segment "ZEROPAGE"
posting: .res 1                 ; the NMI waits, so that a sound's voices start together
step:    .res 1

.segment "BSS"
wanted:   .res CHANNELS
priority: .res CHANNELS
place:    .res CHANNELS         ; with `nes_sound_page`, the address of the next step
frames:   .res CHANNELS
.ifdef FAR_SOUNDS
.import nes_voice_bank
bank:     .res CHANNELS
.endif

.segment "NMI_SOUND_EFFECTS"
        ldx #CHANNELS - 1
channel:
        lda nes_sound_page,x
        beq :+
        dec frames,x
        bne :+
        jsr take_step           ; first, so that a sound which has just ended blocks none
:       ldy wanted,x
        beq :+
        jsr start
:       dex
        bpl channel

.segment "CODE"
; A sound's voices run from the last of the sound before it, exclusive, to its own last.
play:   dex
        cpx #nes_sounds
        bcs @done
        lda nes_sound_voice + 1,x
        sta posting
        lda nes_sound_voice,x
        tay
@voice: iny
        ldx nes_voice_channel - 1,y
        lda wanted,x
        beq @post
        tax
        lda nes_voice_priority - 1,y
        cmp nes_voice_priority - 1,x
        bcc @next
        ldx nes_voice_channel - 1,y
@post:  tya
        sta wanted,x
@next:  cpy posting
        bne @voice
        lda #0
        sta posting
@done:  rts

start:  lda posting
        bne @done
        sta wanted,x
        lda nes_sound_page,x
        beq @take
        lda nes_voice_priority - 1,y
        cmp priority,x
        bcc @done
@take:  lda nes_voice_priority - 1,y
        sta priority,x
        .ifdef FAR_SOUNDS
        lda nes_voice_bank - 1,y
        sta bank,x
        .endif
        start_voice
@done:  rts

take_step:
        .ifdef FAR_SOUNDS
        ldy bank,x
        jsr nes_sound_map
        .endif
        jsr fetch
        sta step
        lsr
        lsr
        lsr
        beq @end
        sta frames,x
        lsr step
        bcc :+
        jsr fetch
        sta APU_VOLUME,y
:       lsr step
        bcc :+
        jsr fetch
        sta APU_LOW,y
:       lsr step
        bcc :+
        jsr fetch
        write_high              ; this ends with the label for the branch above
        rts
@end:   sta nes_sound_page,x
        write_silence
        rts

; Also leaves the offset of the channel's registers in Y.
fetch:  lda place,x
        sta pointer
        lda nes_sound_page,x
        sta pointer + 1
        inc place,x
        bne :+
        inc nes_sound_page,x
:       ldy #0
        lda (pointer),y
        ldy nes_apu_offset,x
        rts
