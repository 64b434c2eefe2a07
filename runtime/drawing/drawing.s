; Background writes of any length, in a ring of packets: a count, an address and that many tiles, or
; one tile if the count's top bit is set. The NMI sends as many as its budget allows. The main thread
; waits when the ring is full, and sends them itself until the NMI is running.
;; needs = ["scroll"]
;; zero_page = {
;;     nes_draw_head = 1, nes_draw_tail = 1, nes_draw_sent = 1, nes_draw_budget = 1,
;;     nes_draw_column = 1, nes_draw_row = 1, cursor = 1, count = 1, spent = 1,
;; }
;; ram = { nes_draw_ring = 256 }
;; vblank = 682
;; vblank_per_tile = 17
;; takes_turns = true
;; routines.nes_drawing = { returns = "a", clobbers = "a" }
;; routines.nes_drop_drawing = { clobbers = "a" }

.include "../core/nes.inc"
.include "../core/turns.inc"
.export nes_drawing, nes_drop_drawing, nes_draw_ring, nes_send_drawing
.export nes_draw_at, nes_draw_tile, nes_draw_repeated, nes_draw_end, nes_draw_byte
.export nes_open_packet := open, nes_add_to_packet := add
.exportzp nes_packet_count := count
.exportzp nes_draw_head, nes_draw_tail, nes_draw_sent, nes_draw_column, nes_draw_row
.exportzp nes_draw_budget, nes_usual_budget = ONE_ROW + nes_spare_tiles
.importzp nes_spare_tiles

head   = nes_draw_head
tail   = nes_draw_tail
column = nes_draw_column
row    = nes_draw_row
ring   = nes_draw_ring

; The budget is in tiles. `vblank` above is for one row, and the compiler says how many more fit.
PACKET_COST = 4
ONE_ROW     = PACKET_COST + 32
LONGEST     = 3 + 32
REPEATED    = $80

AROUND_PACKETS = 102            ; cycles

.segment "ZEROPAGE"
nes_draw_head:   .res 1
nes_draw_tail:   .res 1
nes_draw_sent:   .res 1         ; where the latest sending began
nes_draw_column: .res 1
nes_draw_row:    .res 1
cursor:          .res 1         ; the end of the packet that is being written
count:           .res 1
spent:           .res 1
nes_draw_budget: .res 1         ; zero until the NMI is running

.segment "BULK_BSS"
nes_draw_ring: .res 256

.segment "RUN_DRAWING"
        lda #nes_usual_budget
        sta nes_draw_budget

.segment "NMI_DRAWING"
        lda tail
        sta nes_draw_sent
        cmp head
        beq done
        take_turn AROUND_PACKETS, done
        txa
        pha
        tya
        pha
        lda nes_draw_budget
        .ifdef WORLDS
        bmi :+                  ; the picture is off
        lda nes_vblank_left
        sbc nes_drawing_leaves  ; taking the turn has set the carry
        bcs :+
        lda #0
        sta nes_drawing_leaves
        lda nes_vblank_left
:       jsr send
        lda spent
        eor #$FF
        bpl :+
        lda #0
:       clc
        adc nes_drawing_leaves
        ora #1                  ; the status bar's dot may need mending
        sta nes_vblank_left
        .else
        jsr send
        .endif
        pla
        tay
        pla
        tax
done:

.ifdef WORLDS
.segment "NMI_CLAIMS"
        lda tail
        cmp head
        beq no_claim
        unless_favoured FOR_DRAWING, no_claim
        txa
        pha
        ldx tail
        lda ring,x
        and #<~REPEATED
        .ifdef AREAS
        cmp #CELL_PACKET
        bne :+
        lda #CELL_PACKET + CELL_SURCHARGE
:
        .ifdef SAMPLES
        clc
        adc #READ_SURCHARGE + SAVE_SURCHARGE
        .endif
        .endif
        clc
        adc #PACKET_COST + TURNS {AROUND_PACKETS}
        sta nes_palettes_leave
        pla
        tax
no_claim:
.endif

; For when the picture is off. Leaves the ring empty.
.segment "SEND_HEAD"
nes_send_drawing:
        lda tail
        sta nes_draw_sent
more:   lda tail
        cmp head
        beq sent
        lda #255
        jsr send
        jmp more
sent:

.segment "SEND_TAIL"
        rts

.segment "CODE"
send:   eor #$FF
        sta spent
        ldx tail
send_next:
        lda ring,x
        and #<~REPEATED
        tay
        clc
        adc #PACKET_COST
        adc spent
        bcs @stop
        sta spent
        lda ring,x
        asl a
        inx
        lda ring,x
        .ifdef AREAS
        bmi send_area
        .endif
        sta PPU_ADDRESS
        inx
        lda ring,x
        sta PPU_ADDRESS
        inx
        bcs @same
@tile:  lda ring,x
        sta PPU_DATA
        inx
        dey
        bne @tile
@next:  cpx head
        bne send_next
@stop:  stx tail
        rts
@same:  lda ring,x
        inx
@again: sta PPU_DATA
        dey
        bne @again
        beq @next

.ifdef AREAS
.include "send_areas.inc"
.endif

nes_drawing:
        lda head
        eor tail
        beq :+
        lda #1
:       rts

nes_drop_drawing:
        lda head
        sta tail
        rts

; Tiles go from column X of row Y rightwards. Columns from 32 and rows from 30 are the other nametables.
nes_draw_at:
        stx column
        sty row
        rts

; Adds the tile in A, and keeps Y.
nes_draw_tile:
        jsr add
        inc count
        inc column
        lda column
        and #31
        beq nes_draw_end
        rts

; A whole packet: the tile in A, X times. They must fit on the nametable's row. Keeps Y.
nes_draw_repeated:
        pha
        txa
        pha
        jsr open
        pla
        ora #REPEATED
        sta count
        pla
        jsr add
        lda count
        and #<~REPEATED
        clc
        adc column
        sta column

nes_draw_end:
        lda count
        beq @done
        ldx head
        sta ring,x
        lda #0
        sta count
        lda row
        cmp #60
        bcs @done
        lda cursor
        sta head
        lda nes_draw_budget
        bne @done
        tya
        pha
        jsr nes_send_drawing
        pla
        tay
@done:  rts

; The byte in A, for the address in X (high) and Y.
nes_draw_byte:
        pha
        txa
        jsr start_packet
        tya
        sta ring,x
        lda #0
        sta row
        inc count
        pla
        jsr add
        jmp nes_draw_end

add:    ldx count
        bne :+
        pha
        jsr open
        pla
:       ldx cursor
        sta ring,x
        inc cursor
        rts

open:   lda row
        cmp #30
        bcc :+
        adc #64 - 30 - 1        ; so that bit 6 is that of the lower nametables
:       pha
        lsr a
        lsr a
        lsr a
        sta cursor
        lda column
        and #32
        lsr a
        lsr a
        lsr a
        ora cursor
        ora #>NAMETABLE
        jsr start_packet
        pla
        .repeat 5
        asl a
        .endrepeat
        eor column
        and #<~31
        eor column
        sta ring,x
        rts

; Waits for room and stores the high byte of the address. X is left where its low byte goes.
start_packet:
        pha
@wait:  lda tail
        clc
        sbc head
        cmp #LONGEST
        bcc @wait
        pla
        ldx head
        inx
        sta ring,x
        inx
        stx cursor
        inc cursor
        rts
