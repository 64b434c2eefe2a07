"""The cache keeps to its size, however small its entries and however many builds share it."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

from nes_pascal.build.store import Store


def key(number):
    return hashlib.sha256(bytes(number)).hexdigest()


def test_many_writers_of_small_entries(tmp_path):
    def build(start):
        store, hits = Store(str(tmp_path), megabytes=0.3), 0
        for number in range(start, start + 150):
            store.put(key(number), str(number).encode())
            for earlier in range(max(number - 3, 0), number):
                data = store.get(key(earlier))
                assert data in (None, str(earlier).encode())
                hits += data is not None
        return hits

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(build, [0, 0, 75, 150]))
    assert 100_000 < 4096 * len(list(tmp_path.glob("??/*"))) <= 300_000


def test_an_entry_that_is_too_large_evicts_nothing(tmp_path):
    store = Store(str(tmp_path), megabytes=0.1)
    store.put(key(1), b"small")
    store.put(key(2), bytes(95_000))
    assert (store.get(key(1)), store.get(key(2))) == (b"small", None)
