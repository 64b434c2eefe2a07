; Clears the CHR-RAM, which starts as noise, and loads the tiles that stay there.

.include "../core/nes.inc"
.include "board.inc"
.include "tiles.inc"

PAGES = $20

.macro load_table tiles, bank, address
        .import tiles
        .ifdef FAR_TILES
        .importzp bank
        ldy #bank
        jsr nes_map
        .endif
        lda #>address
        sta PPU_ADDRESS
        lda #<address
        sta PPU_ADDRESS
        ldy #<tiles
        ldx #>tiles
        jsr nes_unpack_tiles
.endmacro

.segment "RESET_TILES"
        lda #0
        sta PPU_ADDRESS
        sta PPU_ADDRESS
        tay
        ldx #PAGES / 4
clear:  .repeat 4
        sta PPU_DATA
        .endrepeat
        iny
        bne clear
        dex
        bne clear

.if .defined(HAS_FIRST_TILES) || .defined(HAS_SECOND_TILES)
        .ifndef HAS_SCRATCH
        ldx #TILE_WORK_BYTES - 1
borrow: lda tile_work,x
        pha
        dex
        bpl borrow
        .endif
        .ifdef FAR_TILES
        push_window
        .endif

        .ifdef HAS_FIRST_TILES
        load_table nes_first_tiles, nes_first_tiles_prg, $0000
        .endif
        .ifdef HAS_SECOND_TILES
        load_table nes_second_tiles, nes_second_tiles_prg, $1000
        .endif

        .ifdef FAR_TILES
        pull_window
        .endif
        .ifndef HAS_SCRATCH
        ldx #0
return: pla
        sta tile_work,x
        inx
        cpx #TILE_WORK_BYTES
        bne return
        .endif
        ldy #0                  ; as the next links expect
.endif
