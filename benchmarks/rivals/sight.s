.export _WorkByHand
.import _Wall, _PlaceX, _PlaceY, _Seen

.zeropage
row:     .res 2
down:    .res 2                 ; what a step in Y adds to `row`
across:  .res 1
dx:      .res 1
dy:      .res 1
x_limit: .res 1
y_limit: .res 1
error:   .res 1                 ; plus 64, so that it is never negative
twice:   .res 1
steps:   .res 1

.code
_WorkByHand:
        ldx #63
@place: ldy #1
        lda _PlaceX,x
        sec
        sbc #16
        bcs :+
        eor #$FF
        adc #1
        ldy #$FF
:       sty across
        sta dx
        sta steps
        ora #128
        sta y_limit
        ldy #32
        sty down
        ldy #0
        lda _PlaceY,x
        sec
        sbc #15
        bcs :+
        eor #$FF
        adc #1
        ldy #<-32
        sty down
        ldy #$FF
:       sty down+1
        sta dy
        cmp steps
        bcc :+
        sta steps
:       lda #129
        sec
        sbc dy
        sta x_limit
        lda dx
        ora #64
        sbc dy
        sta error
        lda #<(_Wall + 15 * 32)
        sta row
        lda #>(_Wall + 15 * 32)
        sta row+1
        ldy #16
        lda steps
        beq @seen
@step:  lda error
        asl a
        sta twice
        cmp x_limit
        bcc :+
        lda error
        sbc dy
        sta error
        tya
        clc
        adc across
        tay
        lda twice
:       cmp y_limit
        bcs :+
        lda error
        adc dx
        sta error
        lda row
        adc down
        sta row
        lda row+1
        adc down+1
        sta row+1
:       lda (row),y
        bne @known
        dec steps
        bne @step
@seen:  lda #0
@known: eor #1
        sta _Seen,x
        dex
        bmi :+
        jmp @place
:       rts
