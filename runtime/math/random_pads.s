; Stirs both pads into the first state of a generator that has not been seeded.
;; when = ["controller", "random"]
;; needs = ["controller_2"]

.importzp nes_held

.segment "RANDOM_PADS"
        eor nes_held
        eor nes_held + 1
