; What the status bar and the bands tell the engine: the lines of the first nametable to leave alone.

.globalzp nes_column_entry, nes_column_colors_entry ; into the code that sends a column
.global nes_first_line, nes_first_row_address, nes_view_line
.global nes_first_colors, nes_first_colors_mask, nes_first_colors_address
.global nes_prepare_bar, nes_note_bar, nes_keep_lines
.global nes_build_zones, nes_next_zones, nes_shown_zones
