; The APU. The driver keeps a channel's number in X, and the offset of its registers in Y.

APU_VOLUME = $4000
APU_SWEEP  = $4001
APU_LOW    = $4002
APU_HIGH   = $4003

TRIANGLE = 2
NOISE    = 3
CHANNELS = 4

STEADY       = %00110000        ; in APU_VOLUME: no envelope, and no length counter
TRIANGLE_OFF = %10000000
TRIANGLE_ON  = %11111111

.global nes_apu_offset, nes_apu_silence, nes_apu_high, nes_sound_page, nes_sound_map
.globalzp nes_sound_pointer

; A write to APU_HIGH restarts a pulse's wave with a click, so only a new value is written.
.macro write_high
        cmp nes_apu_high,x
        beq :+
        sta nes_apu_high,x
        sta APU_HIGH,y
:
.endmacro

.macro write_silence
        ldy nes_apu_offset,x
        lda nes_apu_silence,x
        sta APU_VOLUME,y
.endmacro
