; Shows, hides and flips a metasprite. A is the mask to OR or to AND with its flags.
;; needs = ["metasprites"]
;; routines.nes_metasprite_set_flag = { takes = "x a", clobbers = "a" }
;; routines.nes_metasprite_clear_flag = { takes = "x a", clobbers = "a" }

.include "../core/nes.inc"
.export nes_metasprite_set_flag, nes_metasprite_clear_flag, nes_metasprite_store_flags := store
.import nes_metasprite_flags, nes_metasprite_changed

.segment "CODE"
nes_metasprite_set_flag:
        ora nes_metasprite_flags,x
        bne store
nes_metasprite_clear_flag:
        and nes_metasprite_flags,x
store:  cmp nes_metasprite_flags,x
        beq @same
        sta nes_metasprite_flags,x
        lda #REDRAW
        sta nes_metasprite_changed,x
@same:  rts
