; For a file that differs from board to board. For a big board it is assembled again, with these:
;
;   BIG_BOARD, and one of UXROM, MMC1, MMC3 and UNROM512
;   BANKS           how many the window can show
;   SWITCHES_BANKS  unless bank 0 stays in the window
;   FAR_<GROUP>     for each group of assets that is in banks; see nes_pascal/assets/pack/shelf.py
;   CHR_RAM, CARTRIDGE_RAM, SAVES, VERTICAL_MIRRORING
;
; If a linked feature has `defines` in its header, it is assembled again with those on any board.
;
; A routine of the runtime leaves the window as it found it. Everything of the runtime's own is in
; the fixed bank.

.ifndef BOARD_INCLUDED
BOARD_INCLUDED = 1

.ifdef SWITCHES_BANKS
.global nes_map                 ; maps bank Y. It keeps X, Y and the carry.
.global nes_window_bank         ; each bank holds its own number here, so RAM need not
.global nes_nmi_takes_window, nes_nmi_restores_window
.endif

.if .defined(MMC1) || (.defined(MMC3) && (!.defined(CHR_RAM)))
SWITCHES_IN_STEPS = 1
.endif

.macro push_window
        lda nes_window_bank
        pha
.endmacro

; Uses A and Y.
.macro pull_window
        pla
        tay
        jsr nes_map
.endmacro

; The same for the NMI, which may have come in the middle of a change of bank.
.macro nmi_push_window
        .ifdef SWITCHES_IN_STEPS
        jsr nes_nmi_takes_window
        .endif
        push_window
.endmacro

.macro nmi_pull_window
        pull_window
        .ifdef SWITCHES_IN_STEPS
        jsr nes_nmi_restores_window
        .endif
.endmacro

.endif
