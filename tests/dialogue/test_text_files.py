"""What writers and translators save is read as they mean it, or refused at the right place."""

import random

import pytest
from support.roms import convert, diagnostics, translate
from support.talking import story

from nes_pascal.assets.models.texts import Texts
from nes_pascal.assets.pack.text_codec import DEEPEST, NOTHING, compress_texts
from nes_pascal.build import steps
from nes_pascal.build.manifest import read_manifest
from nes_pascal.build.messages import Offered, decode, model_in
from nes_pascal.build.settings import RomSettings
from nes_pascal.diagnostics import Failure
from nes_pascal.editor.help.assets import groups_in


def converted(folder, text, **options):
    return convert("texts", "story", story(folder, text, **options)["texts"]["story"])


def problems(action):
    with pytest.raises(Failure) as caught:
        action()
    return [(d.code, *d.location[1:3], d.message) for d in caught.value.diagnostics]


def test_a_file_as_people_save_it(tmp_path):
    text = "\ufeff# note\r\n[a]\r\n One  two\r\n# note\r\n\tthree \\\r\nfour\r\n\r\n\r\n"
    text += "Ça va ? {Hero . Gold}\r\n\r\n[Éte\u0301]  \\[x\\] \\{ # \r\n"
    entries = model_in(converted(tmp_path, text)[0], Texts).entries
    assert [(each.name, each.is_phrase, each.text) for each in entries] == [
        ("a", False, "One two three\1four\2Ça va\xa0? \5hero.gold\6"),
        ("Été", True, "[x] { #"),
    ]


def test_quotes_of_either_direction_and_files_that_were_joined(tmp_path):
    text = "[a]\nSie rief »Entschuldigung!« und « Oui »\n\ufeff[b] B"
    entries = model_in(converted(tmp_path, text)[0], Texts).entries
    assert [each.text for each in entries] == ["Sie rief »Entschuldigung!« und «\xa0Oui\xa0»", "B"]


@pytest.mark.parametrize(
    ("text", "code", "line", "column", "words"),
    [
        ("Hello", "E6130", 1, 1, "has no name"),
        ("[a b]\nx", "E6130", 1, 1, "not a name"),
        ("[a]\n\n[b] x", "E6130", 1, 1, "has no text"),
        ("[a] x\n[A] y", "E6130", 2, 1, "already"),
        ("[a] x\ny", "E6130", 2, 1, "only one line"),
        ("[a] x\\", "E6130", 1, 6, "only one line"),
        ("[a]\nx {Gold", "E6130", 2, 3, "not a placeholder"),
        ("[a]\nx {1+1}", "E6130", 2, 3, "not a placeholder"),
        ("[a]\nx\\ny", "E6130", 2, 2, "no meaning"),
        ("[a]\nx\5", "E6130", 2, 2, "control character"),
        ("[a]\nniño".encode("cp1252"), "E6130", 2, 3, "not UTF-8"),
        ("[a]\nx".encode("utf-16"), "E6130", 1, 1, "UTF-16"),
        ("[a]\n" + "word " * 801, "E6130", 1, 1, "4,000"),
        ("[a]\nA\nfine " + "x" * 21, "E6131", 3, 6, "21 letters"),
        ("[a] " + "ab " * 8 + "cd", "E6131", 1, 5, "26 letters"),
    ],
)
def test_mistakes_in_a_file(text, code, line, column, words, tmp_path):
    ((*place, message),) = problems(lambda: converted(tmp_path, text))
    assert place == [code, line, column]
    assert words in message


def test_a_translation_is_compared_with_its_original(tmp_path):
    (original := tmp_path / "en.txt").write_text("[a]\n{X} {Y}\n[b] B\n[c] C\n[d] D")
    found = problems(
        lambda: converted(tmp_path, "[a]\n{y} {Z}\n[b]\nB\n[d] D\n[e] E", original=original)
    )
    assert [(line, column) for _, line, column, _ in found] == [
        (4, 1),
        (2, 5),
        (1, 1),
        (3, 1),
        (6, 1),
    ]
    expected = ("no translation of `c`", "no `{z}`", "lacks the `{x}`", "a phrase", "no entry `e`")
    assert all(words in each[3] for words, each in zip(expected, found, strict=True))


