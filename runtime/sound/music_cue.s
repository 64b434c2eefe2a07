; Hands the program a song's cues.
;; needs = ["music"]
;; routines.nes_music_cue = { returns = "a", clobbers = "a x" }

.export nes_music_cue
.import nes_music_heard_cue
.importzp nes_song_wanted

.segment "CODE"
nes_music_cue:
        lda nes_song_wanted     ; any cue is then the last song's
        bne @none
        ldx nes_music_heard_cue
        beq @none
        sta nes_music_heard_cue
        txa
        rts
@none:  lda #0
        rts
