; metasprite_foreign.s, for numbers of two bytes.
;; needs = ["wide_frame"]
;; routines.nes_metasprite_is_foreign_wide = { takes = "x y 2", returns = "a", clobbers = "a" }

.include "wide_frames.inc"
.export nes_metasprite_is_foreign_wide

.segment "CODE"
nes_metasprite_is_foreign_wide:
        tya
        ora page
        beq :+
        compare_assets
:       rts
