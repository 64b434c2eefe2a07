; Background writes, in a ring that runs downwards. The main thread fills the slot at the head and
; only then moves the head; the NMI moves the tail. So neither ever waits for the other.
;; needs = ["scroll"]
;; zero_page = { nes_queue_head = 1, tail = 1, nes_queue_overflowed = 1 }
;; per_queue_slot = ["nes_queue_high", "nes_queue_low", "nes_queue_value"]
;; carried = ["nes_queue_overflowed"]
;; vblank = 28
;; vblank_per_write = 41
;; routines.nes_clear_background_updates = { clobbers = "a" }

.include "../core/nes.inc"
.export nes_queue_commit, nes_clear_background_updates
.exportzp nes_queue_head, nes_queue_overflowed
.import nes_queue_high, nes_queue_low, nes_queue_value
.importzp nes_last_queue_slot

.segment "ZEROPAGE"
nes_queue_head:       .res 1
tail:                 .res 1
nes_queue_overflowed: .res 1

.segment "NMI_QUEUE_HEAD"
        lda tail
        cmp nes_queue_head
        branch_across IF_ZERO, done
        txa
        pha
        ldx tail
next:   lda nes_queue_high,x
        sta PPU_ADDRESS
        lda nes_queue_low,x
        sta PPU_ADDRESS
        lda nes_queue_value,x
        sta PPU_DATA

.segment "NMI_QUEUE_TAIL"
        dex
        bpl :+
        ldx #nes_last_queue_slot
:       cpx nes_queue_head
        branch_across IF_NOT_ZERO, next
        stx tail
        pla
        tax
done:

.segment "CODE"
; X is the head, whose slot lacks only the low byte of its address. That is in A.
nes_queue_commit:
        sta nes_queue_low,x
        dex
        bpl :+
        ldx #nes_last_queue_slot
:       cpx tail
        beq @full
        stx nes_queue_head
        rts
@full:  lda #1
        sta nes_queue_overflowed
        rts

nes_clear_background_updates:
        lda nes_queue_head
        sta tail
        rts
