; Draws the metasprites that have changed: their tiles, unless they have only moved, and then their
; positions. If there are gaps between a metasprite's OAM entries, `nes_next_entry` chains them all.
;; needs = ["metasprites", "scratch", "sprites"]
;; routines.nes_draw_metasprites = {}

.include "../core/nes.inc"
.include "far_frames.inc"
.import nes_metasprite_x, nes_metasprite_y, nes_metasprite_flags, nes_metasprite_changed
.import nes_metasprite_frame_low, nes_metasprite_frame_high
.import nes_metasprite_first_entry, nes_metasprite_end_entry, nes_next_entry, nes_oam
.importzp nes_last_metasprite, nes_oam_busy, nes_oam_missed, nes_scratch
.importzp nes_sprite_height, nes_reach, nes_safe_width, nes_safe_height, nes_last_frame_fact
.export nes_shape_is_placed := placed
.exportzp nes_metasprite_style := style, nes_drawn_metasprite := metasprite, nes_shape_list := list
.exportzp nes_shape_across := across, nes_shape_down := down, nes_shape_mirror := mirror

frame      = nes_scratch
across     = nes_scratch + 2
down       = nes_scratch + 3
mirror     = nes_scratch + 4    ; $FF if flipped, else 0
style      = nes_scratch + 5
metasprite = nes_scratch + 6
list       = nes_scratch + 7
end        = down               ; while it stores tiles: what comes after its last entry

TO_TOP     = nes_sprite_height / 2 + 1 ; from a sprite's centre to its Y, which is a line above it
NO_ENTRIES = 1                  ; as a first entry: every frame of the asset is empty

; Goes to `hidden` unless the position in A is on the screen. Sets V if it has wrapped round to get
; there: a centre is within 127 pixels of its anchor, and both are held less 128.
.macro examine last, to_centre, anchor, hidden
        cmp #last + 1
        bcs hidden
        adc #128 + to_centre
        sbc anchor
.endmacro

; Moves X on. Uses A.
.macro next_entry
        .ifdef GAPS_IN_METASPRITES
        lda nes_next_entry,x
        tax
        .else
        .repeat 4
        inx
        .endrepeat
        .endif
.endmacro

.ifdef LOADED_FIGURES
.include "../boards/figures.inc"
.import nes_metasprite_figure
.export nes_draw_loaded_metasprites := start
.else
.export nes_draw_metasprites := start
.endif

.segment "METASPRITES_HEAD"
; Hides the sprites that are not wholly on the screen, and finishes turning a metasprite upside down.
near_an_edge:
        ldy #FRAME_SPRITES
        lda (frame),y
        beq same
        tay
        stx metasprite
        lda nes_metasprite_x,x
        eor #$80
        sta across
        lda nes_metasprite_y,x
        eor #$80
        sta down
        .ifdef UPSIDE_DOWN_METASPRITES
        lda style
        ora #$7F
        bmi :+
        lda #0
:       sta mirror
        .endif
        lda nes_metasprite_first_entry,x
        tax
@clip:  lda nes_oam + 3,x
        examine 248, 4, across, @hide
        bvs @hide
        lda nes_oam,x
        .ifdef UPSIDE_DOWN_METASPRITES
        eor mirror
        sta nes_oam,x
        .endif
        examine 231, TO_TOP, down, @hide
        bvc @next
@hide:  lda #OFF_SCREEN
        sta nes_oam,x
@next:  next_entry
        dey
        bne @clip
        ldx metasprite
        bpl same

finish: dec nes_oam_busy
        ; If NMIs keep landing in here, let one through before the next drawing starts.
@starved:
        lda nes_oam_missed
        lsr a
        bne @starved
        rts

draw:   inc nes_oam_busy
        ldx #nes_last_metasprite
        bpl check

; Far enough from the edges, nothing can clip. The width allows for either carry.
placed: lda nes_metasprite_x,x
        sbc #nes_reach + 4
        cmp #nes_safe_width
        bcs near_an_edge
        lda nes_metasprite_y,x
        sbc #<(nes_reach + TO_TOP - 1)
        cmp #nes_safe_height
        bcs near_an_edge
        .ifdef UPSIDE_DOWN_METASPRITES
        lda style
        bmi near_an_edge
        .endif
same:   dex
        bmi finish
check:  ldy nes_metasprite_changed,x
        beq same
        .if .defined(FAR_FIGURES) || .defined(LOADED_FIGURES)
        jsr prepare
        beq same
        .endif
        lda nes_metasprite_frame_low,x
        sta frame
        lda nes_metasprite_frame_high,x
        sta frame + 1
        lda #0
        sta nes_metasprite_changed,x
        sta mirror
        lda nes_metasprite_flags,x
        sta style
        lsr a
        dey                     ; MOVED
        branch_across IF_ZERO, position
        stx metasprite
        lda nes_metasprite_end_entry,x
        sta end
        lda nes_metasprite_first_entry,x
        tax
        eor #NO_ENTRIES
        branch_across IF_ZERO, drawn
        branch_across IF_NO_CARRY, hide
        ldy #FRAME_SPRITES
        lda (frame),y
        branch_across IF_ZERO, hide
        asl a
        adc #nes_last_frame_fact
        tay
look:   lda (frame),y
        .ifdef LOADED_FIGURES
        jsr nes_figure_tile
        .endif
        sta nes_oam + 1,x
        dey
        lda (frame),y
        eor style
        sta nes_oam + 2,x

.segment "METASPRITES_TAIL"
        next_entry
        dey
        cpy #nes_last_frame_fact
        branch_across IF_NOT_ZERO, look
        cpx end
        beq drawn
hide:   lda #OFF_SCREEN
        sta nes_oam,x
        next_entry
        cpx end
        bne hide
drawn:  ldx metasprite
        lda style
        lsr a

; The frame's code stores from entry Y on, keeps X, and goes to `placed`. It adds its offsets to
; `down`, and to `across`, which is in A too. For a flip, it is given a complement, and each sum is
; complemented again. nes_pascal/assets/pack/shapes.py writes it.
position:
        branch_across IF_NO_CARRY, same
        lda nes_metasprite_y,x
        .ifdef UPSIDE_DOWN_METASPRITES
        bit style
        bpl :+
        eor #$FF
        adc #2 * TO_TOP - 1
        sec
:
        .endif
        sta down
        lda nes_metasprite_x,x
        bit style
        bvc :+
        dec mirror
        eor #$FF
        adc #8 - 1
:       sta across
        ldy nes_metasprite_first_entry,x
        jmp (frame)

.ifdef FAR_FIGURES
start:  push_window
        jsr draw
        restore_window
        rts
.else
start := draw
.endif

.if .defined(FAR_FIGURES) || .defined(LOADED_FIGURES)
; Leaves in Y and Z how it has changed, or zero if it must wait for its figure's tiles. Such a one
; is in no entry of OAM, since a figure stays loaded for as long as it is.
prepare:
        .ifdef LOADED_FIGURES
        lda nes_metasprite_flags,x
        lsr a
        bcc @ready
        ldy nes_metasprite_figure,x
        jsr nes_choose_figure
        bmi @ready
        sty nes_figure_is_missed
        ldy #0
        rts
@ready:
        .endif
        .ifdef FAR_FIGURES
        map_figure
        .endif
        ldy nes_metasprite_changed,x
        rts
.endif
