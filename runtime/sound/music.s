; Plays songs. The build has already played each one, with all its effects, and has stored what was
; heard as notes and envelopes; see assets/pack/sound/. This file takes the program's requests and
; keeps time. A request is one byte, which the NMI takes, so the main thread never touches a song.
;
; The work for a note is spread over three ticks. Its event is read in any tick before it is needed,
; its envelopes are set up at the end of the tick before it, and they take their first step in its own.
; So a song is first heard two frames after it is taken.
;; needs = ["sound_tick"]
;; zero_page = { nes_song_wanted = 1, nes_song = 1, nes_music_paused = 1 }
;; carried = ["nes_music_paused"]
;; ram = { tracks = 32, channels = 60 }
;; routines.nes_play_music = { takes = "x", clobbers = "a x" }
;; routines.nes_stop_music = { clobbers = "a x" }
;; routines.nes_pause_music = { clobbers = "a" }
;; routines.nes_resume_music = { clobbers = "a" }
;; routines.nes_music_playing = { returns = "a", clobbers = "a" }

.include "sound.inc"
.export nes_play_music, nes_stop_music, nes_pause_music, nes_resume_music, nes_music_playing
.export nes_music_fade_goal := fade_goal, nes_music_fade_pace := fade_pace
.export nes_music_begin := begin, nes_music_tick := tick, nes_music_heard_cue := cue
.exportzp nes_music_paused, nes_song, nes_song_wanted
.import nes_song_low, nes_song_high
.importzp nes_songs

NO_SONG = $FF

.segment "ZEROPAGE"
nes_song_wanted:  .res 1        ; a song from 1, NO_SONG, or 0 if there is no request
nes_song:         .res 1        ; the one that is playing, or 0
nes_music_paused: .res 1

; Reserves four variables for each of so many channels.
.macro interleave count, first, second, third, fourth
first:  .res NEXT_CHANNEL * count
second = first + 1
.ifnblank third
third  = first + 2
fourth = first + 3
.endif
.endmacro

.segment "BSS"
interleave CHANNELS, track_wait, event, track_low, track_high
interleave CHANNELS, length, echoed, back_low, back_high
interleave 4, shape_low, shape_high, note, written_high
interleave 4, tone_wait, tone_low, tone_high, offset_low
interleave 4, pitch_wait, pitch_low, pitch_high, offset_high
interleave 3, vibrato_low, vibrato_high

; These fill the gaps.
pad_wait  = vibrato_low + 2
pad_low   = vibrato_low + 3
pad_high  = vibrato_low + 6
behind    = vibrato_low + 7     ; in fifths of a tick
fade_goal = vibrato_low + 10
fade_pace = vibrato_low + 11
cue       = written_high + NOISE

owner = nes_channel_owner

.segment "NMI_SOUND_MUSIC"
        jsr frame

.segment "CODE"
nes_play_music:
        dex
        cpx #nes_songs
        inx
        bcs return
        .ifdef MUSIC_FADES
        .importzp nes_music_quiet
        .import nes_music_fade_wait
        stx nes_song_wanted
        lda #0
        sta fade_goal
        sta nes_music_quiet
        beq nes_resume_music
        .else
        bcc request
        .endif

nes_stop_music:
        ldx #NO_SONG
request:
        stx nes_song_wanted
nes_resume_music:
        lda #0
set_paused:
        sta nes_music_paused
return: rts

nes_pause_music:
        lda #1
        bne set_paused

nes_music_playing:
        lda nes_song_wanted     ; first, since the NMI moves the answer from here to `nes_song`
        bne @asked
        lda nes_song
        bne @yes
        rts
@asked: eor #NO_SONG
        beq return
@yes:   lda #1
        rts

.macro map_song
        .ifdef FAR_SONGS
        .import nes_song_bank
        ldy nes_song_bank - 1,x
        jsr nes_map
        .endif
.endmacro

