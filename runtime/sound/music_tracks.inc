; Reads tracks, as assets/pack/sound/tracks.py writes them. X is the channel throughout.
;
; A track is a list of events. An event is a byte below $80, such as a note, after any that change the
; length or the shape of those to come. A shape is the addresses of a note's two envelopes.

.import nes_shapes_low, nes_shapes_high

WAIT         = $7D              ; the envelopes go on
REST         = $7E
END          = $7F
SHORT_SHAPE  = $80              ; these two hold their operand
SHORT_LENGTH = $C0
LENGTH       = $FC
SHAPE        = $FD
ECHO         = $FE              ; so many events from an address, and then back
JUMP         = $FF

NOT_READ = $FF                  ; in `event`

; Leaves the event in A.
read_event:
        lda track_high,x
        sta page
        ldy track_low,x
@next:  fetch
        cmp #SHORT_SHAPE
        bcs @setting
        sta event,x
        lda echoed,x
        beq @keep
        dec echoed,x
        bne @keep
        ldy back_low,x
        lda back_high,x
        bne :+
@keep:  lda page
:       sta track_high,x
        tya
        sta track_low,x
        lda event,x
        rts

@setting:
        cmp #SHORT_LENGTH
        bcc @short_shape
        cmp #LENGTH
        bcs @long
        sbc #SHORT_LENGTH - 2   ; the carry is clear
@length:
        sta length,x
        jmp @next

@short_shape:
        asl a
        asl a
        sta shape_low,x
        tya
        pha
        ldy nes_song
        lda shape_low,x
        adc nes_shapes_low - 1,y
        sta shape_low,x
        lda nes_shapes_high - 1,y
        adc #0
        sta shape_high,x
        pla
        tay
        jmp @next

@long:  bne :+
        jsr nes_sound_fetch
        jmp @length
:       cmp #ECHO
        bcs :+
        jsr nes_sound_fetch
        sta shape_low,x
        jsr nes_sound_fetch
        sta shape_high,x
        jmp @next
:       bne @jump
        jsr nes_sound_fetch
        sta echoed,x
        tya
        clc
        adc #2
        sta back_low,x
        lda page
        adc #0
        sta back_high,x
@jump:  jsr nes_sound_fetch
        pha
        lda (pointer),y
        sta page
        pla
        tay
        jmp @next

; Leaves the track's event in Y, and waits out its length.
.macro take_event
        lda event,x
        bpl :+
        jsr read_event
:       tay
        lda length,x
        sta track_wait,x
.endmacro

start_event:
        take_event
        cpy #END
        beq @end
        lda #NOT_READ
        sta event,x
        raise_flags UNREAD | STARTED
        cpy #WAIT
        beq @done
        bcs @rest
        tya
        sta note,x
        lda shape_low,x
        sta pointer
        lda shape_high,x
        sta page
        ldy #3
        lda (pointer),y
        sta pitch_high,x
        dey
        lda (pointer),y
        sta pitch_low,x
        dey
        lda (pointer),y
        sta tone_high,x
        dey
        lda (pointer),y
        sta tone_low,x
        tya
        sta pointer
        sta offset_low,x
        sta offset_high,x
        lda #1
        sta tone_wait,x
        sta pitch_wait,x
@done:  rts
@end:   lda #0
        sta nes_song
        rts
@rest:  lda #<(silent_tone - 1)
        sta tone_low,x
        lda #>(silent_tone - 1)
        sta tone_high,x
        lda #1
        sta tone_wait,x
        lsr a
        sta pitch_high,x
        rts

; Of song X.
open_tracks:
        lda nes_song_high - 1,x
        sta page
        ldy nes_song_low - 1,x
        .ifdef PADDED_ROWS
        jsr nes_sound_fetch
        sta pad_low
        jsr nes_sound_fetch
        sta pad_high
        lda #1
        sta pad_wait
        .endif
        ldx #LAST_CHANNEL
@track: jsr nes_sound_fetch
        sta track_low,x
        jsr nes_sound_fetch
        sta track_high,x
        lda #1
        sta track_wait,x
        lsr a
        sta echoed,x
        previous_channel
        bpl @track
        .ifdef SAMPLES
        lda #NOT_READ
        sta event + DPCM
        .endif
        ldx #NOISE
@first: jsr read_event
        previous_channel
        bpl @first
        rts

.ifdef SAMPLES
; On the fifth channel, an event is the number of a hit. It too is played in the next tick.
start_hit:
        take_event
        raise_flags HIT_DUE
        rts

play_hit:
        .import nes_hits_low, nes_hits_high
        lda nes_sound_flags
        eor #HIT_DUE
        ora #UNREAD
        sta nes_sound_flags
        ldy event + DPCM
        ldx #NOT_READ
        stx event + DPCM
        and #NO_HITS
        bne @done
        cpy #WAIT
        bcs @done
        ldx owner + DPCM
        cpx #ENDING
        bcs @done
        .ifdef MUSIC_FADES
        ldx nes_music_quiet
        cpx #TOO_QUIET
        bcs @done
        .endif
        sta owner + DPCM
        ldx nes_song
        tya
        asl a
        asl a
        tay
        lda nes_hits_high - 1,x
        adc #0
        sta page
        tya
        adc nes_hits_low - 1,x
        tay
        bcc :+
        inc page
:       jmp nes_play_hit
@done:  rts
.endif

.ifdef PADDED_ROWS
; A pad is a tick in which the tracks wait, so that a row lasts one more. Each byte is twice the
; ticks until the next, plus one if this tick is a pad, which sets the carry. Zero is a jump.
read_pad:
        lda pad_high
        ldy pad_low
@turn:  sta page
        fetch
        lsr a
        bne :+
        jsr nes_sound_fetch
        tax
        lda (pointer),y
        pha
        txa
        tay
        pla
        bne @turn
:       sta pad_wait
        sty pad_low
        lda page
        sta pad_high
        rts
.endif
