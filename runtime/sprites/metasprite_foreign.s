; For a checked program: whether a frame or an animation is of another asset than a metasprite's.
;; needs = ["metasprite_frame"]
;; routines.nes_metasprite_is_foreign = { takes = "x y", returns = "a", clobbers = "a" }

.export nes_metasprite_is_foreign
.import nes_metasprite_asset, nes_frame_asset

.segment "CODE"
nes_metasprite_is_foreign:
        tya
        beq :+                  ; none at all is ignored, as it is without checks
        lda nes_frame_asset,y
        eor nes_metasprite_asset,x
:       rts
