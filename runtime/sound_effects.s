; Takes the program's requests for sounds.
;; needs = ["sound_tick"]
;; zero_page = { wanted = 1 }
;; routines.nes_play_sound = { takes = "x" }

.export nes_play_sound

.segment "ZEROPAGE"
wanted: .res 1

.segment "CODE"
nes_play_sound:
        stx wanted
        rts
