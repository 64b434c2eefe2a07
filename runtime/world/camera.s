; Where the next picture is in the world: X and then Y of its top left corner, and how many of its
; lines the status bar covers. All are zero unless a world is showing.
;; zero_page = { nes_camera = 4, nes_status_lines = 1 }
;; labels = { nes_camera = 4 }

.exportzp nes_camera, nes_status_lines

.segment "ZEROPAGE"
nes_camera:       .res 4
nes_status_lines: .res 1
