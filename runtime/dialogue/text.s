; Unpacks a text, letter by letter. nes_pascal/assets/pack/text_codec.py describes the format.
;
; A stack holds the symbols that come next. A filled-in value is pushed there too, and so is the place
; in a text that another has interrupted, so the program can read a phrase in the middle of a passage.
;; needs = ["scratch"]
;; ram = { place = 2, bank = 1, bits = 1, depth = 1 }
;; routines.nes_forget_text = {}
;; routines.nes_insert_passage = { takes = "a x" }
;; routines.nes_insert_phrase = { takes = "a x" }
;; routines.nes_insert_number = { takes = "a x" }
;; routines.nes_next_letter = { returns = "a" }
;; routines.nes_text_width = { takes = "a x", returns = "a" }

.include "../boards/board.inc"
.export nes_forget_text, nes_insert_passage, nes_insert_phrase, nes_insert_number
.export nes_next_letter, nes_text_width
.importzp nes_scratch

.segment "BSS"
place: .res 2                   ; of the next byte
bank:  .res 1
bits:  .res 1                   ; those still to be read, and a 1 behind them
depth: .res 1

.ifndef TEXT_DEPTH              ; as the first, unused build of this file has it
.segment "CODE"
nes_forget_text:
nes_insert_passage:
nes_insert_phrase:
nes_insert_number:
nes_next_letter:
nes_text_width:
.else
.import nes_text_index, nes_text_pairs, nes_text_fillings
.import nes_codes_low, nes_codes_high, nes_first_code_low, nes_first_code_high

; The letters that are none. The program sees only the first three.
FINISHED = 0
RETURN   = 3
NOTHING  = 4
FILL     = 5
FIRST_FILLING = 16
READ_ON  = $80                  ; as the high byte of a symbol: the next is to be read from the text

; What a filling is. The low bits are its count of bytes, and the top bit says that it has a sign.
BYTES    = %00000111
A_STRING = %00000000
A_CHAR   = %00010001
A_PHRASE = %00010010

pointer = nes_scratch
high    = nes_scratch + 2       ; of a code or a symbol
low     = nes_scratch + 3
value   = nes_scratch + 2       ; four bytes
kind    = nes_scratch + 6
stride  = nes_scratch + 7       ; from one byte of a variable to the next; or a string's longest

.segment "BULK_BSS"
lows:  .res TEXT_DEPTH
highs: .res TEXT_DEPTH

.macro enter_bank source
        .ifdef FAR_TEXTS
        push_window
        ldy source
        jsr nes_map
        .endif
.endmacro

; Uses A and Y.
.macro leave_bank
        .ifdef FAR_TEXTS
        pull_window
        .endif
.endmacro

.ifdef FAR_TEXTS
.importzp nes_text_index_prg, nes_text_pairs_prg
.endif

.segment "CODE"
nes_forget_text:
        lda #0
        sta depth
        rts

; The text numbered A and X comes next, and then FINISHED.
nes_insert_passage:
nes_insert_phrase:
        jsr point_at_entry
        lda #FINISHED
        jsr push_letter
start_text:
        lda place
        ldy place + 1
        jsr push
        lda bits
        ldy bank
        jsr push
        ldy #READ_ON
        jsr push
        enter_bank #nes_text_index_prg
        ldy #2
:       lda (pointer),y
        sta place,y
        dey
        bpl :-
        lda #$80
        sta bits
        leave_bank
        rts

nes_text_width:
        jsr point_at_entry
        enter_bank #nes_text_index_prg
        ldy #3
        lda (pointer),y
        tax
        leave_bank
        txa
        rts

point_at_entry:
        stx pointer + 1
        .repeat 2
        asl a
        rol pointer + 1
        .endrepeat
        adc #<nes_text_index
        sta pointer
        lda pointer + 1
        adc #>nes_text_index
        sta pointer + 1
        rts

; A program's own strings can hold anything.
push_char:
        cmp #' '
        bcs push_letter
        lda #' '
push_letter:
        ldy #0
push:   ldx depth
        inc depth
        sta lows,x
        tya
        sta highs,x
        rts

return: ldx depth
        dex
        dex
        lda lows,x
        sta bits
        lda highs,x
        sta bank
        dex
        lda lows,x
        sta place
        lda highs,x
        sta place + 1
        stx depth
