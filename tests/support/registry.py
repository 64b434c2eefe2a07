"""An npm registry on this machine, which offers the copy of jsnes that the tests use."""

import io
import json
import tarfile
from contextlib import contextmanager
from functools import cache

from nes_pascal.web.jsnes import VERSION
from support.hosting import hosted
from support.roms import ROOT

PACKAGE = ROOT / "node_modules/jsnes"
SCRIPT = (PACKAGE / "dist/jsnes.min.js").read_bytes()
ARCHIVE = f"jsnes/-/jsnes-{VERSION}.tgz"


@cache
def archive(script=SCRIPT):
    files = {name: (PACKAGE / name).read_bytes() for name in ("LICENSE", "package.json")}
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz", compresslevel=1) as tar:
        for name, data in (files | {"dist/jsnes.min.js": script}).items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


@contextmanager
def npm_registry():
    with hosted({ARCHIVE: archive()}) as host:
        release = {"name": "jsnes", "version": VERSION, "dist": {"tarball": host.url + ARCHIVE}}
        host.files["jsnes"] = json.dumps({"name": "jsnes", "versions": {VERSION: release}}).encode()
        yield host
