; A run-time check has failed: halts on a red screen. The report goes at the far end of the stack,
; so it takes no RAM. A and X point at the line's high byte, the kind and the file's name; Y is the
; line's low byte.
;; needs = ["scratch"]
;; labels = { nes_check_line = 2, nes_check_kind = 1, nes_check_file = 32 }
;; routines.nes_check_failed = { takes = "a x y", halts = true }

.include "nes.inc"
.include "../boards/board.inc"
.export nes_check_failed, nes_check_line, nes_check_kind, nes_check_file
.importzp nes_scratch

RED = $16

nes_check_line := $0100
nes_check_kind := $0102
nes_check_file := $0103

.segment "CHECK_HEAD"
nes_check_failed:
        .if .defined(MMC3) && .defined(WORLDS)
        sei                     ; a world's IRQ may be due, and would move the PPU's address
        .endif
        pha
        lda #0
        sta PPU_CONTROL
        sta PPU_MASK
        sta APU_STATUS
        pla
        sta nes_scratch
        stx nes_scratch + 1
        sty nes_check_line
        ldy #$FF
@copy:  iny
        lda (nes_scratch),y
        sta nes_check_line + 1,y
        bne @copy
        tya
        beq @copy               ; that zero was the line's high byte

        bit PPU_STATUS
        jsr point_at_backdrop
        lda #RED
        sta PPU_DATA

.segment "CHECK_TAIL"
        jsr point_at_backdrop   ; with rendering off, the PPU shows the colour that it points at
@halt:  jmp @halt

point_at_backdrop:
        lda #>PALETTE
        sta PPU_ADDRESS
        lda #<PALETTE
        sta PPU_ADDRESS
        rts
