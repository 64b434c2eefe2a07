; Keeps the music's tempo in a ROM for PAL or Dendy. The packer gives it that console's periods.
;; needs = ["music"]
;; ram = { behind = 1 }

.segment "NMI_SOUND_CATCH_UP"
.include "music_catch_up.inc"
