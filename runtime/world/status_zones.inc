; The picture is a few zones, each with a scroll of its own: the bar, any bands of parallax, and the
; view. A bar is a band that does not move. Their scrolls are kept twice, so that the main thread can
; work out the next while the last are showing. The top zone's is the one that the NMI always sets.

.ifndef BANDS                   ; the most that a world has
BANDS = 0
.endif
ZONES = 2 + BANDS

.segment "BSS"
nes_view_line:   .res 1         ; where the last zone starts
nes_next_zones:  .res 1         ; 0 or ZONES
nes_shown_zones: .res 1
zones:
last_zone:   .res 1
zone:        .res 1             ; whose scroll is in `split`
lines:       .res ZONES         ; where each starts
speeds:      .res ZONES         ; in sixteenths of the camera's
zone_pages:  .res 2 * ZONES
zone_xs:     .res 2 * ZONES
zone_ys:     .res 2 * ZONES
zone_gaps:   .res 2 * ZONES     ; the lines to the next, less one; 0 for the last

.segment "CODE"
; Bands that the bar hides are left out.
find_zones:
        ldx #0
        stx lines
        stx speeds
        lda nes_status_lines
        beq :+
        inx
        sta lines,x
:       .repeat BANDS, band
        .import .ident(.sprintf("nes_band_%d_end", band)), .ident(.sprintf("nes_band_%d_speed", band))
        ldy nes_world
        lda .ident(.sprintf("nes_band_%d_speed", band)) - 1,y
        sta speeds,x
        lda lines,x
        cmp .ident(.sprintf("nes_band_%d_end", band)) - 1,y
        bcs :+
        inx
        lda .ident(.sprintf("nes_band_%d_end", band)) - 1,y
        sta lines,x
:
        .endrepeat
        stx last_zone
        lda lines,x
        sta nes_view_line
        lda #0
@gap:   sta zone_gaps,x
        sta zone_gaps + ZONES,x
        dex
        bmi @done
        lda lines + 1,x
        clc
        sbc lines,x
        bcs @gap
@done:  rts

.ifdef WORLDS
.import nes_next_world_scroll
next_x    = nes_next_world_scroll
next_y    = nes_next_world_scroll + 1
next_page = nes_next_world_scroll + 2

; Takes the view's scroll from those three, and leaves the top zone's there.
nes_build_zones:
        lda nes_shown_zones
        eor #ZONES
        sta nes_next_zones
        clc
        adc last_zone
        tax
        ldy last_zone
        beq @done
@zone:  lda next_x
        sta zone_xs,x
        lda next_y
        sta zone_ys,x
        lda next_page
        sta zone_pages,x
        lda #0
        sta next_page
        .if BANDS
        sta next_x
        lda speeds - 1,y
        beq :+
        jsr scale
:       lda lines - 1,y
        .else
        sta next_x
        .endif
        sta next_y
        dex
        dey
        bne @zone
@done:  rts

.if BANDS
; The camera times A sixteenths. Keeps X and Y.
scale:  sta nes_scratch
        lda #0
        .repeat 4
        lsr nes_scratch
        bcc :+
        pha
        lda next_x
        clc
        adc nes_camera
        sta next_x
        pla
        adc nes_camera + 1
:       ror a
        ror next_x
        .endrepeat
        and #1
        sta next_page
        rts
.endif
.else
nes_build_zones:
.endif
