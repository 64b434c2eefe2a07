; Takes the program's requests for music.
;; needs = ["sound_tick"]
;; zero_page = { wanted = 1, paused = 1 }
;; routines.nes_play_music = { takes = "a", clobbers = "a" }
;; routines.nes_stop_music = { clobbers = "a" }
;; routines.nes_pause_music = { clobbers = "a" }
;; routines.nes_resume_music = { clobbers = "a" }
;; routines.nes_music_playing = { returns = "a", clobbers = "a" }

.export nes_play_music, nes_stop_music, nes_pause_music, nes_resume_music, nes_music_playing

.segment "ZEROPAGE"
wanted: .res 1
paused: .res 1

.segment "CODE"
nes_stop_music:
        lda #0
nes_play_music:
        sta wanted
nes_resume_music:
        lda #0
        sta paused
        rts

nes_pause_music:
        lda #1
        sta paused
        rts

nes_music_playing:
        lda wanted
        beq :+
        lda #1
:       rts
