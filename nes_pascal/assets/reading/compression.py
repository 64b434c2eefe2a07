"""Unpacks data whose size is known beforehand, and never makes more than that."""

import sys
import zlib

METHODS = ("zlib", "gzip", "zstd")


def unpacked(data: bytes, size: int, method: str = "zlib") -> bytes | None:
    """None if it is damaged, or of another size."""
    result = _zstd(data, size + 1) if method == "zstd" else _deflate(data, size + 1)
    return result if result is not None and len(result) == size else None


def _deflate(data: bytes, most: int) -> bytes | None:
    either_header = zlib.MAX_WBITS | 32
    try:
        return zlib.decompressobj(either_header).decompress(data, most)
    except zlib.error:
        return None


def _zstd(data: bytes, most: int) -> bytes | None:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(data, most)
    except zstd.ZstdError:
        return None
