"""What the `Dialogue` unit is made of. No other code can call these, so they may change."""

from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, takes
from nes_pascal.types import BOOLEAN, BYTE, CHAR, PASSAGE, PHRASE, WORD

UNIT = "dialogue"
_DRAWS = ("drawing", "palette_queue")

FORGET_TEXT = BuiltinDescriptor("forget_text", (), "Drops whatever was being read.")
INSERT_PASSAGE = BuiltinDescriptor("insert_passage", takes(p=PASSAGE), "It is read next.")
INSERT_PHRASE = BuiltinDescriptor("insert_phrase", takes(p=PHRASE), "It is read next.")
INSERT_NUMBER = BuiltinDescriptor("insert_number", takes(n=WORD), "Its digits are read next.")
NEXT_LETTER = BuiltinDescriptor(
    "next_letter",
    (),
    "Gives #0 after each text. A placeholder may read any global.",
    result=CHAR,
    effect=Effect.STALLS,
)
TEXT_WIDTH = BuiltinDescriptor(
    "text_width", takes(p=PHRASE), "Its letters, at most.", result=BYTE, effect=Effect.NONE
)

HOLD_PICTURE = BuiltinDescriptor(
    "hold_picture", (), "Stops the camera, and says whether it is at rest.", _DRAWS, result=BOOLEAN
)
RELEASE_PICTURE = BuiltinDescriptor("release_picture", (), "Lets the camera go on.", _DRAWS)
FIRST_BOX_ROW = BuiltinDescriptor("first_box_row", (), "Below any bar.", _DRAWS, result=BYTE)
OPEN_BOX = BuiltinDescriptor(
    "open_box",
    takes(box=BYTE, left=BYTE, top=BYTE, width=BYTE, height=BYTE),
    "Claims those areas.",
    _DRAWS,
)
SET_BOX_STATE = BuiltinDescriptor(
    "set_box_state", takes(box=BYTE, state=BYTE), "See runtime/dialogue/boxes.inc.", _DRAWS
)
BOX_STATE = BuiltinDescriptor("box_state", takes(box=BYTE), "Likewise.", _DRAWS, result=BYTE)
BOX_CORNER = BuiltinDescriptor(
    "box_corner", takes(axis=BYTE), "Of the text's box, in the world.", _DRAWS, result=WORD
)
COVER_AREA = BuiltinDescriptor(
    "cover_area",
    takes(x=BYTE, y=BYTE, a=CHAR, b=CHAR, c=CHAR, d=CHAR),
    "Keeps its look, and draws four letters there.",
    _DRAWS,
)
UNCOVER_AREA = BuiltinDescriptor(
    "uncover_area", takes(x=BYTE, y=BYTE, kept=BYTE), "Draws what was there.", _DRAWS
)
START_LETTERS = BuiltinDescriptor("start_letters", takes(x=BYTE, y=BYTE), "At a tile.", _DRAWS)
ADD_LETTER = BuiltinDescriptor("add_letter", takes(letter=CHAR), "Draws the next.", _DRAWS)
END_LETTERS = BuiltinDescriptor("end_letters", (), "Sends them.", _DRAWS)
BOXES_HAVE_ROOM = BuiltinDescriptor(
    "boxes_have_room", (), "Whether drawing would go on without a wait.", _DRAWS, result=BOOLEAN
)
BOXES_ARE_DRAWN = BuiltinDescriptor(
    "boxes_are_drawn", (), "Whether all that they queued has been sent.", _DRAWS, result=BOOLEAN
)
DRAW_IN_FRONT = BuiltinDescriptor("draw_in_front", (), "Spares the figures that follow.", _DRAWS)
