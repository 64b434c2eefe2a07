; MMC3. One register picks the bank at $8000, and stays selected, so that one store maps a bank.
; The last three banks stay at $A000, $C000 and $E000.

.include "window.inc"

SELECT      = $8000
DATA        = $8001
MIRRORING   = $A000
RAM_CONTROL = $A001
IRQ_OFF     = $E000

CHR_REGISTERS = 6
WINDOW        = 6
FIRST_FIXED   = 7
WRITABLE      = $80

.segment "VECTORS"              ; only this bank is certain at first
reset:  lda #0
        sta PPU_CONTROL
        sta IRQ_OFF
        lda #FIRST_FIXED
        sta SELECT
        lda #BANKS
        sta DATA
        jmp set_up
        vectors reset, 32, reset

number_the_banks

.segment "BSS"
selected: .res 1                ; what the NMI must leave selected, with WINDOW as zero

.segment "CODE"
set_up: lda #0
        jsr select_chr
        lda #0
        sta DATA
        .ifndef VERTICAL_MIRRORING
        lda #1
        .endif
        sta MIRRORING
        lda #WRITABLE
        sta RAM_CONTROL
        jmp nes_reset

.ifndef CHR_RAM
.export nes_select_chr := select_chr
.endif
select_chr:
        asl a                   ; it counts in 1 KiB
        asl a
        asl a
        ldy #0
@next:  pha
        jsr select
        pla
        sta DATA
        cpy #2                  ; the first two registers take 2 KiB each
        bcs :+
        adc #1
        sec
:       adc #0
        iny
        cpy #CHR_REGISTERS
        bne @next
select: tya
        eor #WINDOW
        sta selected
        sty SELECT
        rts

.ifdef SWITCHES_MIRRORING
; A is 1 for horizontal, or 0.
.export nes_set_mirroring
nes_set_mirroring:
        sta MIRRORING
        rts
.endif

.ifdef SWITCHES_BANKS
nes_map:
        sty DATA
        rts

nes_nmi_takes_window:
        lda #WINDOW
        sta SELECT
        rts

nes_nmi_restores_window:
        lda selected
        eor #WINDOW
        sta SELECT
        rts

map_by_one_store DATA, 0
.endif
