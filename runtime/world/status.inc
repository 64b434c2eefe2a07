; What the status bar tells the engine: the rows of the first nametable that the world must leave alone.

.globalzp nes_column_entry, nes_column_colors_entry ; into the code that sends a column
.global nes_first_line, nes_first_row_address
.global nes_first_colors, nes_first_colors_mask, nes_first_colors_address
.global nes_split_is_stale, nes_prepare_bar, nes_note_bar
