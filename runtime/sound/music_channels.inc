; One frame of one channel, X: its effects, then its macros, then its registers.
;
; A macro is a run of signed values. After TURN comes the address to go on from, high byte first;
; a high byte of 0 ends it. The noise channel's period is its note, and wraps instead of stopping.

.export nes_plain_period
.import nes_period_of, nes_period_low, nes_period_high, nes_vibrato

TURN = $80
VOLUME_MACRO   = 0 * CHANNELS
ARPEGGIO_MACRO = 1 * CHANNELS
PITCH_MACRO    = 2 * CHANNELS
HI_PITCH_MACRO = 3 * CHANNELS
DUTY_MACRO     = 4 * CHANNELS
FIXED = 1                       ; an arpeggio's way: 0 is from the note, and 2 moves the note

; Leaves the macro's next value in A, or goes to `none`.
.macro take_value kind, none
        lda macro_high + kind,x
        beq none
        lda #kind
        jsr next_value
        bcs none
.endmacro

play_channel:
        lda delay,x
        ora cut,x
        ora fade,x
        ora vibrato,x
        beq @gate
        lda delay,x
        beq :+
        dec delay,x
        bne :+
        map_song_for_cells
        jsr read_cell
:       lda cut,x
        beq :+
        dec cut,x
        bne :+
        lda #0
        sta gate,x
:       lda fade,x
        beq :+
        jsr fade_volume
:       lda vibrato,x
        beq @gate
        and #$0F
        clc
        adc phase,x
        sta phase,x
@gate:  lda gate,x
        bne :+
        jmp silence_channel
:       lda macro_high + VOLUME_MACRO,x
        beq @bend
        jsr value_at
        bcs @bend
        sta level,x
@bend:  lda bend,x
        ora macro_high + ARPEGGIO_MACRO,x
        ora macro_high + PITCH_MACRO,x
        ora macro_high + HI_PITCH_MACRO,x
        beq @duty
        lda bend,x
        beq :+
        jsr bend_pitch
:       take_value ARPEGGIO_MACRO, @pitch
        jsr arpeggio
@pitch: take_value PITCH_MACRO, @hi_pitch
        jsr add_signed
@hi_pitch:
        take_value HI_PITCH_MACRO, @duty
        jsr add_sixteens
@duty:  take_value DUTY_MACRO, @write
        sta duty,x
@write: lda nes_sound_page,x
        bne @done
        lda detune,x
        ora vibrato,x
        beq write
        lda period_low,x        ; these two change what is heard, but not the period that is kept
        pha
        lda period_high,x
        pha
        jsr add_wobble
        jsr write
        pla
        sta period_high,x
        pla
        sta period_low,x
@done:  rts

silence_channel:
        lda nes_sound_page,x
        bne :+
        write_silence
:       rts

write:  lda volume,x
        beq silence_channel
        asl
        and #$F0
        ora level,x
        tay
        lda loudness,y
        beq silence_channel
        cpx #TRIANGLE
        bcc @pulse
        bne @noise
        lda #TRIANGLE_ON
        bne @tone
@pulse: ldy duty,x
        ora pulse_bits,y
@tone:  ldy nes_apu_offset,x
        sta APU_VOLUME,y
        lda period_low,x
        sta APU_LOW,y
        lda period_high,x
        write_high
        rts
@noise: ora #STEADY
        sta APU_VOLUME + 4 * NOISE
        ldy duty + NOISE
        lda period_low + NOISE
        and #$0F
        eor noise_bits,y
        sta APU_LOW + 4 * NOISE
        rts

; A is the kind of macro. Sets the carry if it has ended.
next_value:
        ora channel
        tax
        lda macro_high,x
value_at:
        sta pointer + 1
        lda macro_low,x
        sta pointer
        ldy #0
        lda (pointer),y
        cmp #TURN
        beq @turn
        inc macro_low,x
        bne :+
        inc macro_high,x
:       ldx channel
        clc
        rts
@turn:  ldy #2
        lda (pointer),y
        sta macro_low,x
        dey
        lda (pointer),y
        sta macro_high,x
        bne value_at
        ldx channel
        rts

fade_volume:
        and #$0F
        sta value
        lda volume,x
        sec
        sbc value
        bcs :+
        lda #0
