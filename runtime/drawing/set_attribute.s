; Queues one attribute byte.
;; needs = ["background_queue", "scratch"]
;; routines.nes_set_attribute = { takes = "x y a", clobbers = "a x" }

.include "../core/nes.inc"
.export nes_set_attribute
.import nes_queue_commit, nes_queue_high, nes_queue_value
.importzp nes_queue_head, nes_scratch

.segment "CODE"
nes_set_attribute:
        cpx #8
        bcs @outside
        cpy #8
        bcs @outside
        stx nes_scratch
        ldx nes_queue_head
        sta nes_queue_value,x
        lda #>ATTRIBUTES
        sta nes_queue_high,x
        tya
        asl a
        asl a
        asl a
        ora nes_scratch
        ora #<ATTRIBUTES
        jmp nes_queue_commit
@outside:
        rts
