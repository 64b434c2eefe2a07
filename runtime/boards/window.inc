; What the files of the big boards have in common. Each exports what board.inc and far.inc list.

.include "../core/nes.inc"
.include "far.inc"
.import nes_nmi, nes_reset, nes_irq

; Fills the rest of a run of so many bytes that began at `start`.
.macro vectors start, size, reset
        .res size - 6 - (* - start), $FF
        .addr nes_nmi, reset, nes_irq
.endmacro

; For a board whose banks end in nothing but their numbers.
.macro number_the_banks
        .repeat BANKS, bank
        .segment .sprintf("TAIL_%d", bank)
        .if bank = 0
nes_window_bank:
        .endif
        .byte bank
        .endrepeat
.endmacro

; For a board on which one store maps a bank. `step` is how far apart the banks' ports are.
.macro map_by_one_store port, step
        .repeat BANKS, bank
.ident(.sprintf("nes_port_%d", bank)) := port + step * bank
.ident(.sprintf("nes_to_%d", bank)):
        pha
        lda #bank
        sta port + step * bank
        pla
        rts
        .endrepeat
.endmacro
