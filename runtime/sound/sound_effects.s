; Plays sounds that were packed for one kind of console.
;; needs = ["sound_tick"]
;; zero_page = { posting = 1, step = 1 }
;; ram = { wanted = 4, priority = 4, place = 4, frames = 4 }
;; routines.nes_play_sound = { takes = "x" }

.include "../boards/board.inc"
.export nes_play_sound := play

.macro start_voice
        start_from nes_voice_low, nes_voice_high
.endmacro

.include "sound_effects.inc"
