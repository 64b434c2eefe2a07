"""The lines by which the runtime finds what is packed."""

from nes_pascal.assets.pack.shelf import Blob, Shelf, bank_symbol, byte_lines


def exported(label: str, data: bytes) -> list[str]:
    return [f".export {label}", f"{label}:", *byte_lines(data)]


def blob(label: str, kind: str, name: str, data: bytes) -> Blob:
    return Blob(label, kind, name, exported(label, data))


def far_pointers(label: str, targets: list[str], is_far: bool) -> list[str]:
    """The tables `_low` and `_high` of some blobs, and `_prg` with their banks if they are far."""
    columns = {"low": (".lobytes", targets), "high": (".hibytes", targets)}
    if is_far:
        columns["prg"] = ".lobytes", list(map(bank_symbol, targets))
    return [
        line
        for name, (directive, values) in columns.items()
        for line in (f".export {label}_{name}", f"{label}_{name}: {directive} {','.join(values)}")
    ]


def store_listed(
    shelf: Shelf, group: str, label: str, items: list[tuple[str, bytes]], *, is_hot: bool = False
) -> None:
    """Each item follows its screen's name. Equal ones are stored once."""
    blobs: dict[bytes, Blob] = {}
    for number, (name, data) in enumerate(items):
        if data not in blobs:
            own = f"{label}_{number}"
            blobs[data] = Blob(own, "screens", name, [f"{own}:", *byte_lines(data)])
    is_far = shelf.store(group, list(blobs.values()), is_hot=is_hot)
    shelf.lines += far_pointers(label, [blobs[data].label for _, data in items], is_far)
