"""The files of the player's page, and where its emulator comes from."""

import json
from contextlib import suppress
from pathlib import Path

PAGE = Path(__file__).with_name("page")
COMMON = "web/common"  # as the page imports it, and within the package
JSNES_VERSION = "3.0.0"
JSNES_URL = f"https://cdn.jsdelivr.net/npm/jsnes@{JSNES_VERSION}/dist/jsnes.min.js"
JSNES_HASH = "sha384-0fHCfHVysSTPNpLmMEKQ/Zq1hI6pF1Cfa5XS1SFzn4w2BOiSIqq/zUtmI8EFYSFU"
POLICY = f"default-src 'self'; script-src 'self' {JSNES_URL}; img-src data:; frame-ancestors 'none'"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def _local_jsnes(root: Path) -> bytes | None:
    for folder in (root, *root.parents):
        package = folder / "node_modules" / "jsnes"
        with suppress(OSError, ValueError, KeyError):
            if json.loads((package / "package.json").read_bytes())["version"].startswith("3."):
                return (package / "dist" / "jsnes.min.js").read_bytes()
    return None


def page_files(root: Path) -> dict[str, tuple[str, bytes]]:
    """Each one's type and contents, by name."""
    paths = (path for path in PAGE.iterdir() if path.suffix in _TYPES)
    files = {path.name: (_TYPES[path.suffix], path.read_bytes()) for path in paths}
    for path in (PAGE.parents[1] / COMMON).glob("*.js"):
        files[f"{COMMON}/{path.name}"] = _TYPES[".js"], path.read_bytes()
    if local := _local_jsnes(root):
        files["jsnes.min.js"] = _TYPES[".js"], local
    else:
        remote = f'src="{JSNES_URL}" integrity="{JSNES_HASH}" crossorigin="anonymous"'.encode()
        kind, index = files["index.html"]
        files["index.html"] = kind, index.replace(b'src="jsnes.min.js"', remote)
    return files
