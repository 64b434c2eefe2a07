; Calls the vblank callback, unless the last call has lasted until now.
;; zero_page = { running = 1 }

.import nes_vblank_callback

.segment "ZEROPAGE"
running: .res 1

.segment "NMI_CALLBACK"
        lda running
        bne done
        inc running
        txa
        pha
        tya
        pha
        jsr nes_vblank_callback
        pla
        tay
        pla
        tax
        dec running
done:
