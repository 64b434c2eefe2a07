; Loads the ROM's one raw nametable.
;; needs = ["nametable"]
;; routines.nes_load_background = {}

.include "../boards/board.inc"
.export nes_load_background
.import nes_nametable, nes_unpack_nametable
.importzp nes_nametable_prg

.ifdef FAR_NAMETABLE
.segment "CODE"
nes_load_background:
        push_window
        ldy #nes_nametable_prg
        jsr nes_map
        ldy #<nes_nametable
        ldx #>nes_nametable
        jsr nes_unpack_nametable
        pull_window
        rts
.else
.segment "LOAD_ENTRY"
nes_load_background:
        ldy #<nes_nametable
        ldx #>nes_nametable
.endif
