"""Makes `tools=["nes"]` work. Named `nes_pascal`, this file would hide the package."""

from nes_pascal import generate

__all__ = ["exists", "generate"]


def exists(env: object) -> bool:
    return True
