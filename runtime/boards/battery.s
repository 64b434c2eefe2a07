; Keeps saved games in the cartridge's RAM. A copy is a chain of blocks, and comes to be with the one
; store that enters its first block in the directory. So a save can grow without moving the others.
;
; The build gives SAVE_SLOTS, SAVE_BLOCKS, the most that one copy takes, and SAVES_SIZE, which has
; room for one copy of each slot and one more. Only so much of each chain is protected.

.include "../saves/saves.inc"
.export nes_saves, nes_saves_end, nes_saves_ready

BLOCK_BYTES = 32
LINK        = BLOCK_BYTES - 1   ; where a block has the number of the next, or 0
FIRST_BLOCK = 2
BLOCKS      = SAVES_SIZE / BLOCK_BYTES

slot   = nes_scratch
steps  = nes_scratch + 1
link   = nes_scratch + 2        ; at reset, the address of a byte that names a block
source = nes_scratch + 4

.segment "SAVES"
nes_saves:
directory: .res BLOCK_BYTES     ; the first block of each copy, or 0
in_use:    .res BLOCK_BYTES     ; a bit for each block, worked out anew for each save
           .res SAVES_SIZE - FIRST_BLOCK * BLOCK_BYTES
nes_saves_end:

.assert nes_saves = $6000, lderror, "saved games must stay at $6000"

.segment "BSS"
first:     .res 1               ; of the copy that is being written
last_used: .res 1               ; no block up to this one is free

.segment "RESET_SAVES"          ; before the variables are cleared
        jsr drop_spares
        jsr gather
nes_saves_ready:

.segment "CODE"
; A power cut, or new RAM, can leave a slot with two entries. After this it has at most one.
drop_spares:
        lda #SAVE_SLOTS - 1
@slot:  pha
        asl a
        tax
        lda directory,x
        beq @next
        lda directory + 1,x
        beq @next
        pla
        pha
        jsr nes_find_save
        bcc :+
        jsr nes_store_drop
:       lda nes_save_copy
        eor #1
        sta nes_save_copy
        jsr nes_store_drop
@next:  pla
        sec
        sbc #1
        bcs @slot
        rts

; An earlier build may have had more room, and left blocks where this one has variables. Each is
; copied down, and then one store puts the copy in its place in the chain.
gather: jsr mark_blocks
        ldx #2 * SAVE_SLOTS - 1
@copy:  stx slot
        stx link
        lda #>directory
        sta link + 1
        lda #SAVE_BLOCKS
        sta steps
@block: ldy #0
        lda (link),y
        cmp #FIRST_BLOCK
        bcc @next
        .if BLOCKS < 256
        cmp #BLOCKS
        bcc @stays
        jsr point_at
        lda store_pointer
        sta source
        lda store_pointer + 1
        sta source + 1
        jsr allocate
        ldy #LINK
:       lda (source),y
        sta (store_pointer),y
        dey
        bpl :-
        iny
        lda last_used
        sta (link),y
        .endif
@stays: jsr point_at
        lda store_pointer
        ora #LINK
        sta link
        lda store_pointer + 1
        sta link + 1
        dec steps
        bne @block
@next:  ldx slot
        dex
        bpl @copy
        rts

mark_blocks:
        lda #FIRST_BLOCK - 1
        sta last_used
        lda #0
        ldx #BLOCK_BYTES - 1
:       sta in_use,x
        dex
        bpl :-
        ldx #2 * SAVE_SLOTS - 1
@copy:  stx slot
        lda #SAVE_BLOCKS
        sta steps
        lda directory,x
@block: cmp #FIRST_BLOCK
        bcc @next
        pha
        jsr bit_of
        ora in_use,x
        sta in_use,x
        pla
        jsr point_at
        dec steps
        beq @next
        ldy #LINK
        lda (store_pointer),y
        jmp @block
@next:  ldx slot
        dex
        bpl @copy
        rts

; Gives block A's bit in A, and the place of that in X.
bit_of: pha
        lsr a
        lsr a
        lsr a
        tax
        pla
        and #7
        tay
        lda bits,y
        rts

; Takes the next free block, of which there is always one, and points at it.
allocate:
        inc last_used
        lda last_used
        jsr bit_of
        and in_use,x
        bne allocate
        lda last_used
        jsr point_at
        lda #0
        ldy #LINK
        sta (store_pointer),y
        rts

point_at:
        ldy #0
        sty store_pointer
        .repeat 3
        lsr a
        ror store_pointer
        .endrepeat
        ora #>nes_saves
        sta store_pointer + 1
        rts

nes_store_open:
        ldx nes_save_copy
        lda directory,x
        bne enter
        sec
        rts

nes_store_begin:
        jsr nes_store_drop
        jsr mark_blocks
        jsr allocate
        lda last_used
        sta first
enter:  jsr point_at
        lda store_pointer
        sta nes_save_at
        lda store_pointer + 1
        sta nes_save_at + 1
        clc
        rts

; Points at the place in the stream, with Y zero. Sets Z if that is a link.
.macro resume
        ldy #0
        lda nes_save_at + 1
        sta store_pointer + 1
        lda nes_save_at
        sta store_pointer
        and #LINK
        cmp #LINK
.endmacro

nes_store_get:
        resume
        bne :+
        lda (store_pointer),y
        jsr enter
:       inc nes_save_at
        lda (store_pointer),y
        rts

nes_store_put:
        pha
        resume
        bne :+
        jsr allocate
        resume
        lda last_used
        sta (store_pointer),y
        jsr enter
:       inc nes_save_at
        pla
        sta (store_pointer),y
        rts

nes_store_commit:
        lda first
        bne set_entry

nes_store_drop:
        lda #0
set_entry:
        ldx nes_save_copy
        sta directory,x
        rts

.segment "RODATA"
bits:   .byte 1, 2, 4, 8, 16, 32, 64, 128
