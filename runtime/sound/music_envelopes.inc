; Steps through envelopes, as assets/pack/sound/envelopes.py writes them, and writes the registers.
; X is the channel throughout. An envelope's address is that of the last byte that was read.

.import nes_period_low, nes_period_high

TOO_QUIET = 10                  ; for the triangle and the samples, which have no volume

.macro advance low, high
        inc low,x
        bne :+
        inc high,x
:
.endmacro

.macro look low, high
        lda high,x
        sta page
        ldy low,x
        lda (pointer),y
.endmacro

; By A, which is negative.
.macro go_back low, high
        clc
        adc low,x
        sta low,x
        bcs :+
        dec high,x
:
.endmacro

; A tone is a value for APU_VOLUME, with 1 to 3 ticks in place of the bits of `nes_apu_silence`.
; Of the bytes with no ticks, 0 ends the envelope, 1 to 15 add twice as many ticks to the next tone,
; and TONE_LOOP comes before the distance to go back.
TONE_TICKS = %00110000
TONE_LOOP  = $80

silent_tone:
        .byte $10, 0

tone_command:
        tya
        bmi @loop
        beq @end
        asl a
        sta tone_wait,x
        bne step_tone
@end:   lda tone_low,x
        bne :+
        dec tone_high,x
:       dec tone_low,x
        rts
@loop:  advance tone_low, tone_high
        jsr look_at_tone
        go_back tone_low, tone_high
step_tone:
        advance tone_low, tone_high
        look tone_low, tone_high
        tay
        and #TONE_TICKS
        beq tone_command
        .repeat 4
        lsr a
        .endrepeat
        adc tone_wait,x
        sta tone_wait,x
write_tone:
        lda owner,x
        bne @done
        tya
        .ifdef MUSIC_FADES
        ldy nes_music_quiet
        bne @soften
        .endif
@write: and #<~TONE_TICKS
        ora nes_apu_silence,x
        sta APU_VOLUME,x
@done:  rts

        .ifdef MUSIC_FADES
; Multiplies by sixteenths and rounds up, so that soft notes last as long as loud ones.
@soften:
        cpx #TRIANGLE
        bne :+
        cpy #TOO_QUIET
        bcc @write
        lda #0
        beq @write
:       pha
        and #$0F
        sta page
        tya
        eor #$0F
        sta pointer             ; which the shifts leave at zero again
        lda #$0F
        ldy #4
@bit:   lsr pointer
        bcc :+
        clc
        adc page
:       lsr a
        dey
        bne @bit
        sta page
        pla
        and #$F0
        ora page
        jmp @write
        .endif

look_at_tone:
        look tone_low, tone_high
        rts

rewrite_tone:
        jsr look_at_tone
        tay
        jmp write_tone

; A step of pitch is eight times an amount plus 16, and 1 to 3 ticks. With BY_SEMITONES it moves the
; note, and otherwise the offset from that note's period. With no ticks, BY_SEMITONES marks a wait of
; an eighth of the byte, and the rest are these.
PITCH_TICKS  = %011
BY_SEMITONES = %100
.enum
        PITCH_END
        PITCH_LOOP              ; the distance back
        FAR_OFFSET              ; a word to add
        FAR_NOTE                ; a byte to add
        SET_CUE
        SET_VIBRATO             ; an address, or 0
        SET_SWEEP
.endenum

next_pitch_byte:
        advance pitch_low, pitch_high
        look pitch_low, pitch_high
        rts

pitch_wait_or_end:
        sta pitch_wait,x
        bcs @done
        lda pitch_low,x
        bne :+
        dec pitch_high,x
:       dec pitch_low,x
@done:  rts

pitch_command:
        tya
        lsr a
        lsr a
        lsr a
        bcs pitch_wait_or_end
        beq pitch_wait_or_end
        pha
        jsr next_pitch_byte
        tay
        pla
        cmp #FAR_OFFSET
        bcc @loop
        jmp other_command
@loop:  tya
        go_back pitch_low, pitch_high
step_pitch:
        lda pitch_high,x
        beq tune
        inc pitch_low,x
        beq @new_page
