; Plays a screen's animated tiles by rewriting them in CHR-RAM. Each NMI ends by copying those that
; are due into RAM, so the next one sends them without a change of bank. For the scripts, and for
; TILE_TRACKS and STAGED_TILES, see nes_pascal/assets/pack/tile_scripts.py.

.include "../core/nes.inc"
.include "../core/turns.inc"
.export nes_animate_tiles
.import nes_tile_script_low, nes_tile_script_high, nes_tile_script_prg
.importzp nes_screen, nes_tile_step

step = nes_tile_step

STEP_BYTES = 4
STAGED     = 2 + 16             ; an address and a tile
LATEST     = <-127

; Beside a world, each takes a turn of its own.
TILE_CYCLES  = 204
FIRST_CYCLES = 34 + TILE_CYCLES

.segment "BSS"
tracks: .res 1
bank:   .res 1
lows:   .res TILE_TRACKS        ; each track's next step
highs:  .res TILE_TRACKS
timers: .res TILE_TRACKS        ; the frames until it is due; below zero it is late
busy:   .res 1                  ; an NMI is staging, or has tiles ready
ready:  .res 1                  ; in bytes, as is the next
filled: .res 1
staged: .res STAGED * STAGED_TILES
.ifdef WORLDS
unsent: .res 1                  ; where they go on
.endif

track = filled                  ; while a tile is being staged

.segment "NMI_TILES"
        lda ready
        beq sent
        take_turn FIRST_CYCLES, sent
        txa
        pha
        jsr send
        pla
        tax
sent:

.ifdef WORLDS
.segment "NMI_CLAIMS"
        lda ready
        beq no_claim
        unless_favoured FOR_ANIMATION, no_claim
        lda #TURNS {FIRST_CYCLES}
        sta nes_palettes_leave
        sta nes_drawing_leaves
no_claim:
.endif

; A blank frame skips this, so a screen can load undisturbed.
.segment "NMI_STAGE_TILES"
        lda busy
        bne done
        inc busy
        txa
        pha
        tya
        pha
        jsr tick
        pla
        tay
        pla
        tax
done:

; This is linked after screen_tiles.s, and so follows the loading of the screen's set.
.segment "SCREEN_TILES"
        ldx nes_screen
        jsr nes_animate_tiles
        ldx nes_screen

.segment "CODE"
; Starts script X, and sends each tile's first frame. The picture must be blank.
nes_animate_tiles:
        .ifdef FAR_TILE_SCRIPTS
        push_window
        ldy nes_tile_script_prg,x
        sty bank
        jsr nes_map
        .endif
        lda nes_tile_script_low,x
        sta step
        lda nes_tile_script_high,x
        sta step + 1
        ldy #0
        lda (step),y
        sta tracks
        tax
        bpl @counted
@track: iny
        lda (step),y
        sta lows,x
        iny
        lda (step),y
        sta highs,x
        lda #0
        sta timers,x
@counted:
        dex
        bpl @track
        bmi @stage
@send:  .ifdef WORLDS
        lda #$FF
        sta nes_vblank_left
        .endif
        jsr send
@stage: jsr stage
        jsr publish
        bne @send
        .ifdef FAR_TILE_SCRIPTS
        pull_window
        .endif
        rts

tick:   ldy #0                  ; counts the tracks that are due
        sty filled
        ldx tracks
        bpl @next
@track: lda timers,x
        cmp #LATEST
        beq @due
        dec timers,x
        beq @due
        bpl @next
@due:   iny
@next:  dex
        bpl @track
        tya
        beq publish
        .ifdef FAR_TILE_SCRIPTS
        nmi_push_window
        ldy bank
        jsr nes_map
        jsr stage
        nmi_pull_window
        .else
        jsr stage
        .endif
publish:
        lda filled
        beq @idle
        sta ready
        rts
@idle:  sta ready
        sta busy
        rts

; Takes the steps that are due, while there is room for their tiles.
stage:  lda #0
        sta filled
        .ifdef WORLDS
        sta unsent
        .endif
        ldx tracks
@next:  dex
        bmi @done
@track: lda timers,x
        beq @due
        bpl @next
@due:   lda lows,x
        sta step
        clc
        adc #STEP_BYTES
        sta lows,x
        lda highs,x
        sta step + 1
        adc #0
        sta highs,x
        ldy #0
        lda (step),y
        adc timers,x
        sta timers,x
        iny
        lda (step),y
        pha
        iny
        lda (step),y
        bmi @tile
        ora #$80                ; it is a jump
        sta highs,x
        pla
        sta lows,x
        jmp @track
@tile:  pha
        iny
        lda (step),y
        tay
        txa
        ldx filled
        sta track
        tya
        .repeat 4
        lsr a
        .endrepeat
        sta staged,x
        tya
        .repeat 4
        asl a
        .endrepeat
        sta staged + 1,x
        pla
        sta step + 1
        pla
        sta step
        jsr copy
        cmp #STAGED * STAGED_TILES
        bne @track
@done:  rts

; To X on. Leaves `filled` in A, and the track in X.
copy:   ldy #0
        .repeat 16, offset
        .if offset
        iny
        .endif
        lda (step),y
        sta staged + 2 + offset,x
        .endrepeat
        txa
        clc
        adc #STAGED
        ldx track
        sta filled
        rts

; video/tile_animation.s declares the cycles of this. Uses A and X.
send:   .ifdef WORLDS
        ldx unsent
        .else
        ldx #0
        .endif
tile:   .repeat STAGED, offset
        lda staged + offset,x
        sta PPU_ADDRESS + (offset >= 2)
        .endrepeat
        txa
        clc
        adc #STAGED
        tax
        cpx ready
        .ifdef WORLDS
        beq all_sent
        take_turn TILE_CYCLES, put_off
        jmp tile
put_off:
        stx unsent
        rts
all_sent:
        .else
        bne tile
        .endif
        lda #0
        sta ready
        sta busy
        rts
