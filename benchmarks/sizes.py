"""ROM, instructions, zero page, RAM and linked features of seven typical programs."""

from pathlib import Path

from msgspec.structs import astuple

from nes_pascal.build.messages import decode
from nes_pascal.build.one_file import make_rom, translate
from nes_pascal.build.settings import RomSettings
from nes_pascal.debuginfo.layout import Layout
from nes_pascal.debuginfo.program import ProgramInfo

PROGRAMS = Path(__file__).with_name("programs")
_TILES = RomSettings(chr="assets/tiles.chr")
_HERO = _TILES._replace(metasprites=("assets/hero.json",))
# With the RAM that NES Pascal 0.5 needs for each, zero page included.
CASES = {
    "minimal": (RomSettings(), 32),
    "controller_input": (_TILES, 295),
    "sprite_support": (_TILES, 352),
    "metasprite_player": (_HERO, 306),
    "sprite_animation": (_HERO, 310),
    "background_updates": (_TILES._replace(nametable="assets/room.nam"), 1020),
    "gameplay_full_stack": (_HERO._replace(nametable="assets/room.nam"), 1325),
}


def measure(name: str) -> tuple[Layout, int]:
    """The second figure is the number of instructions that the compiler wrote."""
    settings = CASES[name][0]._replace(source=f"{name}.pas").relative_to(str(PROGRAMS))
    translation = translate(settings, "")
    return make_rom(translation, settings)[1], decode(
        translation.outputs.info, ProgramInfo
    ).instructions


if __name__ == "__main__":
    print(f"{'program':20}   ROM  instructions  zero page  all RAM  (0.5)  features")
    for program, (_, baseline) in CASES.items():
        layout, instructions = measure(program)
        rom, ram, zero_page, _ = astuple(layout.usage)
        figures = f"{rom:5} {instructions:13} {zero_page:10} {ram + zero_page:8} {baseline:6}"
        print(f"{program:20} {figures}  {' '.join(layout.features)}")
