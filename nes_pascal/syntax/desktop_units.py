"""Free Pascal's units. Those that programs name from habit are in `runtime/units/`, and empty."""

EMPTY_UNITS = frozenset({"sysutils", "crt", "classes", "strutils", "types", "dos"})
_GROUPS = {
    "graph ptcgraph ptccrt wingraph video graphics": (
        "remove it from `uses`; show pictures with `nes.show_screen` and metasprites"
    ),
    "keyboard mouse wincrt": "remove it from `uses`; read the pads with `nes.controller_down`",
    "windows unix baseunix linux cthreads cmem forms process dateutils printer heaptrc": (
        "the NES has no operating system; remove it from `uses`"
    ),
    "fgl contnrs variants tstringlist tlist tobject": (
        "there is no heap; keep items in an array, with a count beside it"
    ),
    "textcolor textbackground clreol wherex wherey": (
        "the NES has no console; write with `nes.print`, and colour with `nes.set_attribute`"
    ),
    "sleep gettickcount gettickcount64 now gettime getdate": (
        "time goes in frames; use `nes.wait_frame` and `nes.frame_count`"
    ),
    "nosound": "play sounds with `nes.play_sound`",
    "format": "write each part with `nes.print` or `nes.print_number`",
    "exception": "there are no exceptions; use `assert`, with `checks = true`",
    "maxint": "write `high(smallint)`, which is 32767",
}
DESKTOP_NAMES = {word: advice for words, advice in _GROUPS.items() for word in words.split()}
