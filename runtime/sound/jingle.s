; A jingle is a sound that has the APU to itself. The song waits for it, and so needs no second set of
; variables.
;; needs = ["sound_effects"]
;; defines = ["JINGLES"]
;; ram = { nes_jingle = 1 }
;; routines.nes_play_jingle = { takes = "x" }

.include "sound.inc"
.export nes_play_jingle, nes_jingle
.import nes_start_voices
.importzp nes_sounds

frames = nes_channel_owner + 2

.segment "BSS"
nes_jingle: .res 1              ; not zero while one plays

.segment "NMI_SOUND_JINGLE"
        lda nes_jingle
        beq done
        lda nes_sound_flags
        and #BUSY
        bne done
        .repeat CHANNELS, number
        ora nes_channel_owner + NEXT_CHANNEL * number
        .endrepeat
        lsr a
        bne done
        sta nes_jingle
done:

.segment "CODE"
nes_play_jingle:
        dex
        cpx #nes_sounds
        bcs @done
        inc nes_sound_flags
        ldy #LAST_CHANNEL
@end:   lda nes_channel_owner,y
        bpl :+
        lda #ENDING
        sta nes_channel_owner,y
        lsr a
        sta frames,y
:       .repeat NEXT_CHANNEL
        dey
        .endrepeat
        bpl @end
        sty nes_jingle
        jmp nes_start_voices
@done:  rts