def test_a_translation_has_the_same_interface(tmp_path):
    first, second = ("[a]\n{X} {Y}\n[b] B", "[b] Be\n[a]\n{y}, {x}, {x}")
    one, other = (decode(converted(tmp_path, each)[1], Offered) for each in (first, second))
    assert one == other
    assets = steps.asset_interface([converted(tmp_path, first)[1]], ["texts"], RomSettings())
    assert groups_in(assets) == {"story": {"a": "passage", "b": "phrase"}}


def test_a_variant_translates_the_file_that_it_replaces(tmp_path):
    (path := tmp_path / "nes-pascal.toml").write_text(
        '[rom.en]\nsource = "a.pas"\ntexts.story = "en.txt"\n'
        '[rom.es]\nextend = "en"\ntexts.story = "es.txt"\n[rom.demo]\nextend = "es"\n'
    )
    files = [
        [file for _, file in each.texts[0].files] for each in read_manifest(str(path)).roms.values()
    ]
    assert files == [["en.txt"], ["es.txt", "en.txt"], ["es.txt", "en.txt"]]


PROGRAM = """program P; uses Dialogue;
var Long: string[19]; Big: longint; Few: 1..9; Flag: boolean; Row: array[1..2] of byte;
    Item: phrase; Words: passage;
begin Words := story.a; Item := story.b; nes.print(1, 1, TextOf(Item)); nes.run end."""


def packed(folder, text):
    outputs, assets = translate(PROGRAM, story(folder, text))
    return steps.packer(outputs.needs, assets, RomSettings()).for_a_small_board()


def test_placeholders_must_name_what_can_be_shown(tmp_path):
    text = "[a]\n{Lung} {Flag} {Line} {Choice}\n"  # `Line` is private to the unit
    text += "{Row} {Row[3]} {Row[Few]} {Row[2]}\n[b] {Item}\n[unused] {Nothing}"
    found = problems(lambda: packed(tmp_path, text))
    places = [(2, 1), (2, 8), (2, 15), (3, 1), (3, 7), (3, 16), (4, 5)]
    assert [each[:3] for each in found] == [("E6132", *place) for place in places]


def test_the_widest_values_must_fit_and_the_font_have_every_letter(tmp_path):
    text = "[a]\n{Long}{Few} {Long}!{Few}\nan {Item}-shaped ☃\n[b] abcdefghijklmn {Big}"
    found = problems(lambda: packed(tmp_path, text))
    places = [("E6131", 2, 13), ("E6131", 3, 4), ("E6061", 3, 18), ("E6131", 4, 5)]
    assert [each[:3] for each in found] == places


def test_the_tiles_of_letters_do_not_depend_on_the_order_they_are_found_in(tmp_path):
    """That order is a set's, which differs from one build to the next."""

    def tiles(text):
        outputs, assets = translate(PROGRAM, story(tmp_path, text))
        packer = steps.packer(outputs.needs, assets, RomSettings())
        return packer.chr_rom(packer.simplest())

    assert tiles("[a]\nquick\n[b] fox") == tiles("[a]\nfox\n[b] quick")


def test_only_the_unit_has_its_builtins():
    (found,) = diagnostics("program P; begin nes.release_picture; nes.run end.", {})
    assert found.code == "E2101"


def unpacked(packed, data):
    """As the format's description has it."""
    bits = iter("".join(f"{byte:08b}" for byte in data))

    def letters(symbol):
        if symbol < 256:
            return [symbol] * (symbol != NOTHING)
        left, right, highs = packed.pairs[3 * (symbol - 256) :][:3]
        return letters(left | highs >> 4 << 8) + letters(right | (highs & 15) << 8)

    found = []
    while found[-1:] != [3]:
        code, first = 0, 256
        for count in packed.codes:
            if (code := 2 * code + int(next(bits))) < count:
                break
            code, first = code - count, first + count
        found += letters(first + code)
    return bytes(found)


@pytest.mark.parametrize("seed", range(12))
def test_any_texts_come_back(seed):
    chance = random.Random(seed)
    words = [
        bytes(chance.choices(range(5, 6 + 20 * seed), k=1 + n % 7)) for n in range(1 + seed**2)
    ]
    texts = [
        b"".join(chance.choices(words, k=chance.randrange(99))) + b"\3" for _ in range(1 + seed)
    ]
    result = compress_texts(texts)
    assert [unpacked(result, each) for each in result.texts] == texts
    assert result.depth <= DEEPEST
