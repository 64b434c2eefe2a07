"""What to say of the directives of Free Pascal that choose no text. None changes a program here."""

import re

MODES = {  # whether `integer` has 32 bits there
    **dict.fromkeys(("default", "fpc", "tp", "macpas"), False),
    **dict.fromkeys(("objfpc", "delphi", "delphiunicode", "iso", "extendedpascal"), True),
}
_LETTERS = {
    "b": "booleval",
    "c": "assertions",
    "h": "longstrings",
    "i": "iochecks",
    "j": "writeableconst",
    "p": "openstrings",
    "q": "overflowchecks",
    "r": "rangechecks",
    "s": "stackchecks",
    "v": "varstringchecks",
    "x": "extendedsyntax",
}
# A program that compiles here does the same whichever way these are set.
_HARMLESS = frozenset(
    """modeswitch longstrings iochecks writeableconst openstrings stackchecks varstringchecks
    extendedsyntax apptype inline goto coperators optimization smartlink warnings warn hints notes
    push pop region endregion macro""".split()  # noqa: SIM905
)
_WHEN_ON = {
    "rangechecks": "range checks come with `checks = true`, or `--checks`",
    "assertions": "`assert` is checked with `checks = true`, or `--checks`",
    "overflowchecks": "arithmetic always wraps; check what matters with `assert`",
    "booleval": "`and` and `or` always stop as soon as they know; call both sides first",
    "scopedenums": "the members of an enumeration are always plain names",
}
_PACKING = ("packenum", "minenumsize", "packrecords", "packset", "align")
_ADVICE = {
    **dict.fromkeys(_PACKING, "no directive changes a width, and nothing is padded; remove it"),
    **dict.fromkeys(
        ("error", "fatal", "stop", "message"),
        "it does not stop the build; `assert` can stop the game",
    ),
    **dict.fromkeys(("unitpath", "includepath"), "set `unit_paths` in the manifest"),
    **dict.fromkeys(("l", "link"), "list your assembly files under `asm` in the manifest"),
    "r": "art and data are listed in the manifest; remove it",
    "codepage": "source is always UTF-8",
    "mode": f"the modes are {', '.join(MODES)}",
}
_OTHERWISE = "the directives are I, define, undef, ifdef, ifndef, if, elseif, else and endif"


def is_on(argument: str) -> bool:
    return not re.match(r"-|off\b", argument, re.IGNORECASE)


def widens_integer(word: str, argument: str) -> bool | None:
    """In Free Pascal. None if the directive has no bearing on it."""
    if word == "modeswitch" and (objpas := re.match(r"objpas\b\s*", argument, re.IGNORECASE)):
        return is_on(argument[objpas.end() :])
    return MODES.get(argument.lower()) if word == "mode" else None


def advice_on(word: str, argument: str) -> str:
    """Empty if the directive can be passed over in silence."""
    if len(word) == 1 and argument[:1] in ("+", "-"):  # as in `{$R-,Q-}`
        switches = re.findall(r"([a-z])\s*([-+])", word + argument.lower())
        each = (advice_on(_LETTERS.get(letter, ""), sign) for letter, sign in switches)
        return next(filter(None, each), "")
    if word in _WHEN_ON:
        return _WHEN_ON[word] if is_on(argument) else ""
    is_so_already = (
        (word in _PACKING and argument == "1")
        or (word == "codepage" and argument.lower() in ("utf8", "utf-8"))
        or (word == "mode" and argument.lower() in MODES)
    )
    is_a_comment = re.fullmatch("[a-f]{2}", word)  # as in `{$FF is none}`
    if word in _HARMLESS or is_so_already or is_a_comment:
        return ""
    return _ADVICE.get(word, _OTHERWISE)