@look:  sta page
        ldy pitch_low,x
        lda (pointer),y
        tay
        and #PITCH_TICKS
        beq pitch_command
        sta pitch_wait,x
        tya
        lsr a
        lsr a
        lsr a
        bcs @note
        sbc #16 - 1
        bcs :+
        dec offset_high,x
:       clc
        adc offset_low,x
        sta offset_low,x
        bcc tune
        inc offset_high,x
        bcs tune
@new_page:
        inc pitch_high,x
        lda pitch_high,x
        bne @look
@note:  sbc #16
        clc
        adc note,x
        sta note,x

tune:   lda owner,x
        bne tuned
        cpx #NOISE
        beq tune_noise
        .ifdef VIBRATO
        lda vibrato_high,x      ; which tunes in every tick
        bne tuned
        .endif
        lda offset_high,x
        sta page
        lda offset_low,x

.macro add_period low, high
        adc low,y
        pha
        lda high,y
.endmacro

; Writes the note's period plus A and `page`, or the nearest that fits eleven bits.
tune_with:
        ldy note,x
        clc
        .ifdef ANY_REGION
        bit nes_region
        bvs @pal
        bmi @dendy
        .endif
        add_period nes_period_low, nes_period_high
@high:  adc page
        cmp #8
        bcs @limit
@write: cmp written_high,x      ; a write to APU_HIGH restarts a pulse's wave with a click
        beq :+
        sta written_high,x
        sta APU_HIGH,x
:       pla
        sta APU_LOW,x
        rts
@limit: asl a
        pla
        lda #$FF
        adc #0
        pha
        and #7
        bpl @write
        .ifdef ANY_REGION
        .import nes_pal_period_low, nes_pal_period_high, nes_dendy_period_low, nes_dendy_period_high
@pal:   add_period nes_pal_period_low, nes_pal_period_high
        jmp @high
@dendy: add_period nes_dendy_period_low, nes_dendy_period_high
        jmp @high
        .endif

; Its note is its period, and its offset is the bit that makes it metallic.
tune_noise:
        lda note + NOISE
        and #$0F
        ora offset_low + NOISE
        sta APU_LOW + NOISE
tuned:  rts

; A is the command, and Y its first operand. The flags compare A with FAR_OFFSET.
other_command:
        bne @note
        tya
        clc
        adc offset_low,x
        sta offset_low,x
        jsr next_pitch_byte
        adc offset_high,x
        sta offset_high,x
        jmp step_pitch
@note:  .if .defined(CUES) || .defined(VIBRATO) || .defined(SWEEPS)
        cmp #SET_CUE
        bcs @cue
        .endif
        tya
        clc
        adc note,x
        sta note,x
        jmp step_pitch
@cue:   .ifdef CUES
        bne @vibrato
        sty cue
        jmp step_pitch
        .endif
@vibrato:
        .ifdef VIBRATO
        .ifdef SWEEPS
        cmp #SET_SWEEP
        beq @sweep
        .endif
        tya
        sta vibrato_low,x
        jsr next_pitch_byte
        sta vibrato_high,x
        jmp step_pitch
        .endif
@sweep: .ifdef SWEEPS
        lda owner,x
        cmp #ENDING
        bcs :+
        lda #$FF                ; the unit changes the period behind our back
        sta written_high,x
        tya
        write_sweep
:       jmp step_pitch
        .endif

.ifdef VIBRATO
; A vibrato is a signed offset for each tick. It is no part of a shape, so that notes leave it running.
VIBRATO_LOOP = $80              ; the distance back follows

vibrato_loop:
        advance vibrato_low, vibrato_high
        look vibrato_low, vibrato_high
        go_back vibrato_low, vibrato_high
step_vibrato:
        advance vibrato_low, vibrato_high
        look vibrato_low, vibrato_high
        cmp #VIBRATO_LOOP
        beq vibrato_loop
        ldy owner,x
        bne @done
        ldy offset_high,x
        bcc :+
        dey
        clc
:       adc offset_low,x
        bcc :+
        iny
:       sty page
        jmp tune_with
@done:  rts
.endif