; A song's record has the address of its pads with PADDED_ROWS, and then of each track from the last.
begin:  lda #0
        sta nes_song_wanted
        sta nes_song
        .ifdef CUES
        sta cue
        .endif
        cpx #NO_SONG
        beq hush
        stx nes_song
        .ifdef VIBRATO
        .repeat 3, number
        sta vibrato_high + NEXT_CHANNEL * number
        .endrepeat
        .endif
        .ifdef SAMPLES
        bit owner + DPCM
        bmi :+
        sta DMC_LEVEL           ; a high level would make the triangle and the noise quieter
:       .endif
        lda nes_sound_flags
        and #<~HIT_DUE
        ora #OPENING
        sta nes_sound_flags
        .ifdef AT_50_HERTZ
        lda #FIRST_BEHIND
        sta behind
        .endif
        map_song
        jsr open_tracks

hush:   ldx #LAST_CHANNEL
@next:  lda owner,x
        bne :+
        jsr nes_free_channel
:       previous_channel
        bpl @next
        rts

frame:  .ifdef MUSIC_FADES
        lda nes_music_fade_wait
        beq :+
        dec nes_music_fade_wait
        bne :+
        jsr fade
:       .endif
        ldx nes_song_wanted
        bne begin
        lda nes_music_paused
        .ifdef JINGLES
        .import nes_jingle
        ora nes_jingle
        .endif
        bne hush
        ldx nes_song
        beq hush
        map_song
        lda nes_sound_flags
        and #OPENING
        beq :+
        eor nes_sound_flags
        sta nes_sound_flags
        jmp step_tracks
:
        .ifdef AT_50_HERTZ
        .include "music_catch_up.inc"
        .endif

tick:   .repeat 4, number
        when_due tone_wait, NEXT_CHANNEL * number, step_tone
        when_due pitch_wait, NEXT_CHANNEL * number, step_pitch
        .endrepeat
        lda nes_sound_flags
        cmp #FREED              ; or UNREAD
        bcc :+
        jsr do_a_chore
:
        .ifdef VIBRATO
        .repeat 3, number
        lda vibrato_high + NEXT_CHANNEL * number
        beq :+
        ldx #NEXT_CHANNEL * number
        jsr step_vibrato
:       .endrepeat
        .endif

        .ifdef SAMPLES
        lda nes_sound_flags
        and #HIT_DUE
        beq :+
        jsr play_hit
:       .endif

step_tracks:
        .ifdef PADDED_ROWS
        dec pad_wait
        bne :+
        jsr read_pad
        bcc :+
        rts
:       .endif
        .repeat 4, number
        when_due track_wait, NEXT_CHANNEL * number, start_event
        .endrepeat
        .ifdef SAMPLES
        when_due track_wait, DPCM, start_hit
        .endif
        rts

; The channels that a sound or a pause has left silent.
take_back:
        lower_flags FREED
        ldx #NOISE
@next:  lda owner,x
        cmp #NOBODY
        .ifdef MUSIC_FADES
        bcs :+
        jsr rewrite_tone
        jmp @skip
:       .endif
        bne @skip
        dec owner,x
        jsr rewrite_tone
        cpx #NOISE
        beq :+
        lda #$FF
        sta written_high,x
:       jsr tune
@skip:  previous_channel
        bpl @next
        rts

; One in each tick, and reading ahead is the one that can wait.
do_a_chore:
        asl a
        bmi take_back
        .repeat CHANNELS, number
        ldx #NEXT_CHANNEL * number
        lda event + NEXT_CHANNEL * number
        bmi read_event
        .endrepeat
        lower_flags UNREAD
        rts

.include "music_tracks.inc"
.include "music_envelopes.inc"

.ifdef MUSIC_FADES
; A step towards the goal.
fade:   raise_flags FREED       ; which has the volumes written again
        lda nes_music_quiet
        cmp fade_goal
        beq @done
        inc nes_music_quiet
        bcc :+
        dec nes_music_quiet
        dec nes_music_quiet
:       lda fade_pace
        sta nes_music_fade_wait
@done:  .ifdef SAMPLES
        lda nes_music_quiet
        cmp #TOO_QUIET
        bcc :+
        ldx #DPCM
        lda owner,x
        bne :+
        jmp nes_free_channel
:       .endif
        rts
.endif
