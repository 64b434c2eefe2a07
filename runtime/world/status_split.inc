; Sets each zone's scroll as the line above it ends. An IRQ finds that moment on MMC3. Elsewhere there
; is only a bar, and the NMI waits for sprite 0 to touch a dot in its last tile. Neither needs the main
; thread, so the zones are steady however late an update is.

LEFT_EDGE = %00000110           ; in PPU_MASK
HIT       = %01000000           ; in PPU_STATUS
IN_VBLANK = %10000000

.ifdef SAMPLES
HEAD_START = 2                  ; half of what a sample's fetch may hold up the CPU
.else
HEAD_START = 0
.endif
IRQ_PAUSE    = 63 - HEAD_START  ; in cycles
SPRITE_PAUSE = 86 - HEAD_START
SUM_CYCLES   = 27

IRQ_LATCH  = $C000
IRQ_RELOAD = $C001
IRQ_OFF    = $E000
IRQ_ON     = $E001

; In a doubled world, both edges of the view share the leftmost tiles of the picture.
.macro hide_left_edge
        .if .defined(DOUBLED_WORLDS) && .defined(WORLDS_ACROSS)
        bit world_flags
        bpl :+
        lda #<(nes_mask & ~LEFT_EDGE)
        sta PPU_MASK
:
        .endif
.endmacro

.macro pause cycles
        .repeat (cycles - 2) / 12
        jsr do_nothing
        .endrepeat
        .if cycles & 1
        bit split
        .endif
        .repeat ((cycles - 2) .mod 12 + 2 - 3 * (cycles & 1)) / 2
        nop
        .endrepeat
.endmacro

; Both signals come at about dot 255 of the line before. The last two writes take effect at once, and
; must fall between dots 257 and 320, on PAL too. The pause has no branch, since one that crossed a
; page would be slower, and the sums fill a part of it. Uses A and X.
.macro write_split cycles
        pause (cycles - SUM_CYCLES)
        lda split + 2
        lsr a
        lsr a
        lsr a
        sta split + 3
        lda split + 1
        and #$38
        asl a
        asl a
        ora split + 3
        tax
        lda split
        asl a
        asl a
        sta PPU_ADDRESS
        lda split + 1
        sta PPU_SCROLL
        lda split + 2
        sta PPU_SCROLL
        stx PPU_ADDRESS
        hide_left_edge
.endmacro

.segment "CODE"
; Puts the scroll of zone X, counting both sets, in `split`.
load_split:
        stx zone
        lda zone_gaps,x
        sta split + 4
        lda zone_pages,x
        sta split
        lda zone_xs,x
        sta split + 2
        lda zone_ys,x
        sta split + 1
do_nothing:
        rts

; Goes to the label unless the picture has several zones.
.macro unless_split label
        .local @has_bar
        .ifdef HAS_RENDERING
        .importzp nes_dark
        lda nes_dark
        bne label
        .endif
        lda nes_view_line
        bne @has_bar
        lda nes_world
        beq label
        hide_left_edge
        jmp label
@has_bar:
.endmacro

.ifdef MMC3
.export nes_irq

.segment "RESET_SCREEN"
        cli

; The counter must be loaded after the last use of PPU_ADDRESS, which clocks it too.
.segment "NMI_SPLIT_IRQ"
        unless_split no_irq
        lda lines + 1
        sec
        sbc #1
        sta IRQ_LATCH
        sta IRQ_RELOAD
        sta IRQ_ON
        txa
        pha
        ldx nes_shown_zones
        inx
        jsr load_split
        pla
        tax
        cli                     ; the sound may last until then
no_irq:

.segment "CODE"
nes_irq:
        pha
        txa
        pha
        sta IRQ_OFF
        lda split + 4
        sta IRQ_LATCH
        write_split IRQ_PAUSE
        .if BANDS
        lda split + 4
        beq :+
        sta IRQ_ON
        ldx zone
        inx
        jsr load_split
:
        .endif
        pla
        tax
        pla
        rti

.else
.importzp nes_status_dot, nes_vblank_left

.macro draw_the_dot
        lda nes_status_lines
        beq :+
        lda dot_address + 1
        sta PPU_ADDRESS
        lda dot_address
        sta PPU_ADDRESS
        lda #nes_status_dot
        sta PPU_DATA
:
.endmacro

; The first step may leave the first vblank no time.
.segment "RUN_DRAWING"
        draw_the_dot

; This follows the drawing, which may have covered the dot, and which leaves time for this.
.segment "NMI_DRAWING"
        lda nes_vblank_left
        beq no_dot
        draw_the_dot
no_dot:

.segment "NMI_SPLIT_SPRITE"
        txa
        pha
        jsr wait_for_the_dot
        pla
        tax

.segment "CODE"
wait_for_the_dot:
        unless_split return
        lda is_waiting
        beq :+
        jmp place_the_sprite    ; a whole picture has had no hit, so the program may have moved it
:       lda has_sprite
        bne wait
        lda nes_oam_missed
        beq arrived
        lda #0
        sta PPU_MASK
return: rts
arrived:
        inc has_sprite
wait:   inc is_waiting
        ldx nes_shown_zones
        inx
        jsr load_split
        ldx #0
:       bit PPU_STATUS          ; the last picture's hit lasts until the vblank ends
        bvc :+
        jsr do_nothing
        jsr do_nothing
        dex
        bne :-
        beq missed              ; no vblank is so long, so the callback has outlasted the bar
:       lda #HIT | IN_VBLANK
:       bit PPU_STATUS
        beq :-
        bvc missed
        write_split SPRITE_PAUSE
missed: dec is_waiting
        rts
.endif
