; The NES draws only the first eight sprites of a line. This copies the shown sprites to a second page,
; in an order that turns round every frame and moves on, so that each gets its turn.
;; needs = ["scratch", "sprites"]
;; zero_page = { nes_rotating = 1, first = 1, step = 1, end = 1 }
;; ram = { nes_shown_oam = 256 }
;; carried = ["nes_rotating"]
;; routines.nes_copy_sprites = {}

.include "../core/nes.inc"
.include "../boards/board.inc"
.export nes_copy_sprites, nes_shown_oam
.exportzp nes_rotating
.import nes_oam
.importzp nes_oam_busy, nes_oam_missed, nes_scratch, nes_last_used_entry

STRIDE = 4 * 11                 ; odd in sprites, so that every one comes first in time
LOWEST = 4 * .defined(HAS_STATUS) ; the bar's sprite must stay first
HIDDEN = 239                    ; or any Y below that line
AHEAD  = 6                      ; how many entries one pass over hidden ones looks at

bound = nes_scratch

.segment "ZEROPAGE"
nes_rotating: .res 1
first:        .res 1
step:         .res 1            ; negative if the last order went downwards
end:          .res 1            ; from here on, the page is hidden already

.segment "OAM"
nes_shown_oam: .res 256
.assert <nes_shown_oam = 0, lderror, "OAM must start a page"

.segment "RESET_ROTATION"
        dec end

; Copies the shown sprites from entry X on to entry Y on. Upwards it stops at `bound`, and downwards
; once it is below that. Most entries are hidden, so it passes over those without moving X.
.macro copy_range name, direction
        .local copy, moved, done
copy:   .repeat 4, field
        .if field
        lda nes_oam + field,x
        .endif
        sta nes_shown_oam + field,y
        .endrepeat
        tya
        adc #4
        tay
        txa
        move_on direction, 4, 0
moved:  if_carry_is direction > 0, done
        tax
name:   cpx bound
        if_carry_is direction > 0, done
        lda nes_oam,x
        cmp #HIDDEN
        bcc copy
        lda #HIDDEN - 1
        .repeat AHEAD - 1, passed
        cmp nes_oam + 4 * direction * (passed + 1),x
        bcs .ident(.sprintf("%s_%d", .string(name), passed + 1))
        .endrepeat
        txa
        move_on direction, 4 * AHEAD, 0
        jmp moved
        .repeat AHEAD - 1, passed
.ident(.sprintf("%s_%d", .string(name), passed + 1)):
        txa
        move_on direction, 4 * (passed + 1), 1
        jmp moved
        .endrepeat
done:   rts
.endmacro

.macro move_on direction, bytes, carry
        .if direction > 0
        adc #bytes - carry
        .else
        sbc #bytes + carry - 1
        .endif
.endmacro

.macro if_carry_is set, label
        .if set
        bcs label
        .else
        bcc label
        .endif
.endmacro

.segment "CODE"
        copy_range copy_upwards, 1
        copy_range copy_downwards, -1

nes_copy_sprites:
        inc nes_oam_busy
        .ifdef HAS_STATUS
        .repeat 4, field
        lda nes_oam + field
        sta nes_shown_oam + field
        .endrepeat
        .endif
        ldy #LOWEST
        ldx #0
        lda nes_rotating
        beq @upwards
        ldx first
        bit step
        bmi @upwards
        lda #$FF
        sta step
        txa
        clc
        adc #STRIDE
        sta first
        cmp #nes_last_used_entry
        bcc :+
        lda #nes_last_used_entry
:       tax
        sty bound
        jsr copy_downwards
        ldx first
        inx                     ; twice, since X comes one short if Y has come round
        inx
        stx bound
        ldx #nes_last_used_entry
        jsr copy_downwards
        jmp @copied
@upwards:
        stx first
        sty step
        .ifdef HAS_STATUS
        txa
        bne :+
        ldx #LOWEST
:
        .endif
        lda #nes_last_used_entry + 1
        sta bound
        jsr copy_upwards
        lda first
        cmp bound
        bcs :+
        sta bound
:       ldx #LOWEST
        jsr copy_upwards
@copied:
        tya
        bne @some
        ldx nes_oam + 4         ; Y has come round if all are shown
        cpx #HIDDEN
        bcs @some
        dey
        bne @done
@some:  tax
        lda #OFF_SCREEN
@hide:  cpx end
        bcs @done
        sta nes_shown_oam,x
        inx
        inx
        inx
        inx
        bne @hide
@done:  sty end
        dec nes_oam_busy
@starved:                       ; as in metasprite_draw.s
        lda nes_oam_missed
        lsr a
        bne @starved
        rts
