; The NES draws only the first eight sprites of a line. This copies the shown sprites to a second page,
; in an order that turns round every frame and moves on, so that each gets its turn.
;; needs = ["sprites"]
;; zero_page = { nes_rotating = 1, first = 1, step = 1, end = 1 }
;; ram = { nes_shown_oam = 256 }
;; carried = ["nes_rotating"]
;; routines.nes_copy_sprites = {}

.include "../core/nes.inc"
.include "../boards/board.inc"
.export nes_copy_sprites, nes_shown_oam
.exportzp nes_rotating
.import nes_oam
.importzp nes_oam_busy, nes_oam_missed

STRIDE = 4 * 11                 ; odd in sprites, so that every one comes first in time

.segment "ZEROPAGE"
nes_rotating: .res 1
first:        .res 1
step:         .res 1
end:          .res 1            ; from here on, the page is hidden already

.segment "OAM"
nes_shown_oam: .res 256
.assert <nes_shown_oam = 0, lderror, "OAM must start a page"

.segment "RESET_ROTATION"
        dec end

.segment "CODE"
nes_copy_sprites:
        ldx #0
        ldy #4
        lda nes_rotating
        beq @ordered
        ldx first
        bit step
        bmi @ordered
        ldy #<-4
        txa
        clc
        adc #STRIDE
        tax
@ordered:
        stx first
        sty step
        inc nes_oam_busy
        .ifdef HAS_STATUS       ; whose sprite must stay first
        .repeat 4, field
        lda nes_oam + field
        sta nes_shown_oam + field
        .endrepeat
        ldy #4
@sprite:
        txa
        beq @hidden
        .else
        ldy #0
@sprite:
        .endif
        lda nes_oam,x
        cmp #239
        bcs @hidden
.repeat 4, field
    .if field
        lda nes_oam + field,x
    .endif
        sta nes_shown_oam,y
        iny
.endrepeat
        beq @all
@hidden:
        txa
        clc
        adc step
        tax
        cpx first
        bne @sprite
        tya
        tax
        lda #OFF_SCREEN
@hide:  cpx end
        bcs @done
        sta nes_shown_oam,x
        inx
        inx
        inx
        inx
        bne @hide
        beq @done
@all:   dey
@done:  sty end
        dec nes_oam_busy
@starved:                       ; as in metasprite_draw.s
        lda nes_oam_missed
        cmp #2
        bcs @starved
        rts
