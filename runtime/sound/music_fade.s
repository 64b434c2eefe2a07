; Asks for a fade, which music.s carries out.
;; needs = ["music"]
;; defines = ["MUSIC_FADES"]
;; zero_page = { nes_music_quiet = 1 }
;; ram = { nes_music_fade_wait = 1 }
;; carried = ["nes_music_quiet", "nes_music_fade_wait"]
;; routines.nes_fade_music = { takes = "a x", clobbers = "a x" }
;; routines.nes_music_volume = { returns = "a", clobbers = "a" }

.export nes_fade_music, nes_music_volume, nes_music_fade_wait
.exportzp nes_music_quiet
.import nes_music_fade_goal, nes_music_fade_pace

FULL = 15

.segment "ZEROPAGE"
nes_music_quiet: .res 1         ; how far below full the volume is

.segment "BSS"
nes_music_fade_wait: .res 1     ; frames to the next step, or 0

.segment "CODE"
nes_fade_music:
        stx nes_music_fade_pace
        cmp #FULL
        bcc :+
        lda #FULL
:       eor #FULL
        sta nes_music_fade_goal
        cpx #0
        bne :+
        sta nes_music_quiet
:       lda nes_music_fade_wait ; a call in every frame does not hurry the fade, or hold it up
        beq @start
        cpx nes_music_fade_wait
        bcs @done
@start: lda #1
        sta nes_music_fade_wait
@done:  rts

nes_music_volume:
        lda nes_music_quiet
        eor #FULL
        rts
