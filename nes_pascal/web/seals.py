"""Each exported file ends in a digest of the rest of it.

That tells it from a file of the user's, and from one that the user has since changed, with no
record that could be lost apart from it.
"""

import hashlib
import re

_SEAL = re.compile(rb"nes-pascal export ([0-9a-f]{32})( -->)?\r?\n\Z")


def _digest(body: bytes) -> bytes:
    lines = body.replace(b"\r\n", b"\n")  # as Git may change them, in a site that is checked in
    return hashlib.sha256(lines).hexdigest()[:32].encode()


def sealed(body: bytes, closing: bytes = b"") -> bytes:
    return b"%snes-pascal export %s%s\n" % (body, _digest(body), closing)


def is_sealed(data: bytes) -> bool:
    seal = _SEAL.search(data)
    return seal is not None and seal[1] == _digest(data[: seal.start()])
