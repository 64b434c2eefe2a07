"""Identities that do not depend on the order of things, nor on what else a program has."""

from hashlib import blake2b

Key = tuple[str, ...]  # names from the outside in, as in `("Score", "Add")`


def digest(*facts: object) -> str:
    return blake2b(ascii(facts).encode(), digest_size=6).hexdigest()
