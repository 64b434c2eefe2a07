; Writes that were queued for the last screen are dropped when another is shown.
;; when = ["background_queue", "screens"]

.import nes_clear_background_updates

.segment "SCREEN_QUEUE"
        jsr nes_clear_background_updates
