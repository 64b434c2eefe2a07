; Starts animations whose numbers have two bytes. `nes_metasprite_animation` holds the high byte
; plus one, so that it is still zero only when none is selected.
;; needs = ["metasprite_animation", "wide_frame"]
;; per_metasprite = ["nes_metasprite_animation_low"]
;; routines.nes_metasprite_set_animation_wide = { takes = "x y 2", clobbers = "a y" }
;; routines.nes_metasprite_restart_animation_wide = { takes = "x", clobbers = "a y" }

.include "wide_frames.inc"
.export nes_metasprite_set_animation_wide, nes_metasprite_restart_animation_wide
.import nes_metasprite_animation, nes_metasprite_animation_low
.import nes_metasprite_take_wide_frame, nes_metasprite_start_timer

.segment "CODE"
nes_metasprite_set_animation_wide:
        tya
        cmp nes_metasprite_animation_low,x
        bne @other
        lda page
        adc #0                  ; the carry is set
        cmp nes_metasprite_animation,x
        beq done
@other: compare_assets
        bne done
        tya
        sta nes_metasprite_animation_low,x
        ldy page
        iny
        tya
        sta nes_metasprite_animation,x
nes_metasprite_restart_animation_wide:
        ldy nes_metasprite_animation,x
        beq done
        dey
        sty page
        ldy nes_metasprite_animation_low,x
        jsr nes_metasprite_take_wide_frame
        jmp nes_metasprite_start_timer
done:   rts
