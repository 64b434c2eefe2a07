"""Turns a picture in the colours of cynes into one in those of the preview and the player."""

from PIL import Image

from nes_pascal.assets.models.colors import TABLES

# What cynes shows for each colour number. Those that it shows alike are alike in the preview too.
_CYNES = """
    545454 001e74 081090 300088 440064 5c0030 540400 3c1800 202a00 083a00 004000 003c00 00323c
    000000 000000 000000 989698 084cc4 3032ec 5c1ee4 8814b0 a01464 982220 783c00 545a00 287200
    087c00 007628 006678 000000 000000 000000 eceeec 4c9aec 787cec b062ec e454ec ec58b4 ec6a64
    d48820 a0aa00 74c400 4cd020 38cc6c 38b4cc 3c3c3c 000000 000000 eceeec a8ccec bcbcec d4b2ec
    ecaeec ecaed4 ecb4b0 e4c490 ccd278 b4de78 a8e290 98e2b4 a0d6e4 a0a2a0 000000 000000"""
_PREVIEWED = dict(zip(map(bytes.fromhex, _CYNES.split()), map(bytes, TABLES["mesen"]), strict=True))


def as_previewed(shot: Image.Image) -> Image.Image:
    """Any other colour stays as it is."""
    data = shot.tobytes()
    pixels = (data[at : at + 3] for at in range(0, len(data), 3))
    return Image.frombytes("RGB", shot.size, b"".join(_PREVIEWED.get(p, p) for p in pixels))
