; Repeats in the shadow what has just been sent, once the NMI has finished with the PPU.
;; when = ["drawing", "tile_shadow"]
;; zero_page = { tile = 2, left = 1, step = 1 }

.include "../core/nes.inc"
.include "../boards/board.inc"
.import nes_draw_ring, nes_tile_shadow
.importzp nes_draw_sent, nes_draw_tail, nes_mirrored

.segment "ZEROPAGE"
tile:   .res 2
left:   .res 1
step:   .res 1                  ; its top bit is set if one tile is repeated

.segment "NMI_DRAWING_SHADOW"
        txa
        pha
        tya
        pha
        jsr repeat
        .ifdef WORLDS           ; a step that fills the next vblank skips drawing's link
        stx nes_draw_sent
        .endif
        pla
        tay
        pla
        tax

.segment "SEND_SHADOW"
        jsr repeat

.segment "CODE"
repeat: ldx nes_draw_sent
@packet:
        cpx nes_draw_tail
        bne :+
        rts
:       lda nes_draw_ring,x
        sta step
        and #$7F
        sta left
        inx
        lda nes_draw_ring,x
        and #<~nes_mirrored     ; the nametable that is the first one again
        inx
        ldy nes_draw_ring,x
        inx
        sta tile + 1
        cpy #<ATTRIBUTES
        sbc #>ATTRIBUTES
        bcs @skip
        lda tile + 1
        adc #>(nes_tile_shadow + $10000 - NAMETABLE)
        sta tile + 1
        lda #<nes_tile_shadow
        sta tile
@tile:  lda nes_draw_ring,x
        sta (tile),y
        iny
        bit step
        bmi :+
        inx
:       dec left
        bne @tile
@skip:  txa
        bit step
        bmi :+
        clc
        adc left
        tax
        jmp @packet
:       inx
        jmp @packet
