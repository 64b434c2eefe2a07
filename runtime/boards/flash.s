; Keeps saved games in the SST39SF040 that also holds the program. Each copy has a sector of 4 KiB,
; whose first byte is written last. Three of a bank's four are used: the other holds its number.
;
; A busy chip cannot be read, so its commands run from RAM, and the NMI is off meanwhile. To turn it
; on again without changing the picture, it needs SCROLL_PAGES if scroll_wide.s is linked.

.include "../core/nes.inc"
.include "../saves/saves.inc"
.include "board.inc"
.importzp nes_control

LATCH   = $C000                 ; a write below this goes to the chip
WINDOW  = $8000
FIRST   = $9555                 ; the chip's $5555, with bank 1
SECOND  = $AAAA                 ; and its $2AAA, with bank 0
PROGRAM = $A0
ERASE   = $80
SECTOR  = $30

SECTOR_BYTES     = $1000
SECTORS_PER_BANK = 3
COMMITTED        = $A5
WIPED_BYTES      = 4            ; so many that an interrupted erase cannot bring a copy back

.segment "RODATA"
; Sends command A. Its last write is filled in beforehand.
.scope template
start:  jsr in_ram + unlock - start
        inx
        stx LATCH
        sta FIRST
        cmp #ERASE
        bne bank
        jsr in_ram + unlock - start
bank:   lda #0
        sta LATCH
value:  lda #0
target: sta WINDOW
busy:   lda WINDOW              ; bit 6 changes with each read until it is done
        cmp WINDOW
        bne busy
        rts
unlock: ldx #1
        stx LATCH
        ldy #$AA
        sty FIRST
        dex
        stx LATCH
        ldy #$55
        sty SECOND
        rts
end:
.endscope

COMMAND_BYTES = template::end - template::start
bank   = in_ram + template::bank + 1 - template::start
value  = in_ram + template::value + 1 - template::start
target = in_ram + template::target + 1 - template::start

.segment "BSS"
in_ram: .res COMMAND_BYTES
nmi_on: .res 1                  ; that bit, from `nes.run` on

.segment "RESET_SAVES"
        ldx #COMMAND_BYTES - 1
:       lda template::start,x
        sta in_ram,x
        dex
        bpl :-

.segment "RUN_SAVES"
        lda #NMI_ON
        sta nmi_on

.segment "CODE"
; Goes to the first byte of the copy's sector. The banks are counted down from the last.
rewind: ldx #BANKS
        lda nes_save_copy
        sec
:       dex
        sbc #SECTORS_PER_BANK
        bcs :-
        adc #SECTORS_PER_BANK
        stx bank
        .repeat 4
        asl a
        .endrepeat
        ora #>WINDOW
        sta nes_save_at + 1
        lda #0
        sta nes_save_at
        rts

nes_store_open:
        jsr rewind
        jsr nes_store_get
        eor #COMMITTED
        cmp #1
        rts

nes_store_get:
        lda nes_save_at
        sta store_pointer
        lda nes_save_at + 1
        sta store_pointer + 1
        push_window
        ldy bank
        jsr nes_map
        ldy #0
        lda (store_pointer),y
        tax
        jmp step

nes_store_begin:
        jsr rewind
        jsr stop_nmi
        lda #SECTOR
        ldx #ERASE
        bne send                ; this steps over the first byte

nes_store_put:
        ldx #PROGRAM
send:   sta value
        lda nes_save_at
        sta target
        lda nes_save_at + 1
        sta target + 1
        push_window
        txa
        jsr in_ram
step:   pull_window
        inc nes_save_at
        bne :+
        inc nes_save_at + 1
:       txa
        rts

nes_store_commit:
        jsr rewind
        lda #COMMITTED
        jsr nes_store_put
        jmp restart_nmi

nes_store_drop:
        jsr nes_store_open
        bcs return
        jsr rewind
        jsr stop_nmi
:       lda #0
        jsr nes_store_put
        lda nes_save_at
        cmp #WIPED_BYTES
        bne :-

restart_nmi:
        ldy #$FF
        bne set_control

stop_nmi:
        .ifdef HAS_STATUS       ; only an NMI can keep the bar and the world apart
        .import nes_go_blank
        .importzp nes_status_lines
        lda nmi_on
        beq return
        lda nes_status_lines
        beq :+
        lda #1
        jsr nes_go_blank
:
        .endif
        ldy #<~NMI_ON
        jsr set_control         ; twice: a last NMI may turn the page, or follow this and undo it
        .ifdef SAMPLES          ; which the chip cannot give while it is busy
        lda #%00001111
        sta APU_STATUS
        .endif

; Writes the bits of PPU_CONTROL that are set in Y.
set_control:
        lda nmi_on
        beq return
        tya
        .ifdef WORLDS
        .importzp nes_shown_control
        and nes_shown_control
        .else
        and #nes_control
        .endif
        .ifdef SCROLL_PAGES
        .importzp nes_scroll_page
        sta store_pointer
        lda nes_scroll_page
        lsr a
        lsr a
        ora store_pointer
        .endif
        bit PPU_STATUS          ; or an NMI could start late in a vblank
        sta PPU_CONTROL
return: rts
