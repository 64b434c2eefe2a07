"""Turns one entry of `music` or `sounds` into its neutral form."""

from typing import Any

from nes_pascal.diagnostics import File


def convert(kind: str, name: str, files: list[File], options: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "warnings": []}
