"""How each thing that can be called is written, and what the manual says of those built in."""

from typing import NamedTuple

from nes_pascal.builtins import BY_NAME
from nes_pascal.builtins.controllers import BUTTONS
from nes_pascal.semantics import typed


class Signature(NamedTuple):
    name: str
    parameters: list[str]
    result: str = ""
    about: str = ""
    separator: str = "; "

    @property
    def label(self) -> str:
        listed = f"({self.separator.join(self.parameters)})" if self.parameters else ""
        return f"{self.name}{listed}: {self.result}" if self.result else self.name + listed


def _signatures(entries: dict[str, str]) -> dict[str, Signature]:
    found = {}
    for heading, about in entries.items():
        name, _, listed = heading.removesuffix(")").partition("(")
        parameters = listed.split(", ") if listed else []
        found[name.lower().removeprefix("nes.")] = Signature(name, parameters, "", about, ", ")
    return found


SPECIAL = _signatures(
    {
        "nes.run": "Ends the set-up, and turns the picture on. It stands once, in the main block.",
        "nes.on_update(Procedure)": "Has the procedure called once in each frame.",
        "nes.on_vblank(Procedure)": "Has the procedure called in each vertical blank.",
        "nes.load_background": "Shows the ROM's `nametable`.",
        "nes.import_metasprite(Figure)": "Names a sprite asset that the program uses.",
    }
)
STANDARD = _signatures(
    {
        "ord(X)": "The number of a character, a boolean or a member of an enumeration.",
        "chr(Code)": "The character with that number.",
        "succ(X)": "The next value.",
        "pred(X)": "The value before.",
        "low(X)": "The lowest value of a type, or the first index of an array.",
        "high(X)": "The highest value of a type, or the last index of an array.",
        "length(X)": "How many elements an array has, or characters a string.",
        "sizeof(X)": "How many bytes a type or a value takes.",
        "lo(X)": "The low half of a value.",
        "hi(X)": "The high half of a value.",
        "abs(X)": "The number without its sign.",
        "odd(X)": "Whether the number is odd.",
        "min(A, B)": "The smaller one.",
        "max(A, B)": "The larger one.",
        "trunc(X)": "The whole part, towards zero.",
        "floor(X)": "The nearest whole number that is not above it.",
        "round(X)": "The nearest whole number.",
        "frac(X)": "What is left without the whole part.",
        "sqr(X)": "`X * X`, with X evaluated once.",
        "sign(X)": "-1, 0 or 1.",
        "ensurerange(X, Low, High)": "`min(max(X, Low), High)`.",
        "concat(A, B, ...)": "The strings, joined.",
        "copy(S, Index, Count)": "Up to so many characters from that index on.",
        "pos(Part, S, Start)": "The index at which `Part` first occurs, or 0. `Start` is optional.",
        "upcase(S)": "With the letters from a to z in capitals.",
        "uppercase(S)": "With the letters from a to z in capitals.",
        "lowercase(S)": "With the letters from A to Z in lower case.",
        "IntToStr(N)": "The digits of an integer, with a `-` if it is negative.",
        "insert(Part, S, Index)": "Puts `Part` into `S` before that index.",
        "delete(S, Index, Count)": "Takes up to so many characters out of `S`.",
        "setlength(S, Count)": "Changes the length, up to the size of `S`.",
        "str(N, S)": "Stores the digits in `S`. `N:Width` puts spaces before them.",
        "val(S, N, Code)": "Reads an integer. `Code` becomes 0, or the index of a wrong character.",
        "move(Source, Target, Count)": "Copies so many bytes. The two parts may overlap.",
        "fillchar(X, Count, Value)": "Sets so many bytes to the value.",
        "include(Set, Member)": "Adds the member to the set.",
        "exclude(Set, Member)": "Takes the member out of the set.",
        "assigned(Routine)": "Whether a value of a procedure type is not `nil`.",
        "assert(Condition, Message)": "With `checks = true`, halts unless the condition holds.",
        "exit(Result)": "Leaves the routine. A function may give its result here.",
        "yield(Frames)": "Pauses the task until it has been resumed so many times, or once.",
        "become(Task)": "Ends this task, and goes on as another.",
        "start(Instance, Arguments...)": "Sets an instance of a task up. `resume` runs it.",
        "resume(Instance)": "Runs an instance of a task up to its next `yield`.",
        "stop(Instance)": "Ends an instance of a task, or else the one that is running.",
        "finished(Instance)": "True before `start`, and after its end or a `stop`.",
        "delay(X, Calls)": "The value that X had so many calls ago.",
        "inc(X, Amount)": "Adds the amount, or else 1.",
        "dec(X, Amount)": "Subtracts the amount, or else 1.",
    }
)
BUILTIN_NAMES = (*BY_NAME, *SPECIAL, *BUTTONS)


def of_builtin(key: str) -> Signature | None:
    if key in BUTTONS:
        return Signature(f"nes.{key}", [], "byte", f"A button's bit: ${BUTTONS[key]:02X}.")
    if not (builtin := BY_NAME.get(key)):
        return SPECIAL.get(key)
    about = builtin.summary + (" It is safe in vblank." if builtin.vblank_safe else "")
    parameters = [each.spelling for each in builtin.parameters]
    return Signature(f"nes.{key}", parameters, builtin.result.name if builtin.result else "", about)


def of_routine(routine: typed.Routine, about: str = "") -> Signature:
    parameters = [
        f"{each.mode} {each.name}: {each.declared_type.name}".strip()
        + (" = ..." if each.default else "")
        for each in routine.parameters
    ]
    result = routine.result.type.name if routine.result else ""
    return Signature(routine.name, parameters, result, about)
