.export _WorkByHand
.import _Sparks

x_low   = _Sparks
x_high  = _Sparks + 48
y_low   = _Sparks + 2 * 48
y_high  = _Sparks + 3 * 48
vx_low  = _Sparks + 4 * 48
vx_high = _Sparks + 5 * 48
vy_low  = _Sparks + 6 * 48
vy_high = _Sparks + 7 * 48
life    = _Sparks + 8 * 48

.code
_WorkByHand:
        ldy #40
        clc                     ; and so it is at the start of each pass
@step:  ldx #47
@spark: lda life,x
        beq @next
        dec life,x
        lda x_low,x
        adc vx_low,x
        sta x_low,x
        lda x_high,x
        adc vx_high,x
        sta x_high,x
        clc
        lda vy_low,x
        adc #12
        sta vy_low,x
        bcc :+
        inc vy_high,x
        clc
:       adc y_low,x
        sta y_low,x
        lda y_high,x
        adc vy_high,x
        cmp #200
        bcs @bounce
@store: sta y_high,x
@next:  dex
        bpl @spark
        dey
        bne @step
        rts
@bounce:
        lda #64
        sbc vy_low,x
        sta vy_low,x
        lda #0
        sbc vy_high,x
        sta vy_high,x
        lda #$FF
        sta y_low,x
        lda #199
        clc
        bcc @store
