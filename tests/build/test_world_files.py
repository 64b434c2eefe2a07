"""A world is a node of the graph, which depends on every file that it is drawn from."""

import json

from support.levels import (
    LDTK_TILES,
    PALETTES,
    layer,
    ldtk,
    ldtk_project,
    picture_of,
    sheet,
    tile,
    tmx,
    with_separate_level,
)
from support.projects import Watch

from nes_pascal.assets.models.worlds import World
from nes_pascal.build.messages import model_in

BUILDER = "import nes_pascal\nEnvironment(tools=[nes_pascal.generate]).NesWorld('w', {})\n"


def built(project):
    (path,) = (project / "build").rglob("*.world")
    return model_in(path.read_bytes(), World)


def test_an_ldtk_world_follows_its_level_file_and_its_tileset(project):
    separate, level = with_separate_level(ldtk_project())
    ldtk(project.root, separate)
    project.write("a/Cave.ldtkl", json.dumps(level))
    project.write("SConstruct", BUILDER.format("'a.ldtk', level='Cave'"))
    project.scons()
    project.write("a/Cave.ldtkl", json.dumps(level | {"pxWid": 48}) + " " * (5 << 20))
    project.scons()
    assert (before := built(project)).width == 48
    sheet(project / "art/t.png", LDTK_TILES[::-1])
    project.scons()
    assert picture_of(built(project)) != picture_of(before)


def test_watch_sees_a_tileset_repainted_and_marks_its_mistake(project):
    tmx(project.root, [tile(1), tile(2, clear=True)], 2, 1, layer([[1, 1]]) + layer([[0, 2]]))
    project.declare('worlds.w = "a.tmx"\n', a=1)
    with Watch(project) as watch:
        sheet(project / "a.png", [tile(1), tile(2, palette=PALETTES[1], clear=True)])
        watch.until("the 16x16 area at column 1, row 0 (x=16, y=0) needs too many colours")
        watch.until("see the marked copy")
    assert len(list((project / "build").rglob("*.marked.png"))) == 1
