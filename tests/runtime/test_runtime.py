"""Each feature's header is true, and a program links only the features that it uses."""

import random
import re
import subprocess
from functools import cache
from itertools import product

import pytest
from py65.disassembler import Disassembler
from support.figures import frame_names, numbered_figures
from support.probe import Console
from support.roms import GARDEN, LINKER_CONFIGURATION, ROOT, Rom, program, runtime_object

from nes_pascal.builtins import BY_NAME
from nes_pascal.runtime.features import closure, read_features

FEATURES = read_features()
WEAK = set(re.findall(r"(\w+):\s+type = weak", LINKER_CONFIGURATION.read_text()))
HERO = "M := nes.metasprite_create(hero.stand_0); "
SHOW, SCREENS = "nes.show_screen(screens.garden)", "nametable palette_queue scratch screens scroll"
DRAWING, WIDE = "drawing scratch scroll", "scratch wide_scratch"
LOOP = "frame update_loop"
DRAWN = f"camera drawn_sprites {LOOP} fresh_frames scratch sprites"
AREAS = f"areas drawing drawing_screens sheets {SCREENS}"
GOALS = {"multiply_longs": "size"}
ASSETS = GARDEN | {
    "screens": {
        "garden": ROOT / "assets/garden.png",
        "lake": {"file": ROOT / "assets/garden.png", "animated": True},
    },
    "worlds": {"cave": ROOT / "assets/garden.png"},
    "sprites": {"fly": ROOT / "assets/firefly.png"},
    "music": {"theme": ROOT / "assets/music/garden.txt"},
    "sounds": {"jump": {"notes": "C4..C5"}},
}
DECLARATIONS = """var B: byte; W: word; S: smallint; L: longint; T: boolean; R: nes_rect;
    M: metasprite; Going: nes_progress; Row: array[0..3] of byte;
    Piece: sheet_cell; procedure P; begin inc(B) end;
    procedure Test; begin T := nes.controller_down(1, nes.button_a) end;"""
