; Keeps the music's tempo and pitch on whichever console the ROM finds itself in.
;; needs = ["music", "region"]
;; ram = { behind = 1 }

.include "sound.inc"
.include "../core/region.inc"
.export nes_regional_period
.import nes_plain_period
.import nes_pal_period_low, nes_pal_period_high, nes_dendy_period_low, nes_dendy_period_high
.importzp nes_music_channel

.segment "NMI_SOUND_CATCH_UP"
        lda nes_region
        cmp #IS_PAL
        bcc caught_up
.include "music_catch_up.inc"

.macro look_up low, high
        tax
        ldy high,x
        lda low,x
        ldx nes_music_channel
        rts
.endmacro

.segment "CODE"
; In place of `nes_plain_period`.
nes_regional_period:
        cpx #NOISE
        beq @plain
        bit nes_region
        bvs @pal
        bmi @dendy
@plain: jmp nes_plain_period
@pal:   look_up nes_pal_period_low, nes_pal_period_high
@dendy: look_up nes_dendy_period_low, nes_dendy_period_high
