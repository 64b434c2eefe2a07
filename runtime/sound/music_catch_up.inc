; At 50 frames a second, the music takes a sixth tick for every five frames. That keeps the tempo,
; and the pace of macros and effects too. The frame's own tick follows at once, so the extra one is
; not heard. It therefore waits, if it can, for a tick that starts no row.

.import nes_music_tick, nes_music_clock
.importzp nes_song, nes_song_wanted, nes_music_paused

FRAMES_A_TICK = 5

.pushseg
.segment "BSS"
behind: .res 1                  ; in fifths of a tick
.popseg

        lda nes_song_wanted
        bne forget
        lda nes_music_paused
        bne caught_up
        inc behind
        lda behind
        cmp #FRAMES_A_TICK
        bcc caught_up
        bit nes_music_clock + 1
        bpl extra
        cmp #2 * FRAMES_A_TICK
        bcc caught_up
extra:  sbc #FRAMES_A_TICK
        sta behind
        jsr nes_music_tick
        jmp caught_up
forget: lda #0
        sta behind
caught_up:
