; nes_unpack_tiles sends a stream of compressed tiles to PPU_DATA. The format is described in
; nes_pascal/assets/pack/tile_codec.py, whose `compress_tiles` writes it.
;
;   Takes   the stream's address in Y (low) and X (high). Its bank must be in the window, the
;           picture must be off, and PPU_ADDRESS must be where the first tile goes.
;   Leaves  PPU_ADDRESS after the last tile.
;   Uses    A, X, Y, the first 8 bytes of nes_scratch, and 4 bytes of stack. Main thread only.
;
; It is linked whenever a ROM with CHR-RAM has tiles.

.include "../core/nes.inc"
.include "tiles.inc"

source  = tile_work             ; with Y
bits    = tile_work + 2         ; those not yet read, and then a 1
differs = tile_work + 3         ; a bit for each row
left    = tile_work + 4
row     = tile_work + 5
spare   = tile_work + 6         ; the second change of a pair, or 0
saved_y = tile_work + 7

; Into the carry. Uses A.
.macro read_bit
        asl bits
        bne :+
        jsr refill
:
.endmacro

.segment "BSS"
plane: .res 8                   ; the last that was sent, bottom row first

.segment "CODE"
nes_unpack_tiles:
        stx source + 1
        lda #0
        sta source
        sta plane
        sta spare
        lda #$80
        sta bits
        jsr fetch
        sta left
@tile:  jsr unpack_plane
        jsr unpack_plane
        dec left
        bne @tile
done:   rts

; V is set throughout a mixed plane.
unpack_plane:
        ldx #7
        clv
        read_bit
        bcc :+
        bit done                ; an RTS has bit 6 set
:       read_bit
        bcs @flat
        jsr fetch
        sta differs
        lda plane
        bvc :+
        lda #0
:       sta row
        jmp @row

@flat:  lda #0
        sta differs
@empty_or_full:
        read_bit
        lda #0
        bcc @new
        lda #$FF
        bne @new

@mixed: eor plane,x
        sta plane,x
        sta PPU_DATA
        lda row
        bvs @next

@new:   sta row
@same:  bvs @mixed
        sta plane,x
        sta PPU_DATA
@next:  dex
        bmi done
@row:   asl differs
        bcc @same
        read_bit
        bcs @short
        lda (source),y
        iny
        bne @new
        inc source + 1
        bne @new

@short: read_bit
        bcc @empty_or_full
        lda spare
        beq @pair
        eor row
        sta row
        lda #0
        sta spare
        lda row
        bcs @same
@pair:  jsr fetch
        sty saved_y
        pha
        and #$0F
        tay
        lda changes,y
        sta spare
        pla
        .repeat 4
        lsr a
        .endrepeat
        tay
        lda changes,y
        ldy saved_y
        eor row
        jmp @new

; The carry is set, by the 1 that has just left `bits`.
refill: lda (source),y
        rol a
        sta bits
        iny
        beq next_page
        rts

fetch:  lda (source),y
        iny
        beq next_page
        rts
next_page:
        inc source + 1
        rts

changes:
        .byte $01, $02, $04, $08, $10, $20, $40, $80, $03, $06, $0C, $18, $30, $60, $C0, $FF
