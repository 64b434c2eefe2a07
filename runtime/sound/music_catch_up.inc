; At 50 frames a second, the music takes a sixth tick for every five frames. That keeps the tempo,
; and the pace of the envelopes too. The frame's own tick follows at once, so the extra one is not
; heard. It therefore waits, if it can, for a tick that is not a note's first. It waits less long to
; keep out of the frames in which notes start, which are the busiest.

FRAMES_A_TICK = 5
FIRST_BEHIND  = 2               ; so that it is as often early as late
IMPATIENT     = 9
OVERDUE       = 10
NEAR          = 3               ; in ticks

        .ifdef ANY_REGION
        lda nes_region
        cmp #IS_PAL
        bcc tick
        .endif
        inc behind
        ldy behind
        cpy #FRAMES_A_TICK
        bcc caught_up
        cpy #OVERDUE
        bcs extra
        lda nes_sound_flags
        and #STARTED
        bne caught_up
        cpy #IMPATIENT
        bcs extra
        lda #NEAR - 1
        .repeat 4, number
        cmp track_wait + NEXT_CHANNEL * number
        bcs caught_up
        .endrepeat
extra:  tya
        sec
        sbc #FRAMES_A_TICK
        sta behind
        jsr tick
        lda nes_song
        bne caught_up
        rts
caught_up:
        lower_flags STARTED
