; What the files of the sound driver share. They keep a channel in X, as the offset of its registers,
; so each channel's variables are four bytes apart.
;
; The packer has the driver assembled with these, if the ROM needs them:
;
;   SAMPLES      a song or a sound uses the fifth channel
;   SWEEPS       or a pulse's sweep unit
;   VIBRATO      a song has a vibrato that runs on from note to note
;   PADDED_ROWS  or rows that last no whole number of frames
;   CUES         or cues
;   AT_50_HERTZ  the console may be PAL or Dendy
;   ANY_REGION   and the ROM has to ask which

.include "../core/nes.inc"
.include "../core/region.inc"
.include "../boards/board.inc"

APU_VOLUME  = $4000
APU_SWEEP   = $4001
APU_LOW     = $4002
APU_HIGH    = $4003
DMC_LEVEL   = $4011
DMC_ADDRESS = $4012
DMC_LENGTH  = $4013

NEXT_CHANNEL = 4
TRIANGLE     = 8
NOISE        = 12
DPCM         = 16
.ifdef SAMPLES
CHANNELS = 5
.else
CHANNELS = 4
.endif
LAST_CHANNEL = NEXT_CHANNEL * (CHANNELS - 1)

NO_SWEEP    = %00001000         ; if it pointed downwards, even an idle sweep would mute low notes
NO_SAMPLE   = %00001111         ; in APU_STATUS
WITH_SAMPLE = %00011111

; Who has a channel. From $80 up it is a sound, and this is the page of its next step.
.global nes_channel_owner
MUSIC  = 0
NOBODY = 1                      ; it is silent, and the music may take it
ENDING = 2                      ; a sound is in its last frame

.globalzp nes_sound_flags
BUSY      = %00000011           ; the main thread counts here: 1 holds up sounds, and 2 samples too
NO_HITS   = %00000010
HIT_DUE   = %00000100
STARTED   = %00001000           ; the next tick is the first of a note
OPENING   = %00010000           ; the song's first notes have yet to be set up
FREED     = %01000000           ; some channel is NOBODY's
UNREAD    = %10000000           ; some track has not read its next event

; Between uses the pointer's low byte is zero, so that Y can be the low byte of an address.
.globalzp nes_sound_pointer
pointer = nes_sound_pointer
page    = nes_sound_pointer + 1

.global nes_apu_silence, nes_free_channel, nes_sound_fetch, nes_play_hit

; Reads the byte at `page` and Y, and steps past it. The flags do not describe it.
.macro fetch
        lda (pointer),y
        iny
        bne :+
        inc page
:
.endmacro

.macro raise_flags bits
        lda nes_sound_flags
        ora #bits
        sta nes_sound_flags
.endmacro

.macro lower_flags bits
        lda nes_sound_flags
        and #<~(bits)
        sta nes_sound_flags
.endmacro

.macro previous_channel
        .repeat NEXT_CHANNEL
        dex
        .endrepeat
.endmacro

; Counts a frame off for one channel, which costs 9 cycles unless its time is up.
.macro when_due counters, channel, routine
        .local later
        dec counters + channel
        bne later
        ldx #channel
        jsr routine
later:
.endmacro

; Writes A, and has the sweep unit take it up at once, as the trackers do.
.macro write_sweep
        sta APU_SWEEP,x
        lda #%11000000
        sta APU_FRAME
        lda #%01000000
        sta APU_FRAME
.endmacro
