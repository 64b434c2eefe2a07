; Reaches the frames of a metasprite's figure when they are in banks. The macros use A and Y.

.include "../boards/board.inc"

.ifdef FAR_FIGURES
.import nes_metasprite_bank
.endif

.macro restore_window
        pla
        tay
        map_unless_mapped
.endmacro

.macro map_unless_mapped
        .ifdef MMC1             ; on the other boards, asking takes nearly as long as mapping
        cpy nes_window_bank
        beq * + 5
        .endif
        jsr nes_map
.endmacro

; X is the metasprite.
.macro map_figure
        ldy nes_metasprite_bank,x
        map_unless_mapped
.endmacro

; Runs the routine that comes straight after this, and returns. Without banks it is empty.
.macro with_figure_mapped routine
        .ifdef FAR_FIGURES
        push_window
        map_figure
        jsr routine
        restore_window
        rts
        .endif
.endmacro
