; Queues the packets of areas.inc, for the area that holds the tile at the drawing's column and row.
;; needs = ["drawing", "scratch"]
;; defines = ["AREAS"]

.include "../core/nes.inc"
.include "areas.inc"
.export nes_open_area, nes_add_palette, nes_draw_area
.import nes_open_packet, nes_add_to_packet, nes_draw_end, nes_draw_ring
.importzp nes_packet_count

.segment "CODE"
; Starts a packet of the kind in A, and gives the area's two bits of its attribute byte.
nes_open_area:
        sta nes_packet_count
        jsr nes_open_packet
        sta area_address
        asl a
        dex
        lda nes_draw_ring,x
        sta area_address + 1
        ora #>ATTRIBUTES | AREA_PACKET
        sta nes_draw_ring,x
        inx
        rol area_address + 1    ; the row's top three bits
        lda area_address + 1
        ror area_address + 1
        asl a
        asl a
        asl a
        ora #<ATTRIBUTES
        sta nes_draw_ring,x
        lda area_address
        lsr a
        lsr a
        and #7
        ora nes_draw_ring,x
        sta nes_draw_ring,x
        lda #%00000011
        bit area_address        ; V says that it is a lower area
        bvc :+
        lda #%00110000
:       tax
        lda area_address
        and #2
        cmp #2
        txa
        bcc :+
        asl a
        asl a
:       rts

; Gives the look's palette to the bits in A.
nes_add_palette:
        eor #$FF
        jsr nes_add_to_packet
        eor #$FF
        and look_palette
        jmp nes_add_to_packet

; The column and the row must be even.
nes_draw_area:
        lda #CELL_PACKET
        jsr nes_open_area
        jsr nes_add_palette
        ldy #0
@row:   lda #2
        jsr nes_add_to_packet
        lda area_address + 1
        jsr nes_add_to_packet
        lda area_address
        jsr nes_add_to_packet
        ora #32
        sta area_address
        lda look,y
        jsr nes_add_to_packet
        lda look + 1,y
        jsr nes_add_to_packet
        iny
        iny
        cpy #4
        bne @row
        jmp nes_draw_end