# For each feature, statements before and after `nes.run` that need it, and all that they bring.
USES = {
    "core": ("", "", ""),
    "frame": ("", "nes.wait_frame", ""),
    "update_loop": ("nes.on_update(P)", "", "frame"),
    "frame_count": ("", "W := nes.frame_count()", ""),
    "controller": ("", "T := nes.controller_down(1, nes.button_a)", "frame scratch"),
    "controller_2": ("", "T := nes.controller_down(2, nes.button_a)", "controller frame scratch"),
    "controller_in_nmi": (
        "nes.on_vblank(Test)",
        "",
        f"controller {LOOP} scratch vblank_callback",
    ),
    **{
        f"controller{suffix}_{edge}": (
            "",
            f"T := nes.controller_{edge}({pad}, nes.button_a)",
            f"controller controller{suffix} controller_{edge} frame scratch",
        )
        for pad, suffix in ((1, ""), (2, "_2"))
        for edge in ("pressed", "released")
    },
    "sprites": ("nes.sprite_set_x(1, 2)", "", ""),
    "check_message": ("assert(T, 'why')", "", "check_text checks glyphs scratch"),
    "metasprite_foreign": (
        HERO + "nes.metasprite_set_frame(M, hero.walk_0)",
        "",
        f"check_text checks {LOOP} glyphs metasprite_frame metasprites scratch",
    ),
    "sprite_y": ("nes.sprite_show(1)", "", "sprites"),
    "sprite_bounds": ("nes.sprite_bounds(1, B, 0, 8, 8, R)", "", "scratch sprite_y sprites"),
    "palette_direct": ("nes.set_background_color(1)", "", ""),
    "palette_queue": ("", "nes.set_background_color(1)", "scroll"),
    "scroll": ("nes.set_scroll(1, 2)", "", ""),
    "scroll_latch": ("", "nes.set_scroll(1, 2)", "scroll"),
    "vblank_callback": ("nes.on_vblank(P)", "", LOOP),
    "scroll_late": ("nes.on_vblank(P); nes.set_scroll(1, 2)", "", f"{LOOP} scroll vblank_callback"),
    "background_queue": ("nes.clear_background_updates()", "", "scroll"),
    "set_tile": ("nes.set_tile(1, 2, 3)", "", "background_queue scratch scroll"),
    "set_attribute": ("nes.set_attribute(1, 2, 3)", "", "background_queue scratch scroll"),
    "tile_shadow": ("B := nes.get_tile(1, 2)", "", "scratch"),
    "tile_shadow_write": (
        "nes.set_tile(1, 2, nes.get_tile(1, 2))",
        "",
        "background_queue scratch scroll set_tile tile_shadow",
    ),
    "load_background": ("nes.load_background()", "", "nametable scratch"),
    "screens": (SHOW, "", SCREENS),
    "tile_animation": ("nes.show_screen(screens.lake)", "", SCREENS),
    "screen_queue": (f"{SHOW}; nes.clear_background_updates()", "", f"background_queue {SCREENS}"),
    "screen_collision": (f"{SHOW}; T := nes.background_collision(1, 2)", "", SCREENS),
    "music": ("nes.play_music(music.theme)", "", "sound_tick"),
    "sound_effects": ("nes.play_sound(sounds.jump)", "", "sound_tick"),
    "region": ("B := nes.frame_rate()", "", ""),
    "music_fade": ("nes.fade_music(B, B); B := nes.music_volume", "", "music sound_tick"),
    "music_cue": ("B := nes.music_cue", "", "music sound_tick"),
    "jingle": ("nes.play_jingle(sounds.jump)", "", "sound_effects sound_tick"),
    "sprite_palettes": (
        "M := nes.metasprite_create(fly.all_0)",
        "",
        f"{LOOP} palette_queue scratch scroll",
    ),
    "tile_shadow_load": (
        "nes.load_background(); B := nes.get_tile(1, 2)",
        "",
        "load_background nametable scratch tile_shadow",
    ),
    "metasprite_position": (
        HERO + "nes.metasprite_set_position(M, 1, 2)",
        "",
        f"{LOOP} metasprites",
    ),
    "metasprite_flags": (HERO + "nes.metasprite_hide(M)", "", f"{LOOP} metasprites"),
    "metasprite_frame": (
        HERO + "nes.metasprite_set_frame(M, hero.walk_0)",
        "",
        f"{LOOP} metasprites",
    ),
    "metasprite_animation": (
        HERO + "nes.metasprite_set_animation(M, hero.walk)",
        "",
        f"{LOOP} metasprite_frame metasprites scratch",
    ),
    "metasprite_draw": (
        HERO + "nes.metasprite_show(M)",
        "",
        f"{LOOP} metasprite_flags metasprites scratch sprites",
    ),
    "metasprite_gaps": (HERO + "nes.sprite_set_x(1, 2)", "", f"{LOOP} sprites"),
    "metasprite_upside_down": (
        HERO + "nes.metasprite_set_flip_vertical(M, T)",
        "",
        f"{LOOP} metasprite_flags metasprites",
    ),
    "metasprite_bounds": (HERO + "nes.metasprite_bounds(M, R)", "", f"{LOOP} metasprites scratch"),
    "metasprite_palette": (
        HERO + "nes.metasprite_set_palette(M, B)",
        "",
        f"{LOOP} metasprite_flags metasprites",
    ),
    "metasprite_recolor": (
        HERO + "nes.metasprite_set_palette(M, B); nes.metasprite_show(M)",
        "",
        f"{LOOP} metasprite_draw metasprite_flags metasprite_palette metasprites scratch sprites",
    ),
    "metasprite_pause": (
        HERO + "nes.metasprite_pause_animation(M)",
        "",
        f"{LOOP} metasprite_animation metasprite_frame metasprites scratch",
    ),
    "metasprite_reading": (
        HERO + "T := nes.metasprite_current_frame(M) = hero.walk_0",
        "",
        f"{LOOP} metasprites scratch",
    ),
    "metasprite_playing": (
        HERO + "T := nes.metasprite_current_animation(M) = hero.walk",
        "",
        f"{LOOP} metasprite_frame metasprites",
    ),
    "wide_playing": (
        HERO + "T := (nes.metasprite_current_animation(M) = hero.walk) or (Many[B] = Many[0])",
        "",
        f"{LOOP} metasprite_animation metasprite_frame metasprites scratch "
        "wide_animation wide_frame",
    ),
    "wide_frame": (
        HERO + "nes.metasprite_set_frame(M, Many[B])",
        "",
        f"{LOOP} metasprite_frame metasprites scratch",
    ),
    "wide_animation": (
        HERO + "nes.metasprite_set_animation(M, hero.walk); T := Many[B] = Many[0]",
        "",
        f"{LOOP} metasprite_animation metasprite_frame metasprites scratch wide_frame",
    ),
    "wide_foreign": (
        HERO + "nes.metasprite_set_frame(M, Many[B])",
        "",
        f"check_text checks {LOOP} glyphs metasprite_frame metasprites scratch wide_frame",
    ),
    "figure_draw": ("", "nes.draw(hero.walk_0, W, W)", DRAWN),
    "wide_draw": ("nes.draw(Many[B], W, W)", "", f"figure_draw {DRAWN}"),
    "animation_progress": ("nes.animate(Going, hero.walk)", "", "scratch"),
    "wide_progress": ("nes.animate(Going, hero.walk); T := Many[B] = Many[0]", "", "scratch"),
    "collision": ("T := nes.collides(R, R)", "", "scratch"),
    "collision_map": ("T := nes.background_collision(1, 2)", "", "scratch"),
    "multiply_low": ("B := B * B", "", "scratch"),
    "multiply_bytes": ("W := B * B", "", "scratch"),
    "multiply_words": ("W := W * W", "", "scratch"),
    "divide_bytes": ("B := 100 div B", "", "scratch"),
    "divide_by_ten": ("W := W div 10", "", "scratch"),
    "divide_words": ("W := 1000 mod W", "", "divide_bytes scratch"),
    "divide_signed": ("S := 1000 div S", "", "divide_bytes divide_words scratch"),
    "multiply_longs": ("L := L * L", "", WIDE),
    "multiply_longs_quickly": ("L := L * L", "", f"squares {WIDE}"),
    "multiply_words_quickly": (
        "L := L * L; W := W * W",
        "",
        f"multiply_longs_quickly squares {WIDE}",
    ),
    "divide_longs": ("L := longword(L) div W", "", WIDE),
    "divide_long_by_ten": ("L := L div 10", "", WIDE),
    "divide_signed_longs": ("L := 1000 div L", "", f"divide_longs {WIDE}"),
    "print_long": ("nes.print_number(1, 1, L, 5)", "", f"glyphs wide_scratch {DRAWING}"),
    "checks": ("assert(T)", "", "check_text glyphs scratch"),
    "drawing": ("T := nes.drawing()", "", "scroll"),
    "print": ("nes.print(1, 1, 'Hi')", "", f"glyphs {DRAWING}"),
    "print_number": ("nes.print_number(1, 1, W, 5)", "", f"glyphs {DRAWING}"),
    "fill_tiles": ("nes.fill_tiles(1, 1, 2, 2, B)", "", DRAWING),
    "draw_tiles": ("nes.draw_tiles(1, 1, Row)", "", DRAWING),
    "draw_single": ("nes.set_tile(1, 1, ord(nes.drawing()))", "", DRAWING),
    "drawing_shadow": ("T := nes.drawing(); B := nes.get_tile(1, 1)", "", f"tile_shadow {DRAWING}"),
    "drawing_screens": (f"{SHOW}; T := nes.drawing()", "", f"drawing {SCREENS}"),
    "sheets": (f"{SHOW}; nes.set_text_color($30)", "", SCREENS),
    "blank_screen": ("nes.set_text_color($30)", "", f"sheets {SCREENS}"),
    "draw_cell": (f"{SHOW}; nes.draw_cell(1, 1, Piece)", "", AREAS),
    "text_color": (
        f"{SHOW}; nes.set_text_color($30); nes.print(1, 1, 'Hi')",
        "",
        f"glyphs print {AREAS}",
    ),
    "signs": (f"{SHOW}; nes.hide_sign", "", AREAS),
    "fade": ("nes.fade_to(0, 4)", "", "palette_queue scroll"),
    "rendering": ("nes.set_rendering(T)", "", ""),
    "rendering_drawing": ("nes.set_rendering(nes.drawing())", "", "drawing rendering scroll"),
    "scroll_wide": ("nes.scroll_to(W, W)", "", "scratch scroll scroll_latch"),
    "second_screen": ("nes.show_screens(screens.garden, screens.garden)", "", SCREENS),
    "sprite_rotation": ("nes.rotate_sprites(true)", "", f"{LOOP} scratch sprites"),
    "save": ("nes.save(0, W)", "", "saves scratch"),
    "load": ("T := nes.load(0, W)", "", "saves scratch"),
    "erase_save": ("nes.erase_save(0)", "", "saves scratch"),
    "random": ("B := nes.random_byte()", "", ""),
    "random_range": ("B := nes.random_range(1, 6)", "", "random scratch"),
    "random_pads": (
        "B := nes.random_byte(); T := nes.controller_down(1, nes.button_a)",
        "",
        "controller controller_2 frame random scratch",
    ),
}
WORLD = f"camera {LOOP} fresh_frames world {SCREENS}"
CHANGES = "cell_changes check_text checks glyphs"
USES |= {
    name: (f"nes.show_world(worlds.cave, 0, 0); {call}", "", f"{more} {WORLD}")
    for name, (call, more) in {
        "world": ("", ""),
        "set_camera": ("nes.set_camera(W, W)", ""),
        "follow": ("nes.follow(W, W)", ""),
        "status": ("nes.show_status(4)", "sprites"),
        "world_solid": ("T := nes.world_solid(W, W)", ""),
        "world_kind": ("B := nes.world_kind(W, W)", ""),
        "world_cell": ("B := nes.world_cell(W, W)", ""),
        "cell_of": ("B := nes.cell_of(B)", "world_kind"),
        "cell_changes": ("nes.set_world_cell(W, W, B)", CHANGES),
        "clear_cell": ("nes.clear_world_cell(W, W)", CHANGES),
        "objects": ("T := nes.next_object", "object_table"),
        "find_object": ("T := nes.find_object(worlds.cave, B)", "object_table"),
    }.items()
}
USES["box_sprites"] = (
    "start(Talk)",
    "resume(Talk); nes.wait_frame",
    f"{AREAS} blank_screen boxes controller controller_pressed frame glyphs text",
)
REGIONS = {"region": "any"}


