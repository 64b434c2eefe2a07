"""Programs in which wide numbers could change what narrower ones mean, or surprise."""

from support.converting import converted_data
from support.lettering import text_on
from support.roms import errors, program, run


def test_a_constant_of_a_wide_type_has_words_for_halves():
    halves = {
        "hi(Typed)": 0x1234,
        "lo(Typed)": 0x5678,
        "hi(Cast)": 0x1234,
        "hi(Small)": 0,
        "hi(Typed shr 4)": 0x123,
        "hi(not longword($12345678))": 0xEDCB,
        "hi(high(longword))": 0xFFFF,
        "hi($12345678)": 0x56,
        "hi(word(300) * 300)": 0x5F,
    }
    names = [f"W{number}" for number in range(len(halves))]
    declared = f"""const Typed: longint = $12345678; Cast = longword($12345678);
        Small: longint = 300; var {", ".join(names)}: word;"""
    machine = run(declared, "; ".join(map("{} := {}".format, names, halves)), assets={})
    assert dict(zip(halves, (machine[name] for name in names), strict=True)) == halves


def test_the_complement_of_a_word_is_passed_and_printed_as_a_word():
    declared = """var Chosen: word; Wide: longword;
        procedure Take(X: word); overload; begin Chosen := X end;
        procedure Take(X: smallint); overload; begin Chosen := 1 end;"""
    body = "Take(not $8000); Wide := not $8000; nes.print_number(0, 1, not $8000, 6)"
    machine = run(declared, body, assets={})
    assert (machine["Chosen"], machine["Wide"]) == (0x7FFF, 0xFFFF_7FFF)
    assert text_on(machine.run(20).picture, 1).strip() == "32767"


def test_a_version_above_the_headings_of_a_table_is_a_title(tmp_path):
    (tmp_path / "t.csv").write_text("Enemies\n1.5\nHp,Speed\n1,2\n")
    assert converted_data({"file": tmp_path / "t.csv"}).contents == b"\x01\x02"


def test_a_whole_part_of_more_than_64_bits_is_refused():
    huge = " * ".join(["1000000.0"] * 4)
    (error,) = errors(program(f"const Huge = trunc({huge});", ""), {})
    assert "fixed" in error.message
