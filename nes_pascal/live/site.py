"""The files of the player's page."""

from pathlib import Path

from nes_pascal.web.jsnes import emulator

PAGE = Path(__file__).with_name("page")
COMMON = "web/common"  # as the page imports it, and within the package
POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def page_files(root: Path) -> dict[str, tuple[str, bytes]]:
    """Each one's type and contents, by name."""
    paths = (path for path in PAGE.iterdir() if path.suffix in _TYPES)
    files = {path.name: (_TYPES[path.suffix], path.read_bytes()) for path in paths}
    for path in (PAGE.parents[1] / COMMON).glob("*.js"):
        files[f"{COMMON}/{path.name}"] = _TYPES[".js"], path.read_bytes()
    return files | {"jsnes.min.js": (_TYPES[".js"], emulator(root).script)}