def using(before, after, brings, region="ntsc", goal="speed"):
    """A program that indexes `Many` names more frames than a byte can number."""
    declarations, assets = DECLARATIONS, ASSETS
    if "Many" in before:
        declarations += f"const Many: array[byte] of frame = ({frame_names(0, 256)});"
        figures = numbered_figures(1, 128)["metasprites"]
        assets = ASSETS | {"metasprites": [*ASSETS["metasprites"], *figures]}
    if "Talk" in before:
        declarations += "var Words: passage; task Says; begin Say(Words) end; var Talk: Says;"
    text = program(declarations, before, after)
    text = text.replace(";", "; uses Dialogue;", "Talk" in before)
    return Rom(
        text,
        assets,
        checks="check_text" in brings and "world" not in brings,
        region=region,
        optimize=goal,
    )


@cache
def dump(feature, what):
    command = ["od65", f"--dump-{what}", runtime_object(feature)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def symbols(feature, what):
    return set(re.findall(r'Name:\s*"(\w+)"', dump(feature, what)))


@pytest.mark.parametrize("name", USES)
def test_a_feature_brings_nothing_else(name):
    before, after, brings = USES[name]
    rom = using(before, after, brings, REGIONS.get(name, "ntsc"), GOALS.get(name, "speed"))
    assert set(rom.features) == {"core", name, *brings.split()}


def test_every_feature_is_covered():
    assert set(USES).union(*(brings.split() for _, _, brings in USES.values())) == set(FEATURES)


def test_unreachable_code_links_nothing():
    unused = "procedure Never; begin nes.set_tile(1, 1, nes.random_byte()) end;"
    assert Rom(program(unused, "if false then nes.sprite_show(1)")).features == ["core"]


@pytest.mark.parametrize("name", FEATURES)
def test_the_header_matches_the_object(name):
    feature = FEATURES[name]
    sizes = {
        segment: int(size) for segment, size in re.findall(r"(\w+):\s+(\d+)", dump(name, "segsize"))
    }
    assert sizes["ZEROPAGE"] == sum(feature.zero_page.values())
    assert sum(sizes.get(each, 0) for each in ("BSS", "BULK_BSS", "OAM")) == sum(
        feature.ram.values()
    )
    assert set(feature.routines) <= symbols(name, "exports")
    linked = {each.name for each in closure(FEATURES, [name, *feature.when])}
    for other in set(FEATURES) - linked:
        assert not (symbols(name, "imports") - WEAK) & symbols(other, "exports"), other


def test_the_registry_is_immutable():
    with pytest.raises(TypeError):
        BY_NAME["extra"] = BY_NAME["wait_frame"]


ROUTINES = {
    name: (feature, own) for feature in FEATURES.values() for name, own in feature.routines.items()
}
WRITERS = {
    "x": r"ldx|tax|tsx|inx|dex",
    "y": r"ldy|tay|iny|dey",
}


@pytest.mark.parametrize("name", [name for name, (_, own) in ROUTINES.items() if "clobbers" in own])
def test_no_path_changes_a_register_that_is_declared_safe(name):
    feature, declared = ROUTINES[name]
    users = (use for key, use in USES.items() if feature.name in (key, *use[2].split()))
    rom = using(*next(users))
    console = Console(rom.image)
    pending, seen, mnemonics = [rom.address_of(name)], set(), set()
    while pending:
        if (address := pending.pop()) in seen:
            continue
        seen.add(address)
        size, text = Disassembler(console.cpu).instruction_at(address)
        mnemonics.add(mnemonic := text[:3].lower())
        if mnemonic[0] == "j" or (mnemonic[0] == "b" and mnemonic != "bit"):
            pending.append(int(text[5:], 16))
        pending += [] if mnemonic in ("rts", "jmp") else [address + size]
    for register in set(WRITERS) - set(declared["clobbers"].split()):
        assert not mnemonics & set(WRITERS[register].split("|")), register


# Operands that make each loop of a wide routine take its longest way on nearly every pass.
WORST = {
    **{
        f"nes_divide_{8 * n}_bits": [[0, 1, 0, 0] + [0xFF] * n, [0, 0, 1, 0] + [0xFF] * n]
        for n in range(3, 7)
    },
    "nes_divide_signed_longs": [
        [0, 0, 0xFF, 0xFF, 1, 0, 0, 0x80],
        [0, 0xFF, 0xFF, 0xFF, 1, 0, 0, 0x80],
    ],
    "nes_multiply_longs": [[0xFF, 0xFF, 0xFE, 0xFF] * 2],
    "nes_quickly_multiply_longs": [[0xFD, 0xFD, 0xFE, 0xFE, 0xFC, 0xFC, 0xFE, 0xFE]],
    "nes_multiply_to_long": [[0xFF] * 4],
}


def most_cycles(rom, name):
    """Over awkward operands, and as if each branch that is taken crossed a page."""
    console, start, takes = Console(rom.image), rom.address_of(name), ROUTINES[name][1]["takes"]
    cpu, scratch, found = console.cpu, rom.address_of("nes_scratch"), 0
    homes, awkward = takes.split(), (0, 1, 0x7F, 0x80, 0xFE, 0xFF)
    cases = product(awkward, repeat=len(homes))
    if "wide_scratch" in rom.features:  # there are too many to try them all
        wide, choose = rom.address_of("nes_wide_scratch"), random.Random(1)
        cases = [choose.choices(awkward, (4, 2, 1, 1, 1, 4), k=len(homes)) for _ in range(60)]
        cases += WORST.get(name, [])
    for values in cases:
        for home, value in zip(homes, values, strict=True):
            if home.isdigit():
                console.ram[scratch + int(home)] = value
            elif home[0] == "w":
                console.ram[wide + int(home[1:])] = value
            else:
                setattr(cpu, home, value)
        cpu.pc, cpu.sp, cycles = start, 0xF0, 0
        while cpu.sp <= 0xF0:
            address, before = cpu.pc, cpu.processorCycles
            cpu.step()
            is_taken = console[address] & 0x1F == 0x10 and cpu.pc != address + 2
            cycles += 4 if is_taken else cpu.processorCycles - before
        found = max(found, cycles)
    return found


@pytest.mark.parametrize(
    "name", [name for name in ROUTINES if re.match("nes_(div|mul|quickly)", name)]
)
def test_what_a_vblank_callback_can_call_declares_its_cycles(name):
    feature, declared = ROUTINES[name]
    most = most_cycles(
        Rom(
            program(DECLARATIONS, *USES[feature.name][:2]),
            optimize=GOALS.get(feature.name, "speed"),
        ),
        name,
    )
    assert most <= declared["cycles"] <= most * 1.1
