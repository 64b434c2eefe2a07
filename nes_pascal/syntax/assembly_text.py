"""Tells where an `asm` statement starts. The word is not reserved, so what follows it decides.

Nothing that opens one could follow a variable or a routine of that name in a valid program.
"""

import re

from nes_pascal.cartridge.instructions import OPCODES, REFUSED

END_OF_LINE = "end of line"
MNEMONICS = frozenset(name for name in (*OPCODES, *REFUSED) if " " not in name)
BEFORE_A_STATEMENT = frozenset(
    {";", ":", "begin", "then", "else", "do", "repeat", "otherwise", "initialization"}
)
_AFTER_A_NAME = "div|mod|shl|shr|xor|in|otherwise|absolute"
_RESERVED_AFTER_A_NAME = "and|or|then|else|do|to|downto|of|end|until"
_WORD = rf"(?!(?:{_AFTER_A_NAME}|{_RESERVED_AFTER_A_NAME})\b)\w"
_MNEMONIC = rf"(?:{'|'.join(sorted(MNEMONICS - {'and'}))})\b"
_GAP = r"(?:\s|(?:;|//)[^\n]*+|\{[^}]*+\})*+"
_WITH_AN_OPERAND = rf"(?:@|{_MNEMONIC}[ \t]++(?:[#$@]|{_WORD}))"
# After a `;`, which may end a call or start a comment, only an instruction with an operand tells.
_OPENING = re.compile(
    rf"[@]|{_WORD}|(?=;){_GAP}(?:(?!{_WITH_AN_OPERAND})(?:\w++:|{_MNEMONIC}){_GAP})*+"
    rf"{_WITH_AN_OPERAND}",
    re.IGNORECASE,
)
_LOOKAHEAD = 4000  # characters


def opens_assembly(text: str, offset: int) -> bool:
    """`offset` is that of the token after the word."""
    return bool(_OPENING.match(text, offset, offset + _LOOKAHEAD))
