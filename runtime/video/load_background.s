; Loads the ROM's one raw nametable.
;; needs = ["nametable"]
;; routines.nes_load_background = {}

.export nes_load_background
.import nes_nametable

.segment "LOAD_ENTRY"
nes_load_background:
        ldy #<nes_nametable
        ldx #>nes_nametable
