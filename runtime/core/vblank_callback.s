; Calls the vblank callback, unless the last call has lasted until now.
;; zero_page = { running = 1, saved = 2 }

.import nes_vblank_callback

.segment "ZEROPAGE"
running: .res 1
saved:   .res 2                 ; X and Y, which is quicker than the stack and safe while calls never nest

.segment "NMI_CALLBACK"
        lda running
        bne done
        inc running
        stx saved
        sty saved + 1
        jsr nes_vblank_callback
        ldx saved
        ldy saved + 1
        dec running
done:
