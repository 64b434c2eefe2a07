; The stored format, as docs/saves.md gives it, and what a board offers to keep it in.
;
; A slot has two copies, so that one is whole while the other is written. Each is a stream of bytes.

FORMAT       = 1
HEADER_BYTES = 4                ; the format, the slot and the size of the rest
SIZE_LIMIT   = $1000
ENTRY_BYTES  = 4                ; of a column: its shape and its name

.global nes_save_copy           ; twice the slot, plus 0 or 1
.global nes_save_at             ; two bytes: the place in the stream, as the board likes to count it
.global nes_find_save, nes_check_save

; These work on that copy. They may change any register, and `store_pointer`.
.global nes_store_open          ; goes to its start, and sets the carry if it has none
.global nes_store_get           ; gives the next byte in A
.global nes_store_begin         ; starts it afresh; it stays absent until the commit
.global nes_store_put           ; adds the byte in A
.global nes_store_commit
.global nes_store_drop

.importzp nes_scratch
store_pointer = nes_scratch + 7
