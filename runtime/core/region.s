; Finds out which console this is, from the length of a frame.
;
; A read of the vblank flag on the very cycle that sets it loses it, so this does not watch the flag
; closely. It looks about every 2,830 cycles, and each console's vblank is under one of those looks:
;
;   look   cycle    console   its flag is up
;    11    31,100   NTSC      29,780 to 32,053
;    12    34,000   PAL       33,247 to 40,706
;    13    36,800   Dendy     35,464 to 37,737
;; ram = { nes_region = 1 }

.include "nes.inc"
.include "region.inc"
.import nes_wait_for_vblank

FIRST_LOOK = 11
LAST_LOOK  = 13

.segment "BSS"
nes_region: .res 1

.segment "RESET_REGION"
        jsr nes_wait_for_vblank
        ldx #256 - FIRST_LOOK
        ldy #0                  ; and the chain goes on with Y at 0
pause:  nop                     ; 11 cycles a turn, even across a page, since no branch is taken
        nop
        dey
        beq look
        jmp pause
look:   inx
        bmi pause
        bit PPU_STATUS
        bmi found
        cpx #LAST_LOOK - FIRST_LOOK
        bne pause
        ldx #0                  ; no console is like this, but an overclocked emulator is
found:  lda regions,x
        sta nes_region

.segment "RODATA"
regions: .byte 60, 50 | IS_PAL, 50 | IS_DENDY