:       sta value
        lda fade,x
        lsr
        lsr
        lsr
        lsr
        clc
        adc value
        bpl :+
        lda #FULL_VOLUME
:       sta volume,x
        rts

arpeggio:
        ldy arpeggio_way,x
        beq tune_shifted
        cpy #FIXED
        beq @fixed
        jsr shifted
        sta note,x
        jmp tune
@fixed: tay
        bpl tune
        lda note,x              ; a fixed arpeggio ends on -1, which is the note that was played
        jmp tune

chord:  lda #0
        ldy chord_step,x
        inc chord_step,x
        dey
        bmi tune_shifted
        bne @third
        lda rate,x
        and #$0F
        bne :+
        sta chord_step,x
:       lda rate,x
        lsr
        lsr
        lsr
        lsr
        bpl tune_shifted
@third: sta chord_step,x
        lda rate,x
        and #$0F
tune_shifted:
        jsr shifted
tune:   jsr nes_period_of
        sta period_low,x
        tya
        sta period_high,x
        rts

aim:    jsr nes_period_of
        sta target_low,x
        tya
        sta target_high,x
        rts

; From a note in A to its period in A (low) and Y. The packer makes this `nes_period_of`, unless the
; ROM is for any region.
nes_plain_period:
        ldy #0
        cpx #NOISE
        beq :+
        tax
        ldy nes_period_high,x
        lda nes_period_low,x
        ldx channel
:       rts

; The note that is A semitones from the channel's own.
shifted:
        clc
        adc note,x
        ldy #NOTES - 1
        bvs @outside
        cmp #NOTES
        bcc @done
        cmp #$80
        bcc @outside
        ldy #0
@outside:
        cpx #NOISE
        beq @done
        tya
@done:  rts

bend_pitch:
        cmp #CHORD
        beq chord
        cmp #RISE
        beq rise
        cmp #FALL
        beq fall
        sec
        lda target_low,x
        sbc period_low,x
        sta value
        lda target_high,x
        sbc period_high,x
        bmi @above
        bne fall
        lda rate,x
        cmp value
        bcc fall
        bcs arrive
@above: cmp #$FF
        bne rise
        lda value
        clc
        adc rate,x
        bcc rise
arrive: lda target_low,x
        sta period_low,x
        lda target_high,x
        sta period_high,x
        lda bend,x
        eor #SLIDE
        bne :+
        sta bend,x
:       rts

rise:   lda #0
        sec
        sbc rate,x
        ldy #$FF
        bne add

fall:   lda rate,x
        ldy #0
        beq add

add_sixteens:
        ldy #0
        cmp #$80
        bcc :+
        dey
:       sty value
        .repeat 4
        asl
        rol value
        .endrepeat
        ldy value
        jmp add

; The table has a quarter of a wave for each depth. $80 less the wave, less Pxx, is to be added.
add_wobble:
        lda phase,x
        and #$1F
        cmp #$10
        bcc :+
        eor #$1F
:       eor vibrato,x
        and #$0F
        eor vibrato,x
        tay
        lda phase,x
        and #$20
        cmp #$20
        lda nes_vibrato,y
        bcs :+
        eor #$FF
        adc #1
:       eor #$80
        sta value
        lda detune,x
        eor #$7F
        sec
        adc value
        ldy #0
        bcs add
        dey
        bcc add

add_signed:
        ldy #0
        cmp #$80
        bcc add
        dey
; Adds A (low) and Y to the period, which but for noise stays within eleven bits.
add:    clc
        adc period_low,x
        sta period_low,x
        tya
        adc period_high,x
        cmp #8
        bcc @keep
        cpx #NOISE
        beq @keep
        asl
        lda #$FF
        adc #0
        sta period_low,x
        and #7
@keep:  sta period_high,x
        rts

; By duty. A noise's period counts the other way from its note.
pulse_bits: .byte STEADY, STEADY | $40, STEADY | $80, STEADY | $C0
noise_bits: .byte $0F, $8F, $0F, $8F

; By volume column and level. Neither rounds the other down to silence.
loudness:
        .repeat 16, column
        .byte 0
        .repeat 15, step
        .byte .max(1, column * (step + 1) / 15)
        .endrepeat
        .endrepeat
