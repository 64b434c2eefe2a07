; For the main thread, round reads that a sample's fetches would spoil. See BUSY in sound.inc.

.include "../boards/board.inc"

; Uses A.
.macro hold_samples
        .ifdef SAMPLES
        .importzp nes_sound_flags
        inc nes_sound_flags
        inc nes_sound_flags
        lda #%00001111
        sta APU_STATUS
        .endif
.endmacro

.macro allow_samples
        .ifdef SAMPLES
        dec nes_sound_flags
        dec nes_sound_flags
        .endif
.endmacro
