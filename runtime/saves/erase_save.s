; Empties a slot. The spare copy goes first, since it would otherwise count for a moment.
;; needs = ["saves"]
;; routines.nes_erase_save = { takes = "a" }

.include "saves.inc"
.export nes_erase_save
.importzp nes_save_slots

.segment "CODE"
nes_erase_save:
        cmp #nes_save_slots
        bcc :+
        rts
:       jsr nes_find_save
        jsr drop_the_other
drop_the_other:
        lda nes_save_copy
        eor #1
        sta nes_save_copy
        jmp nes_store_drop
