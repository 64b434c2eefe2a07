; Shows a world, and scrolls it. Before each wait, the main thread moves the camera by a step and
; prepares what comes into view; the next NMI sends that, and then takes the new position.
;; needs = ["camera", "fresh_frames", "screens"]
;; zero_page = {
;;     nes_world = 1, nes_near = 4, nes_point = 4, nes_first_solid = 1, nes_first_partial = 1,
;;     nes_kinds = 2, nes_vblank_left = 1, ready = 1, rows = 2, page = 2, line = 2, index = 1,
;;     count = 1, nes_camera_target = 4, shown = 4, edge_x = 2, edge_y = 1, ring_y = 1, seam = 1,
;;     time_left = 1, atlas = 1, nes_palettes_leave = 1, nes_drawing_leaves = 1,
;; }
;; ram = { nes_world_header = 26 }
;; vblank = 1080
;; routines.nes_show_world = { takes = "x 0 1 2 3" }
;; routines.nes_scroll_world = {}

.include "world.inc"
.include "../core/turns.inc"
.export nes_show_world, nes_scroll_world
.exportzp nes_vblank_left, nes_palettes_leave, nes_drawing_leaves
.import nes_show_screen
.importzp nes_screen, nes_shown_control, nes_blank_frames, nes_scroll, nes_shared_time

.ifdef HAS_STATUS
.include "status.inc"
.endif

.ifdef BOXES
.include "../dialogue/boxes.inc"
.endif

LONGEST_STEP = 8

; Under a status bar, a world that scrolls down is never wide.
.if .defined(WORLDS_DOWN) && .defined(WIDE_WORLDS) && (!.defined(HAS_STATUS))
WIDE_ROWS = 1
.endif

; Goes there unless the world that is showing has that layout.
.macro unless_doubled label
        .ifndef DOUBLED_WORLDS
        jmp label
        .elseif .defined(WIDE_WORLDS)
        bit world_flags
        bpl label
        .endif
.endmacro

.macro unless_wide label
        .ifndef WIDE_WORLDS
        jmp label
        .elseif .defined(DOUBLED_WORLDS)
        bit world_flags
        bmi label
        .endif
.endmacro

.segment "ZEROPAGE"
nes_world:         .res 1       ; which is showing, from 1
nes_near:          .res 4       ; the corner of the cells that are in RAM
nes_point:         .res 4
nes_first_solid:   .res 1       ; cells are numbered free, then solid, then partly solid
nes_first_partial: .res 1
nes_kinds:         .res 2
nes_vblank_left:   .res 1
nes_palettes_leave: .res 1
nes_drawing_leaves: .res 1
ready:             .res 1       ; while this is not zero, the jobs are the NMI's
rows:              .res 2
page:              .res 2
line:              .res 2
index:             .res 1
count:             .res 1
nes_camera_target: .res 4
shown:             .res 4       ; the camera, as of the last step
edge_x:            .res 2       ; the first column of tiles that is wholly in view
edge_y:            .res 1       ; and the first row, which is in the nametable at `ring_y`
ring_y:            .res 1
seam:              .res 1       ; a column of cells within its page or its nametable
time_left:         .res 1       ; of the vblank, once the jobs are done
atlas:             .res 1       ; whose tables are open

.segment "BSS"
nes_world_header:  .res HEADER_BYTES

.segment "RODATA"
nes_high_nibbles:
.ifdef READS_CELLS
        .repeat 256, byte
        .byte byte >> 4
        .endrepeat
.endif

.ifdef WORLDS
.include "world_variables.inc"
.segment "CODE"
.include "world_near.inc"
.include "world_lines.inc"
.ifdef CHANGED_CELLS
.include "world_pokes.inc"
.endif
.ifdef BOXES
.include "world_boxes.inc"
.endif
.include "world_steps.inc"
.include "world_loading.inc"
.include "world_upload.inc"
.else
.segment "CODE"
nes_show_world:
nes_scroll_world:
.endif
