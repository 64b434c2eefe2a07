; Draws the metasprites that have changed. `nes_next_entry` chains each one's OAM entries, which may
; have gaps between them, and is zero after the last.
;; needs = ["metasprites", "scratch", "sprites"]
;; routines.nes_draw_metasprites = {}

.include "nes.inc"
.export nes_draw_metasprites
.import nes_metasprite_x, nes_metasprite_y, nes_metasprite_flags, nes_metasprite_changed
.import nes_metasprite_frame_low, nes_metasprite_frame_high
.import nes_metasprite_first_entry, nes_next_entry, nes_oam
.importzp nes_last_metasprite, nes_oam_busy, nes_oam_missed, nes_scratch

sprite     = nes_scratch
center_x   = nes_scratch + 2    ; less 128, so that a signed overflow means off the screen
center_y   = nes_scratch + 3
mirror_x   = nes_scratch + 4    ; $FF if flipped, else 0
mirror_y   = nes_scratch + 5
flips      = nes_scratch + 6
remaining  = nes_scratch + 7
metasprite = nes_scratch + 8

NO_ENTRIES = 1                  ; as a first entry: every frame of the asset is empty

; Leaves in A the position of a sprite's centre, less `to_corner`, or goes to `clipped`.
.macro place mirror, center, to_corner, limit, clipped
        lda mirror
        cmp #$80                ; the carry completes the negation
        eor (sprite),y
        adc center
        bvs clipped
        sec
        sbc #128 + to_corner
        cmp #limit + 1
        bcs clipped
.endmacro

.segment "CODE"
nes_draw_metasprites:
        inc nes_oam_busy
        ldx #nes_last_metasprite
@check: lda nes_metasprite_changed,x
        beq @same
        stx metasprite
        jsr draw
        ldx metasprite
@same:  dex
        bpl @check
        dec nes_oam_busy
        ; If NMIs keep landing in here, let one through before the next drawing starts.
@starved:
        lda nes_oam_missed
        cmp #2
        bcs @starved
done:   rts

draw:   ldy #0
        tya
        sta nes_metasprite_changed,x
        lda nes_metasprite_frame_low,x
        sta sprite
        lda nes_metasprite_frame_high,x
        sta sprite + 1
        lda nes_metasprite_x,x
        eor #$80
        sta center_x
        lda nes_metasprite_y,x
        eor #$80
        sta center_y
        lda nes_metasprite_flags,x
        sta flips
        lda nes_metasprite_first_entry,x
        tax
        cpx #NO_ENTRIES
        beq done
        lsr flips
        bcc hide
        asl flips
        lda (sprite),y
        beq hide
        sta remaining
        inc sprite
        bne :+
        inc sprite + 1
:       sty mirror_x
        sty mirror_y
        bit flips
        bvc :+
        dec mirror_x
        bit flips
:       bpl @next
        dec mirror_y

@next:  place mirror_y, center_y, 5, 231, @clipped
        sta nes_oam,x
        iny
        place mirror_x, center_x, 4, 248, @clipped
        sta nes_oam + 3,x
        iny
        lda (sprite),y
        sta nes_oam + 1,x
        iny
        lda (sprite),y
        eor flips
        sta nes_oam + 2,x
@step:  iny
        lda nes_next_entry,x
        tax
        dec remaining
        bne @next
        txa
        bne hide
        rts

@clipped:
        lda #OFF_SCREEN
        sta nes_oam,x
        tya
        ora #3
        tay
        bne @step

hide:   lda #OFF_SCREEN
        sta nes_oam,x
        lda nes_next_entry,x
        tax
        bne hide
        rts
