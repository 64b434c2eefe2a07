; A 16-bit Galois LFSR. Its state is never zero once seeded, so zero means that it has not been.
;; zero_page = { nes_random_state = 2 }
;; carried = ["nes_random_state"]
;; routines.nes_random_byte = { returns = "a", clobbers = "a" }
;; routines.nes_seed_random = { takes = "a", clobbers = "a" }

.export nes_random_byte, nes_seed_random
.exportzp nes_random_state := state
.importzp nes_frames

DEFAULT = $ACE1
TAPS    = $B400

.segment "ZEROPAGE"
state:  .res 2

.segment "RANDOM_HEAD"
first_seed:
        lda nes_frames

.segment "RANDOM_TAIL"
mix:    eor #<DEFAULT
        sta state
        eor #<DEFAULT ^ >DEFAULT
        sta state + 1
        rts

nes_seed_random:
        cmp #0
        beq mix
        sta state
        sta state + 1
        rts

unseeded:
        jsr first_seed
nes_random_byte:
        lda state
        ora state + 1
        beq unseeded
        lsr state + 1
        ror state
        bcc :+
        lda state + 1
        eor #>TAPS
        sta state + 1
:       lda state
        rts
