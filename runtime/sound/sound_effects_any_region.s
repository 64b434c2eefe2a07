; Plays sounds that were packed for all three kinds of console, in place of sound_effects.s.
;; needs = ["region", "sound_tick"]
;; zero_page = { posting = 1, step = 1 }
;; ram = { wanted = 4, priority = 4, place = 4, frames = 4 }
;; routines.nes_play_regional_sound = { takes = "x" }

.include "../boards/board.inc"
.include "../core/region.inc"
.export nes_play_regional_sound := play
.import nes_pal_voice_low, nes_pal_voice_high, nes_dendy_voice_low, nes_dendy_voice_high

.macro start_voice
        bit nes_region
        bvs @pal
        bmi @dendy
        start_from nes_voice_low, nes_voice_high
@pal:   start_from nes_pal_voice_low, nes_pal_voice_high
@dendy: start_from nes_dendy_voice_low, nes_dendy_voice_high
.endmacro

.include "sound_effects.inc"
