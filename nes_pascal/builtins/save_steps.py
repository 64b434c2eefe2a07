"""What `nes.save` and `nes.load` turn into. Programs cannot call these by name."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect

NAME_SLOT = BuiltinDescriptor("name_slot", (), "No code: says that the source names this slot.")
NEED_ROOM = BuiltinDescriptor("need_room", (), "No code: says that a slot may hold so many bytes.")

SAVE_BEGIN = BuiltinDescriptor("save_begin", (), "Writes the header.", effect=Effect.STALLS)
SAVE_COLUMNS = BuiltinDescriptor("save_columns", (), "Adds some columns' entries.")
SAVE_BYTE = BuiltinDescriptor("save_byte", (), "Adds one byte.")
SAVE_END = BuiltinDescriptor("save_end", (), "Makes the new value count.", effect=Effect.STALLS)

LOAD_BEGIN = BuiltinDescriptor("load_begin", (), "Whether there is a value.", effect=Effect.STALLS)
LOAD_COLUMNS = BuiltinDescriptor("load_columns", (), "Compares some columns with the stored ones.")
LOAD_ACCEPT = BuiltinDescriptor("load_accept", (), "Whether they have all matched.")
LOAD_COLUMN = BuiltinDescriptor("load_column", (), "Goes on to the column of this shape.")
LOAD_BYTE = BuiltinDescriptor("load_byte", (), "Its next byte, or zero if it was not stored.")
