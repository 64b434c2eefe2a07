; A box at a hardware sprite's position.
;; needs = ["scratch", "sprite_y"]
;; routines.nes_sprite_bounds = { takes = "y 0 1 2 3", returns = "0 1 2 3", clobbers = "a x" }

.export nes_sprite_bounds
.import nes_oam, nes_sprite_y
.importzp nes_scratch

corner = nes_scratch
size   = nes_scratch + 2

.segment "CODE"
nes_sprite_bounds:
        tya
        asl a
        asl a
        tax
        lda nes_oam + 3,x
        ldx #0
@axis:  clc
        adc corner,x
        bcs @empty
        sta corner,x
        adc size,x
        bcc @fits
        bne @empty
@fits:  lda nes_sprite_y,y
        inx
        cpx #2
        bne @axis
        rts
@empty: lda #0
        sta corner
        sta corner + 1
        sta size
        sta size + 1
        rts
