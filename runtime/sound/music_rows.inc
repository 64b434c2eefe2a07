; Reads patterns, as assets/pack/sound/song.py writes them. X is the channel throughout.
;
; An order list holds the addresses of patterns. One whose top bit is cleared is instead the place
; in the list to go back to. A pattern holds cells, and a cell is commands up to one that ends it.

NOTES = 96                      ; the bytes below this are notes
.enum
        CUT = NOTES             ; a note and these four end a cell, unless they come after THEN
        NOTHING
        CUT_AFTER
        SLIDE
        THEN
        NEXT_PATTERN
        STOP
        TIMES
        DELAY
        INSTRUMENT
        MACROS
        VIBRATO
        FADE
        DETUNE
        DUTY
        CHORD
        RISE
        FALL
        GLIDE
.endenum
SHORT_LENGTH     = $80          ; these three hold their operand
SHORT_VOLUME     = $C0
SHORT_INSTRUMENT = $D0
ALL_MACROS       = %11111

no_pattern:
        .byte NEXT_PATTERN

.define HANDLERS_1 do_cut - 1, do_nothing - 1, do_cut_after - 1, do_slide - 1, do_then - 1
.define HANDLERS_2 do_next_pattern - 1, do_stop - 1, do_times - 1, do_delay - 1, do_instrument - 1
.define HANDLERS_3 do_macros - 1, do_vibrato - 1, do_fade - 1, do_detune - 1, do_duty - 1
.define HANDLERS_4 do_bend - 1, do_bend - 1, do_bend - 1, do_bend - 1
handler_low:  .lobytes HANDLERS_1, HANDLERS_2, HANDLERS_3, HANDLERS_4
handler_high: .hibytes HANDLERS_1, HANDLERS_2, HANDLERS_3, HANDLERS_4

read_row:
        lda delay,x             ; a delay lasts no longer than its row
        beq :+
        lda #0
        sta delay,x
        jsr read_cell
:       dec wait,x
        bmi read_cell
        rts

read_cell:
        lda cell_low,x
        sta pointer
        lda cell_high,x
        sta pointer + 1
from_pointer:
        ldy #$FF
next:   iny                     ; Y is at the last byte that was read
        lda (pointer),y
        bpl @low
        cmp #SHORT_VOLUME
        bcs :+
        and #$3F
        sta length,x
        bcc next
:       cmp #SHORT_INSTRUMENT
        bcs :+
        and #$0F
        asl
        asl
        asl
        sta volume,x
        bcc next
:       sbc #SHORT_INSTRUMENT
        sta instrument,x
        bcs next
@low:   cmp #NOTES
        bcc do_note
        sta value
        tax
        lda handler_high - NOTES,x
        pha
        lda handler_low - NOTES,x
        pha
        ldx channel
        iny                     ; a handler that takes no operand steps back again
        lda (pointer),y
        rts

do_note:
        sty offset
        sta note,x
        jsr aim
        lda bend,x
        cmp #GLIDE
        bne :+
        lda gate,x
        bne @tuned
:       jsr arrive
@tuned: lda #0
        sta cut,x
        sta chord_step,x
        lda #15
        sta level,x
        sta gate,x
        lda usual_duty,x
        sta duty,x
        ldy instrument,x
        lda #ALL_MACROS
        jsr start_macros
        ldy offset
end_cell:
        lsr more
        bcc :+
        jmp next
:       lda length,x
        sta wait,x
keep_place:
        tya
        sec
        adc pointer
        sta cell_low,x
        lda pointer + 1
        adc #0
        sta cell_high,x
        rts

do_cut: lda #0
        sta gate,x
do_nothing:
        dey
        bpl end_cell

do_cut_after:
        sta cut,x
        jmp end_cell

do_slide:
        sta rate,x
        iny
        lda (pointer),y
        sty offset
        jsr shifted
        sta note,x
        jsr aim
        lda #SLIDE
        sta bend,x
        ldy offset
        bpl end_cell

do_delay:
        sta delay,x
        jmp keep_place

do_then:
        inc more
        dey
        jmp next

do_stop:
        lda #0
        sta nes_song
        rts

do_next_pattern:
        lda order_high,x
        sta pointer + 1
        lda order_low,x
        sta pointer
        clc
        adc #2
        sta order_low,x
        bcc :+
        inc order_high,x
:       ldy #0
        lda (pointer),y
        sta value
        iny
        lda (pointer),y
        bpl @back
        sta pointer + 1
        lda value
        sta pointer
        jmp from_pointer
@back:  ora #$80
        sta order_high,x
        lda value
        sta order_low,x
        jmp do_next_pattern

do_times:
        jsr read_times
        ldx channel
        dey
        jmp next

read_times:
        ldx #0
:       lda (pointer),y
        sta row_time,x
        iny
        inx
        cpx #4
        bne :-
        rts

do_instrument:
        sta instrument,x
        jmp next

; A release, or a change of instrument within a note.
do_macros:
        pha
        iny
        sty offset
        lda (pointer),y
        tay
        pla
        jsr start_macros
        ldy offset
        jmp next

do_vibrato:
        sta vibrato,x
        bne :+
        sta phase,x
:       jmp next

do_fade:
        sta fade,x
        jmp next

do_detune:
        sta detune,x
        jmp next

do_duty:
        sta usual_duty,x
        sta duty,x
        jmp next

do_bend:
        sta rate,x
        beq :+
        lda value
:       sta bend,x
        jmp next

; A has a bit for each macro of instrument Y that is to start.
start_macros:
        sta value
.ifdef OWN_INSTRUMENTS          ; each is the addresses of its five macros, and its arpeggio's way
        lda pointer
        pha
        lda pointer + 1
        pha
        lda instruments
        sta pointer
        tya
        asl
        tay
        lda instruments + 1
        adc #0
        sta pointer + 1
        lda (pointer),y
        tax
        iny
        lda (pointer),y
        sta pointer + 1
        stx pointer
        ldx channel
        .repeat 5, kind
        lsr value
        bcc :+
        ldy #2 * kind
        lda (pointer),y
        sta macro_low + kind * CHANNELS,x
        iny
        lda (pointer),y
        sta macro_high + kind * CHANNELS,x
        .if kind = 1
        ldy #2 * 5
        lda (pointer),y
        sta arpeggio_way,x
        .endif
:
        .endrepeat
        pla
        sta pointer + 1
        pla
        sta pointer
.else
.import nes_macro_low_0, nes_macro_low_1, nes_macro_low_2, nes_macro_low_3, nes_macro_low_4
.import nes_macro_high_0, nes_macro_high_1, nes_macro_high_2, nes_macro_high_3, nes_macro_high_4
.import nes_arpeggio_way
        .repeat 5, kind
        lsr value
        bcc :+
        lda .ident(.sprintf("nes_macro_low_%d", kind)),y
        sta macro_low + kind * CHANNELS,x
        lda .ident(.sprintf("nes_macro_high_%d", kind)),y
        sta macro_high + kind * CHANNELS,x
        .if kind = 1
        lda nes_arpeggio_way,y
        sta arpeggio_way,x
        .endif
:
        .endrepeat
.endif
        rts
