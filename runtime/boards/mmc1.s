; MMC1. A register takes five writes of one bit each. An NMI that comes between two of them starts
; the chip's count again and raises a flag, on which the interrupted code sends its bits once more.

.include "window.inc"

CONTROL  = $8000
CHR_BANK = $A000
PRG_BANK = $E000                ; its last bit would turn the cartridge's RAM off
RESTART  = $80                  ; this also fixes the last bank at $C000

.ifdef VERTICAL_MIRRORING
SETTINGS = %01110
.else
SETTINGS = %01111
.endif

; Four bits of A and then a fifth, until no NMI has come in between. The value is kept in Y.
.macro send register, has_five_bits
        .local again, done
again:  tya
        .repeat 3
        sta register
        lsr a
        .endrepeat
        sta register
        .if has_five_bits
        lsr a
        .else
        lda #0
        .endif
        sta register
        lda interrupted
        beq done
        jsr restart
        bmi again
done:
.endmacro

.segment "BSS"
interrupted: .res 1

; The console may start in any bank, so each ends alike.
.repeat BANKS + 1, bank
.scope
        .if bank < ::BANKS
        .segment .sprintf("TAIL_%d", bank)
        .else
        .segment "VECTORS"
        .endif
number: .byte bank
start:  lda #RESTART
        sta CONTROL
        jmp reset
        vectors number, 16, start | $4000
.endscope
.endrepeat

.segment "CODE"
reset:  ldy #0
        sty PPU_CONTROL
        jsr select_chr
        jsr map
        ldy #SETTINGS
        send CONTROL, 0
        jmp nes_reset

restart:
        lda #0
        sta interrupted
        lda #RESTART
        sta CONTROL
        rts

map:    php
        send PRG_BANK, 0
        plp
        rts

.ifndef CHR_RAM
.export nes_select_chr
nes_select_chr:
        asl a                   ; it counts in 4 KiB
        tay
.endif
select_chr:
        send CHR_BANK, 1
        rts

.ifdef SWITCHES_MIRRORING
; A is 1 for horizontal, or 0.
.export nes_set_mirroring
nes_set_mirroring:
        ora #SETTINGS & ~1
        tay
        send CONTROL, 0
        rts
.endif

.ifdef SWITCHES_BANKS
nes_window_bank := $C000 - 16
nes_map := map
nes_nmi_takes_window := restart

nes_nmi_restores_window:
        lda #1
        sta interrupted
        rts

; These load a bit only where it differs from the last.
.repeat BANKS, bank
.ident(.sprintf("nes_to_%d", bank)):
        pha
:       .repeat 5, position
        .if position = 0 || (bank >> position & 1) <> (bank * 2 >> position & 1)
        lda #bank >> position & 1
        .endif
        sta PRG_BANK
        .endrepeat
        lda interrupted
        bne :+
        pla
        rts
:       jsr restart
        bmi :--
.endrepeat
.endif