nes_next_letter:
        jsr next_symbol
        cmp #RETURN
        beq return
        cmp #FILL
        bne :+
        jsr next_symbol
        jsr fill
        jmp nes_next_letter
:       tax
        rts

; The next that is not a pair.
next_symbol:
        ldx depth
        lda highs - 1,x
        bmi read_symbol
        dec depth
        ldy lows - 1,x
        tax
        bne :+
        tya
        rts
:       sta high
        sty low
        enter_bank #nes_text_pairs_prg
        jmp expand

read_symbol:
        enter_bank bank
        lda #0
        sta high
        ldx #$FF
@bit:   asl bits
        beq @byte
@read:  rol a
        rol high
        inx
        sec
        sbc nes_codes_low,x
        tay
        lda high
        sbc nes_codes_high,x
        sta high
        tya
        bcs @bit
        adc nes_first_code_low,x ; of the next length, since the code is now counted back from there
        sta low
        lda high
        adc nes_first_code_high,x
        sta high
        .ifdef FAR_TEXTS
        ldy #nes_text_pairs_prg
        jsr nes_map
        .endif
        jmp expand
@byte:  sta low
        lda place
        sta pointer
        lda place + 1
        sta pointer + 1
        inc place
        bne :+
        inc place + 1
:       ldy #0
        lda (pointer),y
        rol a                   ; the last 1 has left the carry set
        sta bits
        lda low
        jmp @read

; Goes down the left halves of the pair in `low` and `high`, and pushes the right ones.
expand: lda high
        sta pointer + 1
        lda low
        asl a
        rol pointer + 1
        adc low
        tax
        lda pointer + 1
        adc high
        tay
        txa
        adc #<(nes_text_pairs - 3 * 256)
        sta pointer
        tya
        adc #>(nes_text_pairs - 3 * 256)
        sta pointer + 1
        ldx depth
        ldy #0
        lda (pointer),y
        sta low
        iny
        lda (pointer),y
        sta lows,x
        iny
        lda (pointer),y
        and #$0F
        sta highs,x
        bne @push
        lda lows,x
        cmp #NOTHING
        beq @left
@push:  inc depth
@left:  lda (pointer),y
        .repeat 4
        lsr a
        .endrepeat
        sta high
        bne expand
        leave_bank
        lda low
        rts

; Pushes the value of the filling in A.
fill:   sec
        sbc #FIRST_FILLING
        tax
        enter_bank #nes_text_pairs_prg
        .repeat 5, column
        lda nes_text_fillings + column * TEXT_FILLINGS,x
        .if column < 2
        sta pointer + column
        .else
        sta kind + column - 2
        .endif
        .endrepeat
        leave_bank
        ldy #0
        lda kind
        beq fill_string
        ldx #0
@byte:  lda (pointer),y
        sta value,x
        lda pointer
        clc
        adc stride
        sta pointer
        lda pointer + 1
        adc stride + 1
        sta pointer + 1
        inx
        txa
        eor kind
        and #BYTES
        bne @byte
        lda kind
        cmp #A_CHAR
        beq @char
        cmp #A_PHRASE
        bne push_number
        lda value
        ldx value + 1
        jsr point_at_entry
        jmp start_text
@char:  lda value
        jmp push_char

fill_string:
        lda (pointer),y
        cmp stride
        bcc :+
        lda stride
:       sta low
@char:  ldy low
        beq @done
        lda (pointer),y
        jsr push_char
        dec low
        bpl @char
@done:  rts

; The word in A and X comes next, and then FINISHED.
nes_insert_number:
        sta value
        stx value + 1
        lda #FINISHED
        sta kind
        jsr push_letter
        ldx #2

; Its X bytes are in `value`. The digits come last first, as the stack wants them.
push_number:
        stx stride
        lda kind
        and value - 1,x
        sta kind
        bpl @digit
        ldx #0
        ldy stride
        sec
:       lda #0
        sbc value,x
        sta value,x
        inx
        dey
        bne :-
@digit: ldx stride
        lda #0
@byte:  ldy #8
@bit:   asl value - 1,x
        rol a
        cmp #10
        bcc :+
        sbc #10
        inc value - 1,x
:       dey
        bne @bit
        dex
        bne @byte
        ora #'0'
        jsr push_letter
        ldx stride
:       lda value - 1,x
        bne @digit
        dec stride
        dex
        bne :-
        bit kind
        bpl @done
        lda #'-'
        jmp push_letter
@done:  rts
.endif
