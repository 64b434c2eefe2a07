; The picture comes back only once everything is drawn, and until then the NMI may take its time.
;; when = ["drawing", "rendering"]
;; vblank = 8

.import nes_drawing
.importzp nes_dark, nes_draw_budget, nes_usual_budget

.segment "NMI_RENDERING_BUDGET"
        lda #nes_usual_budget
        ora nes_dark
        sta nes_draw_budget

.segment "RENDERING_WAIT"
        txa
        beq done
        lda nes_dark
        beq done
wait:   jsr nes_drawing
        bne wait
done:
