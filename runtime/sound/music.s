; Plays songs. This file takes the program's requests and keeps time; music_rows.inc reads the
; patterns, and music_channels.inc makes each frame's sound. A request is one byte, which the NMI
; takes, so the main thread never touches a song's state.
;
; With FAR_SONGS each song is in one bank, which is mapped only to read a cell. With OWN_INSTRUMENTS
; its instruments and macros are there too, so every frame maps it.
;; needs = ["sound_tick"]
;; zero_page = { nes_song_wanted = 1, nes_song = 1, nes_music_paused = 1, work = 4 }
;; carried = ["nes_music_paused"]
;; ram = { timing = 6, channels = 148 }
;; routines.nes_play_music = { takes = "x", clobbers = "a x" }
;; routines.nes_stop_music = { clobbers = "a x" }
;; routines.nes_pause_music = { clobbers = "a" }
;; routines.nes_resume_music = { clobbers = "a" }
;; routines.nes_music_playing = { returns = "a", clobbers = "a" }

.include "../boards/board.inc"
.include "sound.inc"
.export nes_play_music, nes_stop_music, nes_pause_music, nes_resume_music, nes_music_playing
.export nes_music_tick := tick, nes_music_clock := clock
.exportzp nes_music_paused, nes_song, nes_song_wanted, nes_music_channel := channel
.import nes_song_low, nes_song_high
.importzp nes_songs

NO_SONG     = $FF
FULL_VOLUME = $7F
pointer = nes_sound_pointer

.segment "ZEROPAGE"
nes_song_wanted: .res 1         ; a song from 1, NO_SONG, or 0 if there is no request
nes_song:        .res 1         ; the one that is playing, or 0
nes_music_paused: .res 1
channel:         .res 1
value:           .res 1
offset:          .res 1
more:            .res 1         ; the next command does not end its cell

.segment "BSS"
clock:     .res 2               ; a row is due when this is negative
row_time:  .res 2               ; what a row adds to it
tick_time: .res 2               ; and what a frame takes away

cleared:                        ; these start each song at zero
wait:         .res CHANNELS     ; rows before the next cell
delay:        .res CHANNELS     ; frames before the rest of this cell
cut:          .res CHANNELS     ; frames before the note is cut
gate:         .res CHANNELS     ; not zero while a note sounds
bend:         .res CHANNELS     ; the command that is changing the pitch, or 0
fade:         .res CHANNELS     ; xy of Axy
vibrato:      .res CHANNELS     ; yx of 4xy
phase:        .res CHANNELS     ; of the vibrato
detune:       .res CHANNELS     ; Pxx, with its top bit flipped
usual_duty:   .res CHANNELS
CLEARED = * - cleared

order_low:    .res CHANNELS
order_high:   .res CHANNELS
cell_low:     .res CHANNELS
cell_high:    .res CHANNELS
length:       .res CHANNELS     ; rows between cells
instrument:   .res CHANNELS
note:         .res CHANNELS
period_low:   .res CHANNELS
period_high:  .res CHANNELS
target_low:   .res CHANNELS
target_high:  .res CHANNELS
rate:         .res CHANNELS     ; of the bend, or xy of 0xy
chord_step:   .res CHANNELS
volume:       .res CHANNELS     ; the column, in eighths
level:        .res CHANNELS     ; from the volume macro
duty:         .res CHANNELS
arpeggio_way: .res CHANNELS
macro_low:    .res 5 * CHANNELS
macro_high:   .res 5 * CHANNELS ; 0 where none is running

.ifdef FAR_SONGS
.import nes_song_bank
bank:         .res 1
.endif
.ifdef OWN_INSTRUMENTS
instruments:  .res 2            ; the address of a list of their addresses
.endif

.macro map_song
        .ifdef FAR_SONGS
        ldy bank
        jsr nes_sound_map
        .endif
.endmacro

.macro map_song_for_cells
        .ifndef OWN_INSTRUMENTS
        map_song
        .endif
.endmacro

.segment "NMI_SOUND_MUSIC"
        jsr tick

.segment "CODE"
nes_play_music:
        dex
        cpx #nes_songs
        inx
        bcc request
        rts

nes_stop_music:
        ldx #NO_SONG
request:
        stx nes_song_wanted
nes_resume_music:
        lda #0
        sta nes_music_paused
        rts

nes_pause_music:
        lda #1
        sta nes_music_paused
        rts

nes_music_playing:
        lda nes_song_wanted     ; first, since the NMI moves the answer from here to `nes_song`
        bne @asked
        lda nes_song
        bne @yes
        rts
@asked: eor #NO_SONG
        beq @done
@yes:   lda #1
@done:  rts

; A song's record is the address of each channel's order list, and then its two times. With
; OWN_INSTRUMENTS, the value of `instruments` comes between them.
start:  lda #0
        sta nes_song_wanted
        sta nes_song
        cpx #NO_SONG
        beq @done
        stx nes_song
        .ifdef FAR_SONGS
        lda nes_song_bank - 1,x
        sta bank
        map_song
        lda #0
        .endif
        ldy #CLEARED - 1
:       sta cleared,y
        dey
        bpl :-
        sty clock
        sty clock + 1
        lda nes_song_low - 1,x
        sta pointer
        lda nes_song_high - 1,x
        sta pointer + 1
        ldx #0
        iny
:       lda (pointer),y
        sta order_low,x
        iny
        lda (pointer),y
        sta order_high,x
        iny
        lda #<no_pattern
        sta cell_low,x
        lda #>no_pattern
        sta cell_high,x
        lda #FULL_VOLUME
        sta volume,x
        inx
        cpx #CHANNELS
        bne :-
        .ifdef OWN_INSTRUMENTS
        lda (pointer),y
        sta instruments
        iny
        lda (pointer),y
        sta instruments + 1
        iny
        .endif
        jmp read_times
@done:  rts

tick:   ldx nes_song_wanted
        beq :+
        jsr start
:       lda nes_music_paused
        bne silence
        lda nes_song
        beq silence
        .ifdef OWN_INSTRUMENTS
        map_song
        .endif
        bit clock + 1
        bpl @frame
        map_song_for_cells
        ldx #CHANNELS - 1
:       stx channel
        jsr read_row
        dex
        bpl :-
        lda nes_song
        beq silence
        clc
        lda clock
        adc row_time
        sta clock
        lda clock + 1
        adc row_time + 1
        sta clock + 1
@frame: sec
        lda clock
        sbc tick_time
        sta clock
        lda clock + 1
        sbc tick_time + 1
        sta clock + 1
        ldx #CHANNELS - 1
:       stx channel
        jsr play_channel
        dex
        bpl :-
        rts

silence:
        ldx #CHANNELS - 1
:       jsr silence_channel
        dex
        bpl :-
        rts

.include "music_rows.inc"
.include "music_channels.inc"
