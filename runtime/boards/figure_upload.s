; Carries a figure's tiles to CHR-RAM. The main thread stages as many as a vblank has time for, so
; that the NMI needs neither a bank nor a pointer. nes_pascal/backend/figure_loading.py counts the
; cycles.

.include "../core/nes.inc"
.include "../core/turns.inc"
.include "figures.inc"
.import nes_figure_tiles_low, nes_figure_tiles_high, nes_figure_tiles_prg, nes_figure_last_tile
.importzp nes_control, nes_draw_sent, nes_draw_tail, nes_oam_missed, nes_scratch

SPRITE_TABLE = $1000
TILE_BYTES   = 16

; Beside a world, each takes a turn of its own.
TILE_CYCLES  = 170
FIRST_CYCLES = 68 + TILE_CYCLES

source = nes_scratch

.segment "BSS"
nes_staged_tiles:   .res 1      ; while this is not zero, they are the NMI's
nes_has_more_tiles: .res 1
figure:             .res 1
next_tile:          .res 1
next_source:        .res 2

.segment "BULK_BSS"
high:  .res TILES_PER_VBLANK
low:   .res TILES_PER_VBLANK
bytes: .res TILES_PER_VBLANK * TILE_BYTES ; the first of each tile, then the second

; Without a world, this is in place of the links up to NMI_FIGURES_END, whose time it takes.
.segment "NMI_FIGURES"
        lda nes_staged_tiles
        beq idle
        lda nes_oam_missed      ; an older picture stays, and may have a figure that these replace
        bne idle
        take_turn FIRST_CYCLES, idle
        txa
        pha
        ldx nes_staged_tiles
        jsr send
        .ifdef WORLDS
        pla
        tax
        .else
        .ifndef HAS_SCROLL
        stx PPU_SCROLL
        stx PPU_SCROLL
        lda #nes_control
        sta PPU_CONTROL
        .endif
        .ifdef HAS_DRAWING
        lda nes_draw_tail
        sta nes_draw_sent
        .endif
        pla
        tax
        jmp sent
        .endif
idle:

.ifdef WORLDS
.segment "NMI_CLAIMS"
        lda nes_staged_tiles
        beq no_claim
        unless_favoured FOR_FIGURES, no_claim
        lda #TURNS {FIRST_CYCLES}
        sta nes_palettes_leave
no_claim:
.endif

.segment "NMI_FIGURES_END"
sent:

.segment "CODE"
; X of them, which it leaves at zero. Keeps Y.
nes_send_tiles:
        .ifdef WORLDS
        lda #$FF
        sta nes_vblank_left
        .endif
send:   lda high - 1,x
        sta PPU_ADDRESS
        lda low - 1,x
        sta PPU_ADDRESS
        .repeat TILE_BYTES, byte
        lda bytes + TILES_PER_VBLANK * byte - 1,x
        sta PPU_DATA
        .endrepeat
        dex
        .ifdef WORLDS
        beq stop
        take_turn TILE_CYCLES, stop
        jmp send
        .else
        bne send
        .endif
stop:   stx nes_staged_tiles
        rts

; Y is a figure that has just been given its pages.
nes_start_figure:
        sty figure
        sty nes_has_more_tiles
        lda nes_figure_tiles_low - 1,y
        sta next_source
        lda nes_figure_tiles_high - 1,y
        sta next_source + 1
        lda #0
        sta next_tile
done:   rts

; None may be staged already.
nes_stage_tiles:
        lda nes_has_more_tiles
        beq done
        ldy figure
        jsr nes_choose_figure
        .ifdef FAR_FIGURE_TILES
        push_window
        lda nes_figure_tiles_prg - 1,y
        tay
        jsr nes_map
        .endif
        ldx #0
@tile:  jsr stage_address
        jsr stage_bytes
        inx
        lda next_tile
        inc next_tile
        ldy figure
        eor nes_figure_last_tile - 1,y
        sta nes_has_more_tiles
        beq @staged
        cpx #TILES_PER_VBLANK
        bne @tile
@staged:
        stx nes_staged_tiles
        .ifdef FAR_FIGURE_TILES
        pull_window
        .endif
        rts

stage_address:
        lda next_tile
        jsr nes_figure_tile
        sta low,x
        lda #>SPRITE_TABLE / TILE_BYTES
        .repeat 4
        asl low,x
        rol a
        .endrepeat
        sta high,x
        rts

stage_bytes:
        lda next_source + 1
        sta source + 1
        lda next_source
        sta source
        clc
        adc #TILE_BYTES
        sta next_source
        bcc :+
        inc next_source + 1
:       ldy #0
        .repeat TILE_BYTES, byte
        lda (source),y
        sta bytes + TILES_PER_VBLANK * byte,x
        iny
        .endrepeat
        rts
