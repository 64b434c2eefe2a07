; The box of a metasprite's frame, where it now stands.
;; needs = ["metasprites", "scratch"]
;; routines.nes_metasprite_bounds = { takes = "x", returns = "0 1 2 3", clobbers = "a y" }

.include "../core/nes.inc"
.include "far_frames.inc"
.export nes_metasprite_bounds
.import nes_metasprite_x, nes_metasprite_y, nes_metasprite_flags
.import nes_metasprite_frame_low, nes_metasprite_frame_high
.importzp nes_scratch

corner = nes_scratch
size   = nes_scratch + 2
frame  = nes_scratch + 4

; With the size in A, and Y at it.
.macro measure axis, position, empty
        sta size + axis
        iny
        lda nes_metasprite_flags,x
        .if axis = 0
        asl a
        .endif
        bpl :+
        iny
:       lda position,x
        eor #$80                ; signed, so that an overflow means off the screen
        clc
        adc (frame),y
        bvs empty
        eor #$80
        sta corner + axis
        clc
        adc size + axis
        bcc :+
        bne empty
:
.endmacro

.segment "CODE"
nes_metasprite_bounds:
        with_figure_mapped bounds
bounds: lda nes_metasprite_frame_low,x
        sta frame
        lda nes_metasprite_frame_high,x
        sta frame + 1
        ldy #FRAME_BOX
        lda (frame),y
        beq @empty              ; a box without height has no width either
        measure 0, nes_metasprite_x, @empty
        ldy #FRAME_BOX + 3
        lda (frame),y
        measure 1, nes_metasprite_y, @empty
        rts
@empty: lda #0
        sta corner
        sta corner + 1
        sta size
        sta size + 1
        rts
