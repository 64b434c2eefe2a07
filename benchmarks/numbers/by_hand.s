; What number_cycles.py's statements come to when they are written by hand, on the same variables.

.export _Mark, _MoveByHand, _AddByHand, _CompareByHand, _CompareSignedByHand
.export _DoubleByHand, _ShiftByHand, _ShiftSignedByHand
.importzp _Bats, _L, _M, _U, _V, _B

BATS = 8
fraction       = _Bats
low            = _Bats + BATS
high           = _Bats + 2 * BATS
speed_fraction = _Bats + 3 * BATS
speed          = _Bats + 4 * BATS

.segment "CODE"
_Mark:  sta $5000
        rts

_MoveByHand:
        ldx #BATS - 1
@bat:   clc
        lda fraction,x
        adc speed_fraction,x
        sta fraction,x
        lda speed,x
        bpl :+
        dec high,x
:       adc low,x
        sta low,x
        bcc :+
        inc high,x
:       dex
        bpl @bat
        rts

_AddByHand:
        clc
.repeat 4, place
        lda _L + place
        adc _M + place
        sta _L + place
.endrepeat
        rts

_CompareByHand:
        lda _U
        cmp _V
.repeat 3, place
        lda _U + 1 + place
        sbc _V + 1 + place
.endrepeat
        bcs :+
        inc _B
:       rts

_CompareSignedByHand:
        lda _L
        cmp _M
.repeat 3, place
        lda _L + 1 + place
        sbc _M + 1 + place
.endrepeat
        bvc :+
        eor #$80
:       bpl :+
        inc _B
:       rts

_DoubleByHand:
        asl _U
        rol _U + 1
        rol _U + 2
        rol _U + 3
        rts

_ShiftByHand:
        lda _U + 3
.repeat 3
        lsr a
        ror _U + 2
        ror _U + 1
        ror _U
.endrepeat
        sta _U + 3
        rts

_ShiftSignedByHand:
        lda _L + 3
.repeat 2
        cmp #$80
        ror a
        ror _L + 2
        ror _L + 1
        ror _L
.endrepeat
        sta _L + 3
        rts
