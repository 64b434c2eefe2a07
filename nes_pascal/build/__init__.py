"""From files to ROMs. `steps` does the work; `one_file` and the SCons builders both call it."""
