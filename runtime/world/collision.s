; Whether two rectangles overlap. A point is a rectangle of one pixel.
;; needs = ["scratch"]
;; routines.nes_collides = { takes = "0 1 2 3 4 5 6 7", returns = "a", clobbers = "a x" }
;; routines.nes_point_in_rect = { takes = "0 1 4 5 6 7", returns = "a", clobbers = "a x" }

.export nes_collides, nes_point_in_rect
.importzp nes_scratch

first       = nes_scratch
first_size  = nes_scratch + 2
second      = nes_scratch + 4
second_size = nes_scratch + 6

.macro require_valid corner, size, otherwise
        lda size,x
        beq otherwise
        clc
        adc corner,x
        bcc :+
        bne otherwise           ; it may end at 256, but not beyond
:
.endmacro

.segment "CODE"
nes_point_in_rect:
        lda #1
        sta first_size
        sta first_size + 1
nes_collides:
        ldx #1
@axis:  lda second,x
        sec
        sbc first,x
        bcs @second_is_later
        adc second_size,x       ; where the second ends, counted from the first
        bcc @no
        bne @overlap
@no:    lda #0
        rts
@second_is_later:
        cmp first_size,x
        bcs @no
@overlap:
        require_valid first, first_size, @no
        require_valid second, second_size, @no
        dex
        bpl @axis
        lda #1
        rts
