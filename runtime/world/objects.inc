; What the files of objects share. nes_pascal/assets/pack/world_objects.py describes the tables, and
; defines these:
;
;   OBJECT_COLUMNS    how many bytes each sort of object has
;   PROPERTY_BYTES    of the current object
;   TAKEN_BYTES       enough to give a bit to each object of the fullest world
;   HAS_DEEP_OBJECTS  unless every object starts within the first 256 lines

.include "world.inc"

.global nes_object, nes_open_groups, nes_open_group, nes_number_object, nes_load_object

.ifndef OBJECT_COLUMNS          ; as the first, unused build of these files has it
OBJECT_COLUMNS = 1
PROPERTY_BYTES = 0
TAKEN_BYTES    = 0
.endif

; The current object.
object_x      = nes_object
object_y      = nes_object + 2
object_number = nes_object + 4
object_width  = nes_object + 6

entry   = nes_scratch           ; in the list of groups
group   = nes_scratch + 2
table   = nes_scratch + 4
members = nes_scratch + 6       ; of the group

; An entry starts with the box around its group: left, right, top and bottom, in 64s of pixels.
ENTRY_MEMBERS = 4
ENTRY_GROUP   = 5
ENTRY_BYTES   = 8

GROUP_SORTS  = 0
GROUP_FIRST  = 2
GROUP_REACH  = 4
FIRST_MEMBER = 6

HALF_A_CELL = 8                 ; is added to positions, so that the zone's edges lie between cells

.macro save_objects_window
        .ifdef FAR_OBJECTS
        push_window
        .endif
.endmacro

; Uses A and Y.
.macro restore_objects_window
        .ifdef FAR_OBJECTS
        pla
        map_bank
        .endif
.endmacro

; Maps the list of groups of world X again.
.macro map_groups
        .ifdef FAR_OBJECTS
        .import nes_groups_prg
        lda nes_groups_prg - 1,x
        map_bank
        .endif
.endmacro

; Always goes to the label.
.macro next_entry label
        lda entry
        clc
        adc #ENTRY_BYTES
        sta entry
        bcc label
        inc entry + 1
        bcs label
.endmacro

; Moves Y on to the same member's next byte. It clears the carry.
.macro next_column
        tya
        clc
        adc members
        tay
.endmacro

; Points `table` at the group's sorts. Uses A and Y.
.macro open_sorts
        ldy #GROUP_SORTS
        lda (group),y
        sta table
        iny
        lda (group),y
        sta table + 1
.endmacro
