; What the files that load figures share. The packer defines these:
;
;   LOADED_FIGURES    how many there are; they count from 1
;   FIGURE_PAGES      how many pages of four tiles they share, at the end of the sprites' table
;   TILES_PER_VBLANK
;   ANIMATES_TILES, CHECKS_FIGURES, HAS_DRAWING, HAS_SCREENS, HAS_SCROLL, ROTATES_SPRITES
;   DRAWS_FIGURES     if the program calls `nes.draw`
;   DRAWING_CHECK     the number of its record among the metasprites' checks
;   SHOWS_METASPRITES

.global nes_figure_state, nes_figure_first, nes_figure_is_missed
.global nes_find_figure_room, nes_choose_figure, nes_figure_tile
.global nes_choose_drawn_figure, nes_forget_drawn_figures, nes_load_figures
.global nes_start_figure, nes_stage_tiles, nes_send_tiles, nes_staged_tiles, nes_has_more_tiles

; A figure's state.
LOADED = %10000000              ; all its tiles are in CHR-RAM
IN_USE = %00000001              ; this is true only while room is being found
