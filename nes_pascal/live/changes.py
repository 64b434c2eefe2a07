"""Notices changes to a set of files, whether or not they exist yet, and to what globs find.

Editors save by renaming, so it is the folders that are watched.
"""

import os
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import PurePath

from msgspec.structs import replace
from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch
from watchdog.observers.polling import PollingObserver

from nes_pascal.build.messages import Listing
from nes_pascal.build.spellings import names_on_disk

QUIET_SECONDS = 0.015  # a burst is over after this long
LONGEST_BURST = 1.0
POLL_SECONDS = 0.2
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.DirCreatedEvent,
    events.DirDeletedEvent,
    events.DirMovedEvent,
]


def _key(path: str | bytes) -> str:
    return os.path.normpath(os.fsdecode(path)).lower()  # some file systems ignore case


def _is_found(name: str, listing: Listing) -> bool:
    """As in a shell, a pattern finds hidden files only if it starts with a dot."""
    is_hidden = name.startswith(".") and not listing.pattern.startswith(".")
    return not is_hidden and fnmatch(name, listing.pattern)


def _is_outdated(listing: Listing) -> bool:
    come_or_gone = set(listing.names) ^ set(names_on_disk(listing.folder))
    return any(_is_found(name, listing) for name in come_or_gone)


class Changes(events.FileSystemEventHandler):
    def __init__(self, poll: bool, on_change: Callable[[str], None] | None = None) -> None:
        self.on_change = on_change  # which is called in another thread
        self.observer = PollingObserver(timeout=POLL_SECONDS) if poll else Observer()
        self.watches: dict[tuple[str, int], ObservedWatch] = {}  # by folder and inode
        self.interesting: frozenset[str] = frozenset()
        self.listings: Sequence[Listing] = ()
        self.replaced: set[str] = set()
        self.changed = threading.Event()
        self.first_change = time.time()
        self.observer.start()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = self.interesting & {_key(event.src_path), _key(event.dest_path)}
        if paths or self.outdates_a_listing(event.src_path, event.dest_path):
            if event.is_directory:
                self.replaced |= paths
            if not self.changed.is_set():
                self.first_change = time.time()
            self.changed.set()
            if self.on_change:
                self.on_change(os.fsdecode(event.dest_path or event.src_path))

    def outdates_a_listing(self, *paths: str | bytes) -> bool:
        return any(
            _key(folder) == _key(listing.folder)
            and _is_found(name, listing)
            and os.path.lexists(os.path.join(folder, name)) != (name in listing.names)
            for folder, name in (os.path.split(os.fsdecode(path)) for path in paths)
            for listing in self.listings
        )

    def follow(self, files: Iterable[str], listings: Sequence[Listing] = ()) -> bool:
        """Says whether any may have changed unseen, as one that was not watched until now may."""
        # The events of a linked folder come under its real path.
        real = (replace(each, folder=os.path.realpath(each.folder)) for each in listings)
        self.listings = [*listings, *(each for each in real if each not in listings)]
        files = [*files, *(os.path.join(each.folder, each.pattern) for each in listings)]
        paths = {form for path in files for form in (path, os.path.realpath(path))}
        parents = {os.fspath(parent) for path in paths for parent in PurePath(path).parents}
        interesting = frozenset(map(_key, paths | parents))
        is_new, self.interesting = not interesting <= self.interesting, interesting
        wanted = set()
        for folder in {os.path.dirname(path) for path in paths}:
            while not os.path.isdir(folder) and folder != os.path.dirname(folder):
                folder = os.path.dirname(folder)
            # Its parent is what hears of a folder being renamed.
            for each in (folder, os.path.dirname(folder)):
                with suppress(OSError):
                    wanted.add((each, os.stat(each).st_ino))
        replaced, self.replaced = self.replaced, set()
        for watched in [w for w in self.watches if w not in wanted or _key(w[0]) in replaced]:
            with suppress(KeyError, OSError):
                self.observer.unschedule(self.watches.pop(watched))
        for watched in sorted(wanted - self.watches.keys()):
            with suppress(FileNotFoundError, PermissionError):
                self.watches[watched] = self.observer.schedule(
                    self, watched[0], event_filter=_CHANGES
                )
                is_new = True
        return is_new or any(map(_is_outdated, listings))

    def wait(self) -> float:
        """Until the end of the next burst. Gives the time at which it began."""
        while not self.changed.wait(0.5):  # Windows cannot interrupt an endless wait
            pass
        began = self.first_change
        self.changed.clear()
        while time.time() - began < LONGEST_BURST and self.changed.wait(QUIET_SECONDS):
            self.changed.clear()
        return began

    def stop(self) -> None:
        self.observer.stop()
        self.observer.join()
