; Darkens every colour on its way to the PPU, by up to four rows of the palette. The NMI steps a fade.
;; needs = ["palette_queue"]
;; zero_page = {
;;     nes_darkness = 1, nes_fade_target = 1, nes_fade_period = 1, nes_fade_timer = 1,
;;     shades = 2, backdrop = 1,
;; }
;; carried = ["nes_darkness", "nes_fade_target", "nes_fade_period", "nes_fade_timer"]
;; vblank = 200
;; takes_turns = true
;; routines.nes_set_brightness = { takes = "a", clobbers = "a" }
;; routines.nes_fade_to = { takes = "a x", clobbers = "a x" }
;; routines.nes_fading = { returns = "a", clobbers = "a" }

.include "../core/nes.inc"
.export nes_set_brightness, nes_fade_to, nes_fading
.exportzp nes_darkness, nes_fade_target, nes_fade_period, nes_fade_timer
.importzp nes_palette, nes_palette_changed

FULL = 4
ROW  = 16

.segment "ZEROPAGE"
nes_darkness:    .res 1         ; in colours, so a multiple of a row
nes_fade_target: .res 1
nes_fade_period: .res 1
nes_fade_timer:  .res 1         ; zero when no fade is under way
shades:          .res 2
backdrop:        .res 1

.segment "NMI_FADE"
        lda nes_fade_timer
        beq done
        dec nes_fade_timer
        bne done
        lda nes_darkness
        cmp nes_fade_target
        beq done
        bcc darker
        sbc #2 * ROW
        clc
darker: adc #ROW
        sta nes_darkness
        cmp nes_fade_target
        beq last
        lda nes_fade_period
        sta nes_fade_timer
last:   lda #1
        sta nes_palette_changed
done:

.segment "CODE"
nes_set_brightness:
        jsr aim
        sta nes_darkness
        lda #1
        sta nes_palette_changed
        rts

; A fade that is already heading there keeps its timer, so this may be called on every frame.
nes_fade_to:
        cpx #0
        bne :+
        inx
:       stx nes_fade_period
        tax
        lda nes_fade_timer
        beq @anew
        txa
        jsr darkness_of
        cmp nes_fade_target
        beq @done
@anew:  txa
        jsr aim
        lda nes_fade_period
        sta nes_fade_timer
@done:  rts

nes_fading:
        lda nes_fade_timer
        beq :+
        lda #1
:       rts

; Stops any fade, and makes a brightness the target.
aim:    pha
        lda #0
        sta nes_fade_timer
        pla
        jsr darkness_of
        sta nes_fade_target
        rts

darkness_of:
        cmp #FULL
        bcc :+
        lda #FULL
:       eor #$FF
        sec
        adc #FULL
        .repeat 4
        asl a
        .endrepeat
        rts

; In place of the plain upload that follows it.
.segment "UPLOAD_FADED"
        tya
        pha
        lda #<colors
        sec
        sbc nes_darkness
        sta shades
        lda #>colors
        sbc #0
        sta shades + 1
        lda #>PALETTE
        sta PPU_ADDRESS
        ldx #0
        stx PPU_ADDRESS
        stx nes_palette_changed
        ldy nes_palette + 24
        lda (shades),y
        sta backdrop
@next:  lda backdrop
        sta PPU_DATA
.repeat 3, slot
        ldy nes_palette + 8 * slot,x
        lda (shades),y
        sta PPU_DATA
.endrepeat
        inx
        cpx #8
        bne @next
        pla
        tay
        rts

.segment "RODATA"
        .res FULL * ROW, BLACK
colors:
.repeat 64, color
        .byte color + 2 * (color = $0D) ; $0D is blacker than black, and upsets televisions
.endrepeat
