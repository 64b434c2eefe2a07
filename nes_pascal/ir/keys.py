"""Identities that do not depend on the order of things, nor on what else a program has."""

from collections import Counter
from hashlib import blake2b

Key = tuple[str, ...]  # names from the outside in, as in `("Score", "Add")`


def digest(*facts: object) -> str:
    return blake2b(ascii(facts).encode(), digest_size=6).hexdigest()


class Keys:
    """Names alone cannot tell all things apart, so a key that is taken is lengthened."""

    def __init__(self) -> None:
        self.claims: Counter[Key] = Counter()

    def claim(self, *key: str) -> Key:
        self.claims[key] += 1
        return key if self.claims[key] == 1 else (*key, f"({self.claims[key]})")
