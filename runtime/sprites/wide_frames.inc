; For a program that names more than 255 frames and animations, so that a number has two bytes.

.import nes_wide_frame_low, nes_wide_frame_high, nes_wide_frame_asset, nes_metasprite_asset
.importzp nes_scratch

entry = nes_scratch
page  = nes_scratch + 2         ; the number's high byte. Its low byte is in Y.

.macro look_up table
        lda #<table
        sta entry
        lda page
        clc
        adc #>table
        sta entry + 1
        lda (entry),y
.endmacro

; Leaves zero in A if the frame is of the asset of metasprite X.
.macro compare_assets
        look_up nes_wide_frame_asset
        eor nes_metasprite_asset,x
.endmacro
