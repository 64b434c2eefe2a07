"""Downloads a package from the npm registry that the user has configured."""

import http.client
import os
import re
import shutil
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

DEFAULT_REGISTRY = "https://registry.npmjs.org/"
PATIENCE_SECONDS = 30
MOST_BYTES = 8 << 20
_REGISTRY_LINE = re.compile(r"""^[ \t]*registry[ \t]*=[ \t]*["']?([^\s"';#]+)""", re.MULTILINE)


class Unavailable(Exception):
    """Its argument says why."""


def download(name: str, version: str, project: Path) -> bytes:
    """Its archive, unchecked. npm is asked if it is there, as it knows of log-ins and proxies."""
    if npm := shutil.which("npm"):
        return _ask_npm(npm, f"{name}@{version}", project)
    url = f"{registry(project).rstrip('/')}/{name}/-/{name}-{version}.tgz"
    if not re.match(r"https?://[^/@]+/", url, re.IGNORECASE):
        raise Unavailable("without npm, the registry must be a web address that needs no log-in")
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read(MOST_BYTES))
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise Unavailable(f"the npm registry did not send it ({reason})") from None


def registry(project: Path) -> str:
    """Sought where npm seeks it, in the same order."""
    variables = {name.lower(): value for name, value in os.environ.items()}
    if chosen := variables.get("npm_config_registry"):
        return chosen
    own = variables.get("npm_config_userconfig") or "~/.npmrc"
    for path in (project / ".npmrc", Path(os.path.expanduser(own))):
        with suppress(OSError):
            if found := _REGISTRY_LINE.findall(path.read_text("utf-8-sig", "replace")):
                return os.path.expandvars(str(found[-1]))
    return DEFAULT_REGISTRY


def _ask_npm(npm: str, package: str, project: Path) -> bytes:
    flags = ["--ignore-scripts", "--fetch-retries=0", "--no-update-notifier", "--color=false"]
    with TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [npm, "pack", package, "--pack-destination", folder, "--loglevel=error", *flags],
                cwd=project,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=2 * PATIENCE_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise Unavailable("npm had no answer from its registry") from None
        except OSError as error:
            raise Unavailable(f"npm did not start ({error.strerror})") from None
        for archive in Path(folder).glob("*.tgz"):
            return archive.read_bytes()
    first_line = done.stderr.decode(errors="replace").strip().partition("\n")[0]
    raise Unavailable(f"npm could not download it ({first_line.strip()})")
