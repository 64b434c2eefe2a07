"""What other Pascals have and this one leaves out on purpose, and what to use instead."""

from nes_pascal.syntax.desktop_units import DESKTOP_NAMES

_GROUPS = {
    "^ nil new dispose pointer pchar getmem freemem addr": (
        "there are no pointers and no heap; use an array and an index, or a `var` parameter"
    ),
    "real single double extended currency": (
        "there is no floating point; use `fixed` or `shortfixed`, which count in 256ths"
    ),
    "sqrt isqrt sin cos arctan2": "add `uses Math;`",
    "default": "to clear a variable, write `fillchar(X, sizeof(X), 0)`",
    "dword": "write `longword`",
    "int64 qword": "integers have at most 32 bits: use `longint` or `longword`",
    "write writeln read readln readkey keypressed clrscr gotoxy crt": (
        "the NES has no console; write with `nes.print`, and read `nes.controller_down`"
    ),
    "file text textfile sysutils dos": "the NES has no files; keep data in a constant array",
    "object class destructor classes inherited": "there are no objects; use a record with methods",
    "property operator": "there are no properties, and no operators of your own; write a method",
    "generic specialize": "there are no generics; write overloads, or take an open array",
    "resourcestring": "write `const`",
    "goto label": "there is no `goto`; use `break`, `continue` or `exit`",
    "try raise": "there are no exceptions; use `assert`, with `checks = true`",
    "ansistring widestring unicodestring shortstring": "write `string`, or `string[20]`",
    "strtoint strtointdef trystrtoint": "use `val(Text, Number, Code)`",
    "trim trimleft trimright": "remove the spaces in a loop, with `delete(S, Index, 1)`",
    "leftstr rightstr midstr": "use `copy(S, Index, Count)`",
    "comparestr comparetext sametext": "compare with `=` or `<`, after `upcase` if need be",
    "stringofchar dupestring": "add to a string in a loop, with `S += C`",
    "inttohex hexstr booltostr": "look the text up in a constant, as in `Digits[N mod 16]`",
    "floattostr floattostrf": "show it with `nes.print_number`, or write `IntToStr(trunc(X))`",
    "asm": "an `asm` statement has at least one instruction before its `end`",
    "self": "`self` is the record in a method, and the previous result in any other function",
    "nes system": "this needs no `uses`",
    "random randomize": "use `nes.random_range` and `nes.seed_random`",
    "halt finalization": "a game never ends; go on waiting for frames",
}
ABSENT = DESKTOP_NAMES | {
    word: advice for words, advice in _GROUPS.items() for word in words.split()
}
ABSENT |= dict.fromkeys(
    "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
    "\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}",
    "a word processor has curled this quote; type a plain `'`",
)
ABSENT |= dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "this is a dash; type a plain `-`")
