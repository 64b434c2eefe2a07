"""Reads and writes Pascal variables as Python values, from the leaves of the state description."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from fractions import Fraction
from math import isfinite, prod
from typing import Any, NamedTuple, Protocol

from nes_pascal.debuginfo import state
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.diagnostics import did_you_mean
from nes_pascal.types import FIXED, SHORTFIXED
from nes_pascal.types.fractions import ONE, in_256ths

INDEX = "[]"
_FIXED_POINT = (FIXED.name, SHORTFIXED.name)
_SUBSCRIPT = r"'.'|[^\s,\[\]']+"
_SELECTOR = re.compile(
    rf"\s*(?:\.\s*(\w+)|\[\s*((?:{_SUBSCRIPT})(?:\s*,\s*(?:{_SUBSCRIPT}))*)\s*\])"
)


class Memory(Protocol):
    def __getitem__(self, address: int, /) -> int: ...


class Leaf(NamedTuple):
    """One scalar or string within a variable."""

    steps: list[str]  # the indexes and fields that are still between it and the selected part
    facts: state.Leaf


class _SharedMember(str):
    """The first name of a number that has several. It equals each of them."""

    synonyms: list[str]

    def __eq__(self, other: object) -> bool:
        return str(self) == other or other in self.synonyms

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def _count(scalar: state.Values) -> int:
    return int(scalar["high"] - scalar["low"] + 1)


def _to_python(scalar: state.Values, number: int) -> object:
    if scalar["type"] == "boolean":
        return bool(number)
    if scalar["type"] == "char":
        return chr(number)
    if scalar["type"] in _FIXED_POINT:
        return number / ONE
    members = scalar["members"] or ()
    is_named = 0 <= number < len(members) and not members[number].isdecimal()
    if synonyms := [name for name, n in scalar.get("synonyms", {}).items() if n == number]:
        member = _SharedMember(members[number])
        member.synonyms = synonyms
        return member
    return members[number] if is_named else number


def _to_number(scalar: state.Values, value: object, where: str) -> int:
    if (members := scalar["members"]) and type(value) is int and str(value) in members:
        return value  # a number that no member has, as it was read
    if members:
        named = {name: n for n, name in enumerate(members) if not name.isdecimal()}
        named |= scalar.get("synonyms", {})
        numbers = {name.lower(): n for name, n in named.items()}
        if not isinstance(value, str) or value.lower() not in numbers:
            raise ValueError(f"{where} is one of {', '.join(named)}, not {value!r}")
        number = numbers[value.lower()]
    elif scalar["type"] == "char":
        if not isinstance(value, str) or len(value) != 1:
            raise TypeError(f"{where} is one character, not {value!r}")
        number = ord(value)
    elif scalar["type"] in _FIXED_POINT:
        if isinstance(value, bool) or not isinstance(value, int | float | Fraction):
            raise TypeError(f"{where} is a {scalar['type']}, not {value!r}")
        if isinstance(value, float) and not isfinite(value):
            raise ValueError(f"{where} cannot hold {value!r}")
        number = in_256ths(Fraction(value))
    elif isinstance(value, int) and isinstance(value, bool) == (scalar["type"] == "boolean"):
        number = value
    else:
        raise TypeError(f"{where} is a {scalar['type']}, not {value!r}")
    if not scalar["low"] <= number <= scalar["high"]:
        low, high = (_to_python(scalar, scalar[end]) for end in ("low", "high"))
        raise ValueError(f"{where} is from {low!r} to {high!r}, not {value!r}")
    return int(number)


def _members_in(element: state.Values, data: bytes) -> set[object]:
    bits, first = int.from_bytes(data, "little"), element["low"] & ~7
    numbers = range(element["low"], element["high"] + 1)
    return {_to_python(element, each) for each in numbers if bits >> each - first & 1}


def _bits_of(element: state.Values, value: object, where: str) -> int:
    if not isinstance(value, Set):
        raise TypeError(f"{where} is a set, not {value!r}")
    numbers = {_to_number(element, each, f"a member of {where}") for each in value}
    return sum(1 << each - (element["low"] & ~7) for each in numbers)


def _literal(text: str) -> object:
    """An index, as it is written in Pascal."""
    if re.fullmatch(r"-?\d+|\$[\da-fA-F]+", text):
        return int(text.lstrip("$"), 16 if text[0] == "$" else 10)
    return text[1] if text[0] == "'" else {"false": False, "true": True}.get(text.lower(), text)


class Part(NamedTuple):
    """A variable, or an element or a field of one."""

    name: str
    leaves: list[Leaf]
    places: tuple[int, ...] = ()  # of the chosen elements, each counted from 0

    @property
    def step(self) -> str:
        return next(iter(self.leaves[0].steps), "")

    @property
    def bounds(self) -> state.Values:
        return self.leaves[0].facts["indexes"][len(self.places)]

    def fields(self) -> list[str]:
        steps = (leaf.steps[0] for leaf in self.leaves if leaf.steps)
        return list(dict.fromkeys(step[1:] for step in steps if step != INDEX))

    def field(self, name: str) -> "Part":
        own = [
            leaf for leaf in self.leaves if "".join(leaf.steps[:1]).lower() == f".{name.lower()}"
        ]
        if not own:
            listed = f"it has {', '.join(self.fields())}" if self.fields() else "it is not a record"
            raise KeyError(f"`{self.name}` has no field `{name}`; {listed}")
        return Part(f"{self.name}.{name}", [Leaf(s[1:], facts) for s, facts in own], self.places)

    def is_in_use(self, name: str, memory: Memory) -> bool:
        """Whether the tags of this record choose the variant that has the field."""
        tags = {leaf.facts["path"]: leaf for leaf in self.leaves if len(leaf.steps) == 1}
        for condition in self.field(name).leaves[0].facts.get("conditions", ()):
            if condition["tag"] in tags:
                value = Part(name, [tags[condition["tag"]]], self.places).number(memory)
                if not any(low <= value <= high for low, high in condition["spans"]):
                    return False
        return True

    def number(self, memory: Memory) -> int:
        data = bytes(memory[at] for at in self.addresses())
        return int.from_bytes(data, "little", signed=self.leaves[0].facts["low"] < 0)

    def element(self, place: int) -> "Part":
        name = f"{self.name}[{_to_python(self.bounds, self.bounds['low'] + place)}]"
        return Part(name, [Leaf(s[1:], facts) for s, facts in self.leaves], (*self.places, place))

    def subscript(self, text: str) -> "Part":
        if self.step != INDEX:
            raise KeyError(f"`{self.name}` is not an array")
        try:
            number = _to_number(self.bounds, _literal(text), f"the index of `{self.name}`")
        except (TypeError, ValueError) as problem:
            raise IndexError(str(problem)) from None
        if not self.bounds["low"] <= number <= self.bounds["high"]:
            raise IndexError(f"`{self.name}` has no element {text}")
        return self.element(number - self.bounds["low"])

    def addresses(self) -> Sequence[int]:
        """Of a string's bytes, or of a scalar's, which are a whole array apart."""
        facts = self.leaves[0].facts
        counts = [_count(index) for index in facts["indexes"]]
        offset = sum(place * prod(counts[n + 1 :]) for n, place in enumerate(self.places))
        if facts.get("isRow"):
            start = facts["address"] + offset * facts["size"]
            return range(start, start + facts["size"])
        start = facts["address"] + offset
        if "offsets" in facts:
            return [start + each for each in facts["offsets"]]
        if facts["text"]:
            return range(start, start + counts[-1])
        return range(start, start + facts["size"] * prod(counts), prod(counts))

    def read(self, memory: Memory) -> Any:
        if self.step == INDEX:
            return [self.element(place).read(memory) for place in range(_count(self.bounds))]
        if self.step:
            names = (name for name in self.fields() if self.is_in_use(name, memory))
            return {name: self.field(name).read(memory) for name in names}
        facts, data = self.leaves[0].facts, bytes(memory[at] for at in self.addresses())
        if facts["text"]:
            return data[1 : 1 + data[0]].decode("latin-1")
        if "element" in facts:
            return _members_in(facts["element"], data)
        return _to_python(facts, self.number(memory))

    def stores(self, value: object) -> Iterator[tuple[int, int]]:
        """The address and the new value of each byte."""
        if self.step == INDEX:
            if not isinstance(value, Sequence) or len(value) != _count(self.bounds):
                raise ValueError(f"`{self.name}` takes a list of {_count(self.bounds)} elements")
            for place, each in enumerate(value):
                yield from self.element(place).stores(each)
        elif self.step:
            if not isinstance(value, Mapping):
                raise TypeError(f"`{self.name}` takes a dictionary of {', '.join(self.fields())}")
            for name, each in value.items():
                yield from self.field(name).stores(each)
        else:
            yield from zip(self.addresses(), self.encoded(value), strict=False)

    def encoded(self, value: object) -> bytes:
        facts, where = self.leaves[0].facts, f"`{self.name}`"
        if "element" in facts:
            return _bits_of(facts["element"], value, where).to_bytes(facts["size"], "little")
        if not facts["text"]:
            return _to_number(facts, value, where).to_bytes(
                facts["size"], "little", signed=facts["low"] < 0
            )
        if not isinstance(value, str):
            raise TypeError(f"{where} is a string, not {value!r}")
        if len(value) > (room := self.bounds["high"]):
            raise ValueError(f"{where} has room for {room} characters, not {len(value)}")
        return bytes([len(value)]) + value.encode("latin-1")


class Variables:
    def __init__(self, layout: Layout) -> None:
        names = {each.name for each in layout.variables}
        self.parts: dict[str, Part] = {}
        for facts in layout.state["leaves"]:
            steps = re.findall(r"\[\]|\.?[^.\[]+", facts["path"])
            length = 1 if steps[0] in names and "".join(steps[:2]) not in names else 2
            name = "".join(steps[:length])  # a unit's variables have its name in front
            if not name.startswith("nes."):  # those are the compiler's own
                part = self.parts.setdefault(name.lower(), Part(name, []))
                part.leaves.append(Leaf(steps[length:], facts))

    def variable(self, text: str) -> tuple[Part, str]:
        """The one that the text starts with, and the rest of the text."""
        for pattern in (r"\w+\.\w+", r"\w+"):
            if (name := re.match(pattern, text)) and name[0].lower() in self.parts:
                return self.parts[name[0].lower()], text[name.end() :]
        wanted = re.split(r"\W", text)[0]
        found = [part for key, part in self.parts.items() if key.endswith(f".{wanted.lower()}")]
        if len(found) == 1:
            return found[0], text[len(wanted) :]
        if found:
            raise KeyError(f"`{wanted}` could be {' or '.join(part.name for part in found)}")
        names = [part.name for part in self.parts.values()]
        names += [name.rpartition(".")[2] for name in names]
        otherwise = "it must be in use, and keep its value from one frame to the next"
        raise KeyError(f"there is no variable `{text}`; {did_you_mean(text, names, otherwise)}")

    def has(self, text: str) -> bool:
        """Whether the text starts with a variable."""
        try:
            return bool(self.variable(text.strip()))
        except KeyError:
            return False

    def select(self, text: str) -> Part:
        if not isinstance(text, str):
            raise TypeError(f'a variable is picked by its name, as in game["X"], not by {text!r}')
        part, rest = self.variable(text.strip())
        while rest:
            if not (selector := _SELECTOR.match(rest)):
                raise KeyError(f"expected a field or an index after `{part.name}`, not `{rest}`")
            part = part.field(selector[1]) if selector[1] else part
            for subscript in re.findall(_SUBSCRIPT, selector[2] or ""):
                part = part.subscript(subscript)
            rest = rest[selector.end() :]
        return part
