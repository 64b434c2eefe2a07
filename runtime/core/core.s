; Reset, `nes.run`, and the two ends of the NMI. Every program links this.
;; zero_page = { nes_frames = 1 }
;; vblank = 40
;; routines.nes_run = {}

.include "nes.inc"
.include "../boards/board.inc"
.export nes_run, nes_wait_for_vblank := wait_for_vblank
.importzp nes_control, nes_mask
.exportzp nes_frames

PAGES        = 16
NO_FRAME_IRQ = %01000000

.segment "ZEROPAGE"
nes_frames: .res 1

.segment "RESET_HEAD"
reset:
        sei
        cld
        ldx #$FF
        txs
        lda #0
        sta PPU_CONTROL
        sta PPU_MASK
        sta DMC_CONTROL
        jsr wait_for_vblank     ; the PPU takes two frames to warm up
        jsr wait_for_flag

        ; One loop clears RAM, twice over, and mirrors of all four nametables, which end at the palette.
        ldx #NO_FRAME_IRQ | (>PALETTE - PAGES) ; each register ignores the other's bits
        stx APU_FRAME
        stx PPU_ADDRESS
        sta PPU_ADDRESS
        tay                     ; $00 and $01 point at each page in turn, and at page 0 last
        sta $00
        ldx #PAGES - 1
@page:  stx $01
@byte:  sta ($00),y
        sta PPU_DATA
        iny
        bne @byte
        dex
        bpl @page

@color: tya                     ; the palette repeats up to the end of this page
        and #3
        tax
        lda greys,x
        sta PPU_DATA
        iny
        bne @color

; This starts a page, so its loop crosses into no other. It would then take eight cycles, keep step
; with a Dendy's frame, and could read the flag at the one moment that loses it, for ever.
.segment "RUN_HEAD"
wait_for_vblank:
        bit PPU_STATUS
wait_for_flag:
        bit PPU_STATUS
        bpl wait_for_flag
        rts

nes_run:
        jsr wait_for_vblank     ; this also clears the flag, so the first NMI is a frame away

.segment "RUN_NO_SCROLL"
        lda #0                  ; scroll.s loads each axis in place of this

.segment "RUN_FIRST_AXIS"
        sta PPU_SCROLL

.segment "RUN_CONTROL"
        sta PPU_SCROLL
        lda #nes_control
        sta PPU_CONTROL
        lda #nes_mask
        sta PPU_MASK

.segment "RUN_TAIL"
        rts

; A link of this chain may use A. It saves X and Y itself.
.segment "NMI_HEAD"
nmi:    pha
        inc nes_frames

.segment "NMI_TAIL"
        pla
irq:    rti

.segment "RODATA"
greys:  .byte BLACK, DARK_GREY, LIGHT_GREY, WHITE

.ifdef BIG_BOARD                ; which must be set up first, and so has the vectors
.export nes_nmi := nmi, nes_reset := reset
.if !(.defined(MMC3) && .defined(HAS_STATUS))
.export nes_irq := irq
.endif
.else
.segment "VECTORS"
        .addr nmi, reset, irq
.endif
