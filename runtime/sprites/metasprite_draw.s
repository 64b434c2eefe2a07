; Draws the metasprites that have changed: their tiles, unless they have only moved, and then their
; positions. `nes_next_entry` chains each one's OAM entries, which may have gaps between them, and
; is zero after the last.
;; needs = ["metasprites", "scratch", "sprites"]
;; routines.nes_draw_metasprites = {}

.include "../core/nes.inc"
.include "far_frames.inc"
.import nes_metasprite_x, nes_metasprite_y, nes_metasprite_flags, nes_metasprite_changed
.import nes_metasprite_frame_low, nes_metasprite_frame_high
.import nes_metasprite_first_entry, nes_next_entry, nes_oam
.importzp nes_last_metasprite, nes_oam_busy, nes_oam_missed, nes_scratch
.exportzp nes_metasprite_style := flips
.importzp nes_sprite_height, nes_reach, nes_safe_width, nes_safe_height

sprite     = nes_scratch
looks      = nes_scratch + 2
center_x   = nes_scratch + 2
center_y   = nes_scratch + 3
mirror_x   = nes_scratch + 4    ; $FF if flipped, else 0
mirror_y   = nes_scratch + 5
flips      = nes_scratch + 6
metasprite = nes_scratch + 7

TO_TOP     = nes_sprite_height / 2 + 1 ; from a sprite's centre to its Y, which is a line above it
NO_ENTRIES = 1                  ; as a first entry: every frame of the asset is empty

; Leaves in A the position of a sprite's centre, less `to_corner`, or goes to `clipped`. The
; centre is held less 128, so that a signed overflow means off the screen.
.macro place mirror, center, to_corner, limit, clipped
        lda mirror
        cmp #$80                ; the carry completes the negation
        eor (sprite),y
        adc center
        bvs clipped
        sec
        sbc #<(128 + to_corner)
        cmp #limit + 1
        bcs clipped
.endmacro

.macro branch_across opcode, target ; ca65 lets no branch leave its segment
        .local after
        .byte opcode, <(target - after)
after = *
        .assert target - after >= -128 && target - after < 128, lderror, "a branch is too long"
.endmacro
IF_NOT_ZERO = $D0
IF_ZERO     = $F0
IF_NO_CARRY = $90

.ifdef LOADED_FIGURES
.include "../boards/figures.inc"
.import nes_metasprite_figure
.export nes_draw_loaded_metasprites := start
.else
.export nes_draw_metasprites := start
.endif

.segment "METASPRITES_HEAD"
start:
        .ifdef FAR_FIGURES
        push_window
        jsr draw
        restore_window
        rts
        .endif
draw:   inc nes_oam_busy
        ldx #nes_last_metasprite
check:  ldy nes_metasprite_changed,x
        bne changed
same:   dex
        bpl check
        dec nes_oam_busy
        ; If NMIs keep landing in here, let one through before the next drawing starts.
@starved:
        lda nes_oam_missed
        cmp #2
        bcs @starved
        rts

changed:
        stx metasprite
        .if .defined(FAR_FIGURES) || .defined(LOADED_FIGURES)
        jsr prepare
        beq same
        .endif
        lda nes_metasprite_frame_low,x
        sta sprite
        lda nes_metasprite_frame_high,x
        sta sprite + 1
        lda #0
        sta nes_metasprite_changed,x
        dey                     ; MOVED
        branch_across IF_ZERO, position
        tay
        lda nes_metasprite_flags,x
        lsr a
        bcc @counted
        asl a
        sta flips
        lda (sprite),y
        tay
        adc sprite
        sta looks
        lda sprite + 1
        adc #0
        sta looks + 1
@counted:
        lda nes_metasprite_first_entry,x
        cmp #NO_ENTRIES
        beq same
        cpy #0
        branch_across IF_ZERO, hide
look:   tax
        lda (looks),y
        .ifdef LOADED_FIGURES
        jsr nes_figure_tile
        .endif
        sta nes_oam + 1,x
        dey
        lda (looks),y
        eor flips
        sta nes_oam + 2,x

.segment "METASPRITES_TAIL"
        lda nes_next_entry,x
        dey
        branch_across IF_NOT_ZERO, look
        tax
        beq drawn
hide:   tax
        lda #OFF_SCREEN
        sta nes_oam,x
        lda nes_next_entry,x
        bne hide
drawn:  ldx metasprite
        ldy #0

position:
        lda nes_metasprite_flags,x
        lsr a
        branch_across IF_NO_CARRY, same
        and #FLIP_X >> 1
        beq :+
        lda #$FF
:       sta mirror_x
        lda (sprite),y
        beq next
        sty mirror_y
        tay
        lda nes_metasprite_flags,x
        bmi upside_down

        ; Far enough from the edges, nothing can clip.
        lda nes_metasprite_y,x
        sbc #<(nes_reach + TO_TOP)
        cmp #nes_safe_height
        bcs near_an_edge
        adc #nes_reach
        sta center_y
        lda nes_metasprite_x,x
        sbc #nes_reach + 3      ; and one more, since the carry is clear
        cmp #nes_safe_width
        bcs near_an_edge
        adc #nes_reach + 1
        sbc mirror_x            ; this completes the negation
        sta center_x
        lda nes_metasprite_first_entry,x
@move:  tax
        lda (sprite),y
        eor mirror_x
        clc
        adc center_x
        sta nes_oam + 3,x
        dey
        lda (sprite),y
        clc
        adc center_y
        sta nes_oam,x
        lda nes_next_entry,x
        dey
        bne @move
next:   ldx metasprite
        jmp same

upside_down:
        dec mirror_y
near_an_edge:
        lda nes_metasprite_x,x
        eor #$80
        sta center_x
        lda nes_metasprite_y,x
        eor #$80
        sta center_y
        lda nes_metasprite_first_entry,x
@clip:  tax
        place mirror_x, center_x, 4, 248, @beside
        sta nes_oam + 3,x
        dey
        place mirror_y, center_y, TO_TOP, 231, @beyond
@store: sta nes_oam,x
        lda nes_next_entry,x
        dey
        bne @clip
        beq next
@beside:
        dey
@beyond:
        lda #OFF_SCREEN
        bne @store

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
