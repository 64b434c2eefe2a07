; One song or sound in an NSF file, round the same driver as a game has. The player clears the RAM,
; calls `start`, and then calls `play` sixty times a second.

.segment "NSF_HEAD"
        jmp start
        jmp nes_sound_tick
start:

.segment "NSF_START"
.import nes_sound_tick, nes_play_music, nes_play_sound
        ldx #1
        .ifdef IS_SOUND
        jmp nes_play_sound
        .else
        jmp nes_play_music
        .endif

.segment "NSF_TAIL"
        rts
