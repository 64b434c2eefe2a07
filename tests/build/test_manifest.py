import pytest

from nes_pascal.build.manifest import read_manifest
from nes_pascal.diagnostics import Failure, render

ROM = '[rom.game]\nsource = "game.pas"\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (None, "error E6030"),
        ("[rom.game\n", ":1:10: error E6031"),
        ('[rom.game]\nsource = "src\\game.pas"', "single quotes"),
        (ROM + 'sprites.f = "art\\firefly.png"', ":3:17: error E6033: in double quotes `\\f`"),
        (ROM + 'output = "dist\\new.nes"', "write paths with `/`"),
        (ROM + '[run]\nemulator = "C:\\tools\\fceux.exe"', "write paths with `/`"),
        (ROM + 'chr = "C:\\Users\\me.chr"', "write paths with `/`"),
        (ROM + 'unit_paths = ["lib\\"]\n', "write paths with `/`"),
        (ROM + "chr = art\\a.chr", 'text needs quotes, as in "art/a.chr"'),
        (ROM + "chr = \u201ca.chr\u201d", "use plain quotes"),
        (ROM + "checks =\u00a0true", "a no-break space"),
        (ROM + "checks = True", "write `true`"),
        (ROM + 'source = "b.pas"', "already set above"),
        ("```toml\n" + ROM, "backquotes"),
        (ROM + 'optional_assets = ["title"]', 'such as "screens.title"'),
        ("x = " + "[" * 5000, "E6031"),
        (ROM + 'mirorring = "vertical"', ":3:1: error E6032: `rom.game.mirorring`"),
        (ROM + 'metasprite = ["a"]', "did you mean `metasprites`?"),
        (ROM.replace("rom.", "roms."), "did you mean `rom`?"),
        (ROM + 'mirroring = "verticle"', "E6010"),
        (ROM + 'metasprites = "a.json"', 'write `metasprites = ["a.json"]`'),
        (
            ROM + '[defaults]\nbackground_queue = "4"',
            ":4:1: error E6033: `defaults.background_queue`",
        ),
        (ROM + "[build]\ncache = 3", "`build.cache` must be a folder, or false"),
        ('[rom]\nsource = "game.pas"', "a table such as `[rom.game]`"),
        ("[rom.game]", "has no `source`"),
        ("", "there is no ROM"),
        (ROM + '[rom.demo]\nextend = "gme"', ":4:1: error E6110: `rom.demo.extend` names `gme`"),
        (ROM + '[rom.demo]\nextends = "game"', "did you mean `extend`?"),
        (ROM + '[rom.demo]\nextend = ["game"]', "must be a ROM's name"),
        (ROM + '[defaults]\nextend = "game"', "`defaults.extend` is not a known key"),
        (
            '[rom.c]\nextend = "a"\n[rom.a]\nextend = "b"\n[rom.b]\nextend = "a"',
            ":4:1: error E6111: `rom.a.extend` leads back to itself: a -> b -> a",
        ),
        (
            "".join(f'[rom.r{n}]\nextend = "r{n + 1}"\n' for n in range(32))
            + '[rom.r32]\nsource = "a.pas"',
            "a chain of more than 32",
        ),
        (ROM.replace("game]", '"../up"]'), "cannot be a file's name"),
        (ROM + 'output = "game.pas"', "E6024"),
        (ROM + 'chr = "game.mlb"', "which is an input"),
        (ROM + '[rom.demo]\nsource = "a.pas"\noutput = "./GAME.nes"', "an output of ROM `game`"),
    ],
)
def test_errors_name_the_key_and_the_fix(tmp_path, text, expected):
    path = tmp_path / "nes-pascal.toml"
    if text is not None:
        path.write_text(text, encoding="utf-8")
    with pytest.raises(Failure) as caught:
        read_manifest(str(path))
    assert len(caught.value.diagnostics) == 1
    assert expected in render(caught.value.diagnostics)


def test_defaults_apply_unless_a_rom_says_otherwise(tmp_path):
    path = tmp_path / "nes-pascal.toml"
    path.write_text(
        '[defaults]\nsource = "a.pas"\noptimize = "size"\n[rom.a]\n[rom.b]\noptimize = "none"'
    )
    roms = read_manifest(str(path)).roms
    assert [(rom.output, rom.optimize) for rom in roms.values()] == [
        ("a.nes", "size"),
        ("b.nes", "none"),
    ]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (
            '"my ball" = "a.png"',
            ":4:2: error E6033: `rom.game.sprites.my ball` is not a Pascal name",
        ),
        ("ball = { frame = [8, 8] }", "`rom.game.sprites.ball` has no `file`"),
        ('ball = { file = "a.png", frames = 2 }', ":4:26: error E6032"),
        ('ball = { file = "a.png", frame = 8 }', "must be [width, height]"),
        ('ball = { file = "a.png", animations = { spin = [] } }', "ball.animations.spin` is not"),
        ('ball = ["a.png"]', "must be a path in quotes"),
    ],
)
def test_errors_in_assets(tmp_path, entry, expected):
    test_errors_name_the_key_and_the_fix(tmp_path, f"{ROM}[rom.game.sprites]\n{entry}", expected)


def test_a_place_left_of_an_infinite_maps_origin_is_explained(tmp_path):
    text = ROM + 'screens.cave = { file = "a.tmx", at = [-16, 0] }'
    test_errors_name_the_key_and_the_fix(tmp_path, text, "counted from 0 at the map's top left")


def test_a_rom_extends_another(tmp_path):
    path = tmp_path / "nes-pascal.toml"
    path.write_text("""[defaults]
optimize = "size"
[rom.french_demo]
extend = "french"
defines = ["DEMO"]
[rom.french]
extend = "game"
screens.Title = "titre.png"
[rom.game]
source = "game.pas"
output = "dist/game.nes"
defines = ["FULL"]
screens = { title = "title.png", ending = "ending.png" }
""")
    manifest = read_manifest(str(path))
    demo, french, game = manifest.roms.values()
    assert [path for _, path in french.inputs()] == ["game.pas", "titre.png", "ending.png"]
    assert french == game._replace(output="french.nes", screens=french.screens)
    assert demo == french._replace(
        output="french_demo.nes",
        defines=("DEMO",),
        optional_assets=("screens.title", "screens.ending"),
    )
    assert manifest.locate("french_demo", "source").line == 10
