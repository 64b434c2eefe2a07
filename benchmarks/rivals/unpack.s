.export _WorkByHand
.import _Stream, _Plain

.zeropage
source:  .res 2
target:  .res 2
earlier: .res 2
count:   .res 1

.code
_WorkByHand:
        lda #<_Stream
        sta source
        lda #>_Stream
        sta source+1
        lda #<(_Plain + 128)
        sta target
        lda #>(_Plain + 128)
        sta target+1
        clc
@token: ldy #0
        lda (source),y
        inc source
        bne :+
        inc source+1
:       tax
        and #15
        adc #3                  ; each pass starts with the carry clear
        sta count
        txa
        bmi @copy
@new:   lda (source),y
        sta (target),y
        iny
        cpy count
        bne @new
        tya
        clc
        adc source
        sta source
        bcc @next
        inc source+1
        bcs @next
@copy:  lda (source),y
        ora #128
        eor #127
        adc target
        sta earlier
        lda target+1
        adc #$FF
        sta earlier+1
        inc source
        bne @old
        inc source+1
@old:   lda (earlier),y
        sta (target),y
        iny
        cpy count
        bne @old
@next:  tya
        clc
        adc target
        sta target
        bcc :+
        inc target+1
:       cmp #<(_Plain + 620)
        lda target+1
        sbc #>(_Plain + 620)
        bcc @token
        rts
