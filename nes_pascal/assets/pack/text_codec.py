"""Compresses texts, so that each can be read alone. runtime/dialogue/text.s reads them.

A *symbol* is a letter, or a pair of symbols that often stand side by side. A text is a row of
symbols in a canonical Huffman code, high bit first, and starts on a whole byte.

The table of pairs has three bytes for each: the low bytes of its left and its right half, and then
the high nibbles of the two. A half below 256 is a letter, and any other is the pair of that number
less 256. The pairs that have codes come first, in the codes' order. A letter that has a code is
listed there as a pair whose right half is `NOTHING`.
"""

import heapq
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log2
from typing import NamedTuple

NOTHING = 4
LETTERS = 256
MOST_PAIRS = 1750  # with the letters, they leave a bank of 8 KiB room for the placeholders
DEEPEST = 10
_PAIR_BITS = 24
_BETWEEN = chr(0xFFFF)  # two texts, while pairs are sought


class Packed(NamedTuple):
    texts: list[bytes]
    pairs: bytes
    codes: list[int]  # how many have each length, from one bit up
    depth: int  # the most right halves that wait at once


def _bits(count: int) -> float:
    return count * log2(count) if count > 0 else 0.0


def _saving(pair: tuple[str, str], count: int, counts: Counter[str], total: int) -> float:
    """In bits, if each symbol's code were as long as its share deserves."""
    left, right = pair
    if left == right:
        before, after = _bits(counts[left]), _bits(counts[left] - 2 * count)
    else:
        before = _bits(counts[left]) + _bits(counts[right])
        after = _bits(counts[left] - count) + _bits(counts[right] - count)
    return _bits(total) - _bits(total - count) + after + _bits(count) - before - _PAIR_BITS


def _paired(text: str) -> tuple[str, dict[str, tuple[str, str]], int]:
    """Each round joins the best pairs that cannot overlap."""
    halves: dict[str, tuple[str, str]] = {}
    depths = Counter[str]()
    while len(halves) < MOST_PAIRS:
        counts = Counter(text)
        total = len(text) - counts[_BETWEEN]
        found = {
            pair: _saving(pair, text.count(pair[0] * 2) if len({*pair}) == 1 else n, counts, total)
            for pair, n in Counter(pairwise(text)).items()
            if n > 2 and _BETWEEN not in pair and depths[pair[0]] < DEEPEST
        }
        wanted = min(4 + len(halves) // 5, MOST_PAIRS - len(halves))
        lefts, rights = set[str](), set[str]()
        for left, right in heapq.nlargest(wanted, found, key=found.__getitem__):
            if found[left, right] > 0 and left not in rights and right not in lefts:
                lefts.add(left)
                rights.add(right)
                halves[symbol := chr(LETTERS + len(halves))] = left, right
                depths[symbol] = max(depths[left] + 1, depths[right])
                text = text.replace(left + right, symbol)
        if not lefts:
            break
    return text, halves, max(depths.values(), default=0)


def _code_lengths(counts: Counter[str]) -> dict[str, int]:
    lengths = dict.fromkeys(counts, int(len(counts) == 1))
    trees = [(count, symbol) for symbol, count in counts.items()]
    heapq.heapify(trees)
    while len(trees) > 1:
        (first, some), (second, others) = heapq.heappop(trees), heapq.heappop(trees)
        for symbol in some + others:
            lengths[symbol] += 1
        heapq.heappush(trees, (first + second, some + others))
    return lengths


def compress_texts(texts: Sequence[bytes]) -> Packed:
    """No text may be empty, or have the letter `NOTHING`."""
    return _compressed(_BETWEEN.join(each.decode("latin-1") for each in texts))


@lru_cache(maxsize=4)  # a link may try several boards
def _compressed(joined: str) -> Packed:
    joined, halves, depth = _paired(joined)
    lengths = _code_lengths(Counter(joined.replace(_BETWEEN, "")))
    coded = sorted(lengths, key=lambda symbol: (lengths[symbol], symbol))
    spelt, code, length = {}, 0, 0
    for symbol in coded:
        code, length = code << lengths[symbol] - length, lengths[symbol]
        spelt[ord(symbol)], code = f"{code:0{length}b}", code + 1
    listed = coded + [symbol for symbol in halves if symbol not in lengths]
    numbers = {symbol: LETTERS + n for n, symbol in enumerate(listed) if symbol in halves}
    pairs = bytearray()
    for symbol in listed:
        left, right = (numbers.get(s, ord(s)) for s in halves.get(symbol, (symbol, chr(NOTHING))))
        pairs += bytes((left & 0xFF, right & 0xFF, left >> 8 << 4 | right >> 8))
    rows = (each.translate(spelt) for each in joined.split(_BETWEEN))
    packed = [int(row + "0" * (-len(row) % 8), 2).to_bytes((len(row) + 7) // 8) for row in rows]
    per_length = Counter(lengths.values())
    return Packed(packed, bytes(pairs), [per_length[n + 1] for n in range(length)], depth)
