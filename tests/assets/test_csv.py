"""Tables as spreadsheets save them and as people type them."""

import pytest
from support.converting import converted_data, refusal, warnings

WAVES = "Delay,Bats\n120,2\n30,-5\n"


def written(folder, text, name="a.csv"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        WAVES,
        WAVES.replace("2\n", "2\t\n"),
        WAVES.replace(",2", ",\t2"),
        WAVES.replace("\n1", "\n\t1"),
        WAVES.replace(",", "\t"),
        WAVES.replace(",", "\t\t"),
        WAVES.replace("Delay,Bats", '"Delay", "Bats"'),
        WAVES.replace("Delay,Bats", '"Delay",\t"Bats"'),
        "Waves; the first level\n\n" + WAVES,
        "Waves,\nLevel 1,of,3\n,\n" + WAVES,
        "sep=;\r\n" + WAVES.replace(",", ";"),
        '\ufeff"sep=|"\n' + WAVES.replace(",", "|"),
        ",Delay,Bats\n,120,2\n,30,-5\n",
        "\tDelay\t\tBats\n\t120\t\t2\n\t30\t\t-5\n",
        "# By level; in frames\n" + WAVES.replace("30", "# harder\n30"),
        WAVES.replace("120", "120.00").replace("-", "\N{MINUS SIGN}"),
    ],
)
def test_one_table_in_many_forms(text, tmp_path):
    data = converted_data(written(tmp_path, text))
    assert data.interface.fields == {"Delay": "byte", "Bats": "shortint"}
    assert data.contents == bytes([120, 30, 2, 251])


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("1,2\t\n3,4", [2, 2]),
        (",1,2\n,3,4", [2, 2]),
        ("\t1\n\t2\n\t3\n\t4", [4]),
        ("1;2;3;4;", [4]),
    ],
)
def test_plain_numbers(text, shape, tmp_path):
    data = converted_data(written(tmp_path, text))
    assert (data.interface.shape, data.contents) == (shape, bytes([1, 2, 3, 4]))


MISTAKES = {
    ":2:1: error E6058: this row has 1 value, and": "1,2\n3\n",
    ":3:1: error E6058: `1.5.2` is not a number": "1,2\n\n3,1.5.2\n",
    "the point in `1.000` could mark thousands": "1;1.000",
    "`1,5` is not a number": "1,5\t2,5",
    "`#N/A` is not a number": "1,2\n#N/A,3",
    "`1E+05` is not a number": "1E+05\n2\n",
    "do not fit 32 bits": "-1,4294967295",
    "from 0.5 to 40000.0 do not fit a fixed": "0.5,40000",
    "holds no values": "Delay\n",
    ":1:1: error E6058: this row could be headings or hexadecimal": "FF,A0\n10,20\n",
    "as UTF-16 does": "Delay\n1\n".encode("utf-16"),
    ":1:1: error E6058: this is one cell of text": "Speed\n1,5\n2,5",
    "could be a title or a heading": "Waves\nDelay\n1",
    "only one row can hold headings": "Delay,Bats\nframes,count\n1,2",
    "delete a column of names or notes": "Delay,Note\n1,easy",
    "write 1 for true and 0 for false": "Delay,Boss\n1,TRUE",
    "column 1 has values, but no heading": ",Delay\n0,120",
    "cell 2 of this row is empty": "1,,2\n3,,4",
    ':2:1: error E6058: a `"` here is never closed': 'A,B\n"1,2\n3,4',
    "a cell here is too long": "1" * 200_000,
    "more than 65,536 rows": "1\n" * 70_000,
    "65,792 elements, and an array has at most 65,536": ("1," * 256 + "\n") * 257,
}


@pytest.mark.parametrize("expected", MISTAKES)
def test_a_mistake_is_named(expected, tmp_path):
    assert expected in refusal(written(tmp_path, MISTAKES[expected]), "data")


def test_the_longest_array_and_how_to_split_a_longer_one(tmp_path):
    assert len(converted_data(written(tmp_path, bytes(65536), "a.bin")).contents) == 65536
    found = refusal(written(tmp_path, bytes(140_000), "a.bin"), "data")
    assert "140,000 elements" in found and "split it into 3 or more files" in found


def test_a_suffix_that_notepad_added(tmp_path):
    path = written(tmp_path, WAVES, "Waves.CSV.txt")
    assert converted_data(path) == converted_data(written(tmp_path, WAVES))
    assert "W1026: this is read as a .csv file" in warnings(path, "data")


@pytest.mark.parametrize(
    ("name", "text", "likeness"),
    [
        ("a.txt", WAVES, "a table of numbers"),
        ("a.xlsx", "PK\3\4\0", "a spreadsheet"),
        ("a.xml", '<map version="1.10" orientation="orthogonal"/>', "a Tiled map"),
        ("a.bin", WAVES, None),
        ("a.txt", "0110\n1001\n", None),
        ("a.txt", "Hello, 1,2\nface, bed", None),
    ],
)
def test_other_files_stay_bytes(name, text, likeness, tmp_path):
    path = written(tmp_path, text, name)
    assert converted_data(path).contents == text.encode()
    found = warnings(path, "data")
    assert f"W1026: this looks like {likeness}" in found if likeness else not found
