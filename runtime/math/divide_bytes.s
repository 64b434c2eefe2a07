; Long division by a byte, giving the quotient and then the remainder.
;; needs = ["scratch"]
;; routines.nes_divide_bytes = { takes = "0 2", returns = "0 a", clobbers = "a x", cycles = 220 }
;; routines.nes_divide_by_byte = {
;;     takes = "0 a 2", returns = "0 1 a", clobbers = "a x", cycles = 490,
;; }

.export nes_divide_bytes, nes_divide_by_byte
.importzp nes_scratch

low     = nes_scratch
high    = nes_scratch + 1
divisor = nes_scratch + 2

.segment "CODE"
nes_divide_by_byte:
        ldx #0
        stx high
        cmp divisor
        bcc bring_down          ; the high byte is its own remainder
        ldx low
        stx high
        sta low
        jsr nes_divide_bytes
        pha
        lda low
        ldx high
        sta high
        stx low
        pla
        jmp bring_down

nes_divide_bytes:
        lda #0
bring_down:
        ldx #8
        asl low
@bit:   rol a
        bcs @fits
        cmp divisor
        bcc @next
@fits:  sbc divisor
        sec
@next:  rol low
        dex
        bne @bit
        rts
