; The first page of an NSF file, which stays at $8000. It maps the pages of song A and starts it.

PAGES = $5FF9                   ; the registers for $9000 to $F000
START = $9000
entry = 0

.segment "NSF_MENU"
        ldx #0
        stx entry + 1
        .repeat 3
        asl a
        rol entry + 1
        .endrepeat
        adc #<list
        sta entry
        lda entry + 1
        adc #>list
        sta entry + 1
        ldy #6
:       lda (entry),y
        sta PAGES,y
        dey
        bpl :-
        stx entry
        stx entry + 1
        jmp START
list:                           ; eight bytes for each song follow
