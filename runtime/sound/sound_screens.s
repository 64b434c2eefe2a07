; Keeps the NMI on while a screen loads, so that sound keeps time. Such an NMI turns the picture
; off, leaves the PPU's address alone, and does not count as a frame.
;; when = ["screens", "sound_tick"]
;; zero_page = { loading = 1 }
;; vblank = 6

.include "../core/nes.inc"
.export nes_before_loading, nes_after_loading
.exportzp nes_loading_control = $FF
.import nes_sound_tick
.importzp nes_frames

WAITING = 1
WOKEN   = 2

.segment "ZEROPAGE"
loading: .res 1

.segment "NMI_ONLY_SOUND"
        lda loading
        beq done
        lda #0
        sta PPU_MASK
        lda #WOKEN
        sta loading
        dec nes_frames
        jmp nes_sound_tick
done:

.segment "CODE"
; Polling PPU_STATUS instead could swallow an NMI.
nes_before_loading:
        lda #WAITING
        sta loading
:       cmp loading
        beq :-
        rts

nes_after_loading:
        jsr nes_before_loading
        lda #0
        sta loading
        rts
