; What the files that load tiles into CHR-RAM share.

.global nes_unpack_tiles

; The decoder's working space. A program without scratch only loads tiles at reset, and so can lend
; it any bytes of the zero page.
TILE_WORK_BYTES = 8
.ifdef HAS_SCRATCH
.globalzp nes_scratch
.define tile_work nes_scratch
.else
tile_work = $00
.endif
