; Stirs both pads into the first state of a generator that has not been seeded.
;; when = ["controller", "random"]
;; needs = ["controller_2"]

.include "../core/nes.inc"
.import nes_ignores_pad_2
.importzp nes_held, nes_random_state

.segment "RANDOM_PADS"
        eor nes_held
        eor nes_held + 1

; Once it is seeded, the second pad is read only if the program tests it.
.segment "FRAME_PAD_2_HEAD"
        lda nes_random_state
        and #<nes_ignores_pad_2
        branch_across IF_NOT_ZERO, ignored

.segment "FRAME_PAD_2_TAIL"
ignored:
