"""One program for each code that source text can cause. `»` marks where the message points."""

import re

import pytest
from support.roms import GARDEN, ROOT, diagnostics, sprite_asset, with_sprites

from nes_pascal.diagnostics import Code, render

PRELUDE = """program P;
type Hue = (Red, Blue); const K: byte = 1;
var B: byte; W: word; T: boolean; H: Hue; C: nes_color; S: sprite; M: metasprite; R: nes_rect;
    Row: array[1..4] of byte;
procedure Step; begin end; procedure Take(var N: byte); begin N := 1 end;
function One: byte; begin One := 1 end;
"""
CHAIN = "".join(
    f"procedure P{n}; begin inc(B); P{n + 1}; if T then P{n + 1}; inc(B) end;" for n in range(130)
)
TABLES = "".join(
    f"const T{n}: array[0..255, 0..46] of char = ({','.join([repr(str(n))] * 256)});"
    for n in range(3)
)
# Declarations, then `|`, then the main block. `nes.run` follows unless the block mentions it.
CASES = {
    "E1000": "| B := 1 »? 2",
    "E1002": "| B := »$G1",
    "E1003": "| »{ open",
    "E1004": "| »{$endif}",
    "E1005": "const Text = »'€';|",
    "E2101": "| nes.»set_tiles(1, 1, 1)",
    "E2102": "| if T »B := 1",
    "E2103": f"| B := {'(' * 199}»(1{')' * 200}",
    "E2104": "| T := B »and 3 = 0",
    "E3001": "| { nes.run } »end.",
    "E3002": "| nes.run; nes.»run",
    "E3004": "var »b: word;|",
    "E3005": "| B := »Nothing",
    "E3006": "| »K := 2",
    "E3007": "| »Nothing := 2",
    "E3008": "procedure Q; var L: byte; begin if T then L := 1; B := »L end;|",
    "E3009": "| if T then nes.»run",
    "E3010": "| »break",
    "E3011": "| while T do nes.»run",
    "E3012": "| for B := 1 to 2 do Take(»B)",
    "E3013": "| »Nothing(1)",
    "E3014": "procedure Q; begin »Q end;|",
    "E3015": "procedure Q; begin nes.»load_background() end;|",
    "E3016": "| »Step(1)",
    "E3017": "| nes.»wait_frame",
    "E3018": "| nes.on_update(»Nothing)",
    "E3019": "| nes.on_update(»Take)",
    "E3020": "procedure Q; begin end;| nes.on_update(Step); nes.»on_update(Q)",
    "E3021": "procedure Q; begin end;| nes.on_vblank(Step); nes.»on_vblank(Q)",
    "E3022": "| nes.run; nes.»on_update(Step)",
    "E3023": "procedure Q; begin nes.»sprite_hide(S) end;| nes.on_vblank(Q)",
    "E3024": "procedure Q; begin »Step end;| nes.on_vblank(Q); nes.on_update(Step)",
    "E3025": "| nes.on_vblank(Step); nes.on_update(»Step)",
    "E3026": "| T := nes.controller_down(»3, nes.button_a)",
    "E3028": "| T := nes.controller_down(1, »3)",
    "E3029": "| T := nes.»controller_down(1)",
    "E3030": "| nes.»set_sprite_zero(1)",
    "E3031": "| nes.set_background_palette(»4, C, C, C, C)",
    "E3032": "| nes.set_sprite_palette(»B, C, C, C, C)",
    "E3033": "| nes.set_sprite_palette_color(1, »4, C)",
    "E3034": "| nes.»set_sprite_palette(1)",
    "E3035": "| nes.»load_background(1)",
    "E3036": "| nes.run; nes.»load_background()",
    "E3037": "| nes.load_background(); nes.»load_background()",
    "E3038": "| nes.»set_tile(1)",
    "E3039": "| B := nes.»get_tile(1)",
    "E3040": "| nes.»set_attribute(1)",
    "E3041": "| nes.»clear_background_updates(1)",
    "E3042": "| nes.set_tile(1, »30, 1)",
    "E3043": "| nes.set_attribute(»8, 1, 1)",
    "E3044": "| T := nes.»background_updates_overflowed(1)",
    "E3045": "| nes.»clear_background_update_overflow(1)",
    "E3046": "| nes.»set_scroll(1)",
    "E3047": "| nes.»sprite_show()",
    "E3048": "| nes.sprite_set_palette(S, »4)",
    "E3049": "| S := nes.»sprite_create(1)",
    "E3050": "var Ms: array[0..16] of metasprite;| nes.»metasprite_create_all(Ms, hero.walk_0)",
    "E3051": "| nes.import_metasprite(»villain)",
    "E3052": "| nes.import_metasprite(hero); nes.import_metasprite(»hero)",
    "E3053": "var F: frame;| M := nes.metasprite_create(»F)",
    "E3054": "| nes.»metasprite_show()",
    "E3055": "| nes.metasprite_set_frame(nes.metasprite_create(hero.walk_0), bat.»fly_0)",
    "E3056": "| nes.metasprite_set_animation(nes.metasprite_create(hero.walk_0), bat.»fly)",
    "E3057": "| nes.»random_byte()",
    "E3058": "| nes.»seed_random()",
    "E3059": "| B := »Nothing(1)",
    "E3060": "| B := »One(1)",
    "E3061": "| »One",
    "E3062": "| B := »Step",
    "E3063": "function »F: byte; begin if T then exit; F := 1 end;|",
    "E3064": "| B := nes.random_range(»6, 1)",
    "E3065": "const Q = »B;|",
    "E3069": "procedure »Q; forward;|",
    "E3070": "procedure Q(N: byte); forward; procedure »Q(N: word); begin end;|",
    "E3071": "| Take(»K)",
    "E3072": "| case B of 1..5: ; »3: end",
    "E3073": "| B := B div »0",
    "E3074": "procedure »Q(var N: byte); external;|",
    "E3075": "var Port: byte absolute »B;|",
    "E3076": "| »exit",
    "E4001": "var Q: »bite;|",
    "E4002": "| C := »$40",
    "E4003": "| B := »$100",
    "E4004": "| B := »true",
    "E4006": "| T := nes.controller_down(»true, nes.button_a)",
    "E4007": "| nes.set_sprite_palette(0, »B, C, C, C)",
    "E4008": "| S := »$40",
    "E4009": "| M := »$00",
    "E4011": "| B := Row[»T]",
    "E4012": "| B := Row[»0]",
    "E4013": "| B := »Row",
    "E4014": "var Q: array[2..»1] of byte;|",
    "E4015": "type Q = (Up, »up);|",
    "E4016": f"type Q = ({', '.join(f'Q{n}' for n in range(256))}, »Last);|",
    "E4018": "| H := »Rad",
    "E4019": "type Q = record X, »X: byte end;|",
    "E4020": "| B := R.»Z",
    "E4021": "| B := B.»X",
    "E4023": "type Q = record Next: »Q end;|",
    "E4024": "type Q = »record end;|",
    "E4025": "| B := »R",
    "E4027": "| W := »65536",
    "E4028": "const Q: array[0..2] of byte = »(1, 2);|",
    "E4029": "var Ws: array[0..3] of word;| fillchar(Ws, »4, 0)",
    "E5003": "var »Big: array[0..1999] of byte;| Big[W] := 1",
    "E5007": f"{CHAIN} procedure P130; begin end;| P0",
    "E5008": f"{TABLES}| nes.run; B := ord(T0[B, B]) + ord(T1[B, B]) + ord(T2[B, B])",
    "E6027": "»{$I nowhere}|",
    "W1000": "var Q: byte;| B := »Q",
    "W1001": "procedure Q; begin B := 1 end;| for B := 1 to 2 do »Q",
    "W1003": "var »Q: byte;|",
    "W1005": "| T := B »>= 0",
    "W1006": "| »case H of Red: end",
    "W1007": "var »Q: word; procedure V; begin inc(Q) end;| nes.on_vblank(V); nes.run; W := Q",
    "W1008": "| B := »abs(B - K)",
    "W1010": "| T := »not B = 1",
    "W1009": "»{$R+}|",
}
MENTIONS = "B := 0; W := 0; T := true; H := Red; C := 0; S := S; M := M; R.X := 0; Row[1] := 0;"


def check(case, assets=GARDEN, **settings):
    declarations, _, body = case.partition("|")
    ending = "" if "nes.run" in body.replace("»", "") else "; nes.run"
    text = f"{PRELUDE}{declarations}\nbegin {MENTIONS}\n{body}{ending}\nend."
    found = diagnostics(text.replace("»", ""), assets, **settings)
    return text, [each for each in found if each.code != "W1002" or not assets.get("nametable")]


@pytest.mark.parametrize("code", CASES)
def test_the_code_alone_and_where(code):
    text, found = check(CASES[code])
    assert [each.code for each in found] == [code], render(found)
    before = text.partition("»")[0].split("\n") if "»" in text else ["program "]
    assert render(found).startswith(f"test.pas:{len(before)}:{len(before[-1]) + 1}: ")


def codes(case, assets=GARDEN, **settings):
    return [each.code for each in check(case, assets, **settings)[1]]


def test_codes_that_depend_on_assets_and_settings():
    assert codes("| nes.load_background()", {}) == ["E6009"]
    assert codes("| T := nes.background_collision(1, 1)", {}) == ["E6022"]
    assert codes("|", {"collision_map": GARDEN["collision_map"]}) == ["W1002"]
    assert codes("| nes.set_tile(1, 1, 1)", background_queue=127) == ["E5009"]
    many = sprite_asset("s", {"a": [[(0, 0, 1)]] * 200, "b": [[(0, 0, 1)]] * 56})
    frames = [f"s.a_{n}" for n in range(200)] + [f"s.b_{n}" for n in range(56)]
    table = f"const Fs: array[byte] of frame = ({', '.join(frames)});|"
    assert codes(table, with_sprites(many)) == ["E3066"]


@pytest.mark.parametrize(
    ("code", "unit"),
    [
        ("E3067", "unit Other; interface implementation end."),
        ("E3068", "unit U; interface uses U; implementation end."),
        ("W1004", "unit U; interface const K = 1; implementation end."),
        ("E6026", "unit U; interface implementation uses Crt; end."),
    ],
)
def test_codes_of_units(code, unit):
    found = diagnostics("program P; uses U; begin nes.run end.", {}, files={"u.pas": unit})
    assert [each.code for each in found] == [code]


def test_every_code_has_a_test():
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").glob("*.py"))
    assert set(Code) <= set(re.findall(r"[EW]\d{4}", tests))


@pytest.mark.parametrize(
    ("case", "advice"),
    [
        ("var Q: ^byte;|", "no pointers"),
        ("| Take(@B)", "no pointers"),
        ("var Q: real;|", "fixed point"),
        ("| B := 1.5", "fixed point"),
        ("| B := B / 2", "divide with `div`"),
        ("var Q: longint;|", "8 or 16 bits"),
        ("| writeln('Hello', B)", "no console"),
        ("type Q = class N: byte; end;|", "no objects"),
        ("var Q: set of Hue;|", "no set variables"),
        ("label Again;|", "no `goto`"),
        ("procedure Q; procedure Z; begin end; begin end;|", "do not nest"),
        ("procedure Q; begin Z end; procedure Z; begin Q end;|", "Q -> Z -> Q"),
        ("| T := B and 3 = 0", "write `(B and 3) = 0`"),
        ("| B := B and 15 + 1", "write `(B and 15) + 1` or `B and (15 + 1)`"),
        ("| B := B + 1 and W", "write `B + (1 and W)` or `(B + 1) and W`"),
        ("| B := B or W - 1", "`(B or W) - 1`"),
        ("| B := Roww[1]", "did you mean `Row`?"),
    ],
)
def test_advice(case, advice):
    found = check(case)[1]
    assert len(found) == 1 and advice in render(found), render(found)
