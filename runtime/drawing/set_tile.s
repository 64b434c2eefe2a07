; Queues one tile.
;; needs = ["background_queue", "scratch"]
;; routines.nes_set_tile = { takes = "x y a", clobbers = "a x" }

.include "../core/nes.inc"
.export nes_set_tile
.import nes_queue_commit, nes_queue_high, nes_queue_value
.importzp nes_queue_head, nes_scratch

.segment "CODE"
nes_set_tile:
        cpx #32
        bcs @outside
        cpy #30
        bcs @outside
        stx nes_scratch
        ldx nes_queue_head
        sta nes_queue_value,x
        tya
        lsr a
        lsr a
        lsr a
        ora #>NAMETABLE
        sta nes_queue_high,x
        tya
        asl a
        asl a
        asl a
        asl a
        asl a
        ora nes_scratch
        jmp nes_queue_commit
@outside:
        rts
