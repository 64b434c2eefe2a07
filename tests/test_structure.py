"""Rules that hold for the repository as a whole."""

import ast

import pytest
import sizes
from support.roms import ROOT

# A module may import only from those before it.
LAYERS = [
    "diagnostics", "terminal", "runtime_files", "datatypes", "builtin_traits", "builtins",
    "assets", "syntax", "semantics", "ir", "lowering", "optimize", "backend",
    "compiler", "build", "live", "profile", "report", "testing", "pytest_plugin", "cli",
]  # fmt: skip


def test_imports_point_one_way():
    for path in (ROOT / "nes_pascal").rglob("*.py"):
        layer = path.relative_to(ROOT / "nes_pascal").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [node.module] if isinstance(node, ast.ImportFrom) else []
            names += [each.name for each in node.names] if isinstance(node, ast.Import) else []
            for top, *rest in (name.split(".") for name in names):
                assert top != "SCons" or path.parent.name == "scons", path
                if top == "nes_pascal" and rest and layer != "__init__":
                    assert LAYERS.index(rest[0]) <= LAYERS.index(layer), path


@pytest.mark.parametrize("name", sizes.CASES)
def test_ram_is_no_more_than_the_old_compiler_needs(name):
    usage = sizes.measure(name)[0].usage
    assert usage.ram + usage.zero_page <= sizes.CASES[name][1]
