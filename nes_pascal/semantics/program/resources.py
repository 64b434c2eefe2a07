"""What a program claims at compile time: OAM entries, metasprites, frames and other assets."""

from itertools import groupby
from typing import Any

from nes_pascal.assets.models.interface import (
    AssetInterface,
    AssetUse,
    CellName,
    DataInterface,
    Filling,
    FrameReference,
    Instance,
    SpriteInterface,
    TextColor,
)
from nes_pascal.assets.models.tall_sprites import TALL
from nes_pascal.cartridge.memory_map import OAM_ENTRIES
from nes_pascal.diagnostics import Code, Position, Reporter
from nes_pascal.diagnostics.overflow import Overflow, Shortage, User, overflow
from nes_pascal.semantics.program.notes import ANIMATE, DRAW, AssetName, Notes
from nes_pascal.semantics.typed import Constant, Handle, Home, Variable, VariablePlace
from nes_pascal.types import (
    ANIMATION_TYPES,
    FRAME_TYPES,
    PASSAGE,
    PHRASE,
    PREDECLARED_TYPES,
    SCREEN,
    SHEET_CELL,
    SONG,
    SOUND,
    WIDENED,
    WORLD,
    ArrayType,
    Record,
    Scalar,
    Type,
    integer_holding,
)

MAX_FRAME_IDS = 4000  # each takes three bytes of the fixed bank
MAX_CELLS = 254
MAX_TEXTS, MAX_PLACEHOLDERS = 2000, 240  # so that their tables fit a bank
NAMED_KINDS = ("screens", "worlds", "music", "sounds", "data", "properties", "texts")

_FEWER_SPRITES = {
    "sprites": "create fewer, and use one again for things that never show together",
    "metasprites": "create fewer, or shrink a figure: each takes as many as its largest frame",
}


def _instance(at: Position, frame: int, entries: list[int]) -> Instance:
    where = at.locate()
    file = where.path.replace("\\", "/").rpartition("/")[2]
    return Instance(frame, entries, file, min(where.line, 0xFFFF))


class FramesOutgrowAByte(Exception):
    """The program must be checked again, with the wide types for frames and animations."""


class Resources:
    def __init__(self, assets: AssetInterface, reporter: Reporter, has_wide_frames: bool) -> None:
        self.assets = assets
        self.widened = WIDENED if has_wide_frames else {}
        self.frame_type = FRAME_TYPES[has_wide_frames]
        self.reporter = reporter
        self.sprite_assets = {asset.name.lower(): asset for asset in assets.sprites}
        self.notes = Notes()
        self.sprites: list[Handle] = []
        self.metasprites: list[tuple[Handle, int]] = []  # with the frame that each starts on
        self.screen_pairs: list[list[str]] = []
        self.metasprite_entries: list[int] = []
        self.drawing: Instance | None = None
        # Each kind is numbered from 1, in the order in which the program names them.
        self.frame_ids: dict[FrameReference, int] = {}
        self.cell_ids: dict[CellName | TextColor, int] = {}
        self.ids: dict[str, dict[str, int]] = {kind: {} for kind in NAMED_KINDS}
        self.numberings: dict[str, dict[Any, int]] = {"frames": self.frame_ids, **self.ids}
        self.numberings["cells"] = self.cell_ids
        self.named: dict[tuple[str, AssetName], int] = {}  # by the current routine
        self.data: dict[str, Variable] = {}
        self.fillings: list[Filling] = []

    def number(self, kind: str, name: AssetName) -> int:
        ids = self.numberings[kind]
        number = self.named[kind, name] = ids.setdefault(name, len(ids) + 1)
        return number

    def member(
        self, asset: SpriteInterface, at: Position, key: str, wanted: Type | None
    ) -> Constant | None:
        """The frame `walk_0` or the animation `walk`. If a name is both, `wanted` decides."""
        frame, animation = self.frame_type, ANIMATION_TYPES[bool(self.widened)]
        found: dict[Type | None, FrameReference] = {}
        stem, _, number = key.rpartition("_")
        for name, count in asset.animations.items():
            if name.lower() == key:
                found[animation] = FrameReference(asset.name, name, None)
            if name.lower() == stem and number in map(str, range(count)):
                found[frame] = FrameReference(asset.name, name, int(number))
        self.notes.used_sprite_assets.add(asset.name)
        if not found:
            return None
        reference = found.get(wanted) or next(iter(found.values()))
        kind = animation if reference.frame is None else frame
        return Constant(at, kind, self._identity(reference, at))

    def _identity(self, reference: FrameReference, at: Position) -> int:
        identity = self.number("frames", reference)
        if not self.frame_type.holds(identity):
            raise FramesOutgrowAByte
        if identity > MAX_FRAME_IDS:
            message = f"the program names more than {MAX_FRAME_IDS:,} frames and animations"
            hint = "frames that only play in a metasprite's animation do not count"
            self.reporter.report(Code.TOO_MANY_NAMED_FRAMES, at, message, hint)
            self.reporter.stop_on_errors()
        return identity

    def _number_animated_frames(self, at: Position) -> None:
        """For a program that can learn which frame an animation has come to."""
        for named in [each for each in self.frame_ids if each.frame is None]:
            for number in range(
                self.sprite_assets[named.asset.lower()].animations[named.animation]
            ):
                self._identity(FrameReference(named.asset, named.animation, number), at)

    def screen(self, name: str, at: Position) -> Constant:
        return Constant(at, SCREEN, self.number("screens", name))

    def world(self, name: str, at: Position) -> Constant:
        return Constant(at, WORLD, self.number("worlds", name))

    def cell(self, name: CellName | TextColor, at: Position) -> Constant:
        identity = self.number("cells", name)
        if identity > MAX_CELLS:
            message = f"the program names more than {MAX_CELLS} cells and colours of text"
            hint = "cells that it never names do not count"
            self.reporter.report(Code.TOO_MANY_NAMED_CELLS, at, message, hint)
            self.reporter.stop_on_errors()
        return Constant(at, SHEET_CELL, identity)

    def text(self, name: str, is_phrase: bool, at: Position) -> Constant:
        if (identity := self.number("texts", name)) > MAX_TEXTS:
            message = f"the program names more than {MAX_TEXTS:,} passages and phrases"
            hint = "join passages that always follow each other, with an empty line between them"
            self.reporter.report(Code.TOO_MANY_NAMED_TEXTS, at, message, hint)
            self.reporter.stop_on_errors()
        return Constant(at, PHRASE if is_phrase else PASSAGE, identity)

    def placeholders(self, at: Position) -> list[str]:
        """Of the texts that the program names."""
        names = {
            placeholder
            for texts in self.assets.texts
            for entry, own in (texts.passages | texts.phrases).items()
            for placeholder in own
            if f"{texts.name}.{entry}" in self.ids["texts"]
        }
        if len(names) > MAX_PLACEHOLDERS:
            message = f"the texts have more than {MAX_PLACEHOLDERS} different placeholders"
            hint = "let several texts share one variable, and set it before each"
            self.reporter.report(Code.TOO_MANY_NAMED_TEXTS, at, message, hint)
        return sorted(names)

    def audio(self, kind: str, name: str, at: Position) -> Constant:
        return Constant(at, SONG if kind == "music" else SOUND, self.number(kind, name))

    def array(self, data: DataInterface, at: Position) -> VariablePlace:
        self.number("data", data.name)
        return VariablePlace(at, self.variable_of(data, at))

    def variable_of(self, data: DataInterface, at: Position) -> Variable:
        if data.name not in self.data:
            fields = [(name, PREDECLARED_TYPES[kind]) for name, kind in data.fields.items()]
            kind = (
                fields[0][1] if "" in data.fields else Record(f"data.{data.name}'s record", fields)
            )
            for count in reversed(data.shape):
                base = integer_holding(0, count - 1)
                index = Scalar(f"0..{count - 1}", 0, count - 1, ordered=True, base=base)
                kind = ArrayType(f"array[{index.name}] of {kind.name}", index, kind)
            variable = Variable(f"data.{data.name}", kind, at, Home.ROM)
            variable.asset, self.data[data.name] = data.name, variable
        return self.data[data.name]

    def asset_of(self, frame_id: int) -> str:
        return list(self.frame_ids)[frame_id - 1].asset

    def entries_of(self, name: str) -> int:
        """The sprites in a figure's largest frame."""
        asset = self.sprite_assets[name.lower()]
        return asset.tall_entries if self.assets.sprite_height == TALL else asset.entries

    @property
    def fixed_entries(self) -> set[int]:
        """Those that are named, and the status bar's."""
        return set(self.notes.named_entries) | ({0} if self.notes.has_status else set())

    def settle(self) -> AssetUse:
        """Hands out OAM entries: named ones stay put, sprites come next and metasprites last."""
        if self.notes.has_status and (at := self.notes.named_entries.get(0)):
            message = "the status bar takes hardware sprite 0, so the program cannot use it"
            hint = "use another number, or get a sprite from `nes.sprite_create`"
            self.reporter.report(Code.SPRITE_OF_THE_STATUS_BAR, at, message, hint)
        free = sorted(set(range(OAM_ENTRIES)) - self.fixed_entries)
        claims = [(handle, 1) for handle in self.sprites] + [
            (handle, self.entries_of(handle.asset)) for handle, _ in self.metasprites
        ]
        granted: dict[Handle, list[int]] = {}
        for handle, count in claims:
            if count > len(free) or len(granted) == OAM_ENTRIES:
                raise self._too_many(handle, claims)
            granted[handle], free = free[:count], free[count:]
        for handle in self.sprites:
            handle.value = granted[handle][0]
        instances = [_instance(each.at, frame, granted[each]) for each, frame in self.metasprites]
        self.metasprite_entries = [entry for each in instances for entry in each.entries]
        if at := self.notes.calls.get(ANIMATE):
            self._number_animated_frames(at)
        if at := self.notes.calls.get(DRAW):
            self.drawing = _instance(at, 0, self._left_for_drawing(free))
        return self.use(instances)

    def _left_for_drawing(self, free: list[int]) -> list[int]:
        """A drawn figure's entries are side by side, so it has the longest run of free ones."""
        runs = (list(run) for _, run in groupby(free, lambda entry: entry - free.index(entry)))
        if not (longest := max(runs, key=len, default=[])):
            message = f"all {OAM_ENTRIES} sprites are reserved, so `nes.draw` has none"
            hint = "create fewer sprites and metasprites, and draw those figures too"
            self.reporter.report(
                Code.NO_SPRITES_TO_DRAW_WITH, self.notes.calls[DRAW], message, hint
            )
        return longest

    def use(self, instances: list[Instance]) -> AssetUse:
        created = (self.sprite_assets[handle.asset.lower()] for handle, _ in self.metasprites)
        return AssetUse(
            list(self.frame_ids),
            instances,
            self.notes.uses_sprite_zero,
            list(self.ids["screens"]),
            list(self.ids["data"]),
            sorted(self.notes.sprite_palettes),
            bool(self.sprites or self.notes.named_entries or self.notes.casts_to_sprite),
            any(asset.is_colored for asset in created),
            list(self.ids["music"]),
            list(self.ids["sounds"]),
            self.notes.text_use(),
            self.screen_pairs,
            drawing=self.drawing,
            sprite_height=self.assets.sprite_height,
            has_colored_frames=any(
                self.sprite_assets[each.asset.lower()].is_colored for each in self.frame_ids
            ),
            cells=list(self.cell_ids),
            has_animated_screens=any(
                each.is_animated and each.name in self.ids["screens"]
                for each in self.assets.screens
            )
            or any(
                each.is_animated and each.name in self.ids["worlds"] for each in self.assets.worlds
            ),
            worlds=list(self.ids["worlds"]),
            has_bands=any(w.has_bands and w.name in self.ids["worlds"] for w in self.assets.worlds),
            has_odd_status_rows=self.notes.has_odd_status_rows,
            object_properties=list(self.ids["properties"]),
            texts=list(self.ids["texts"]),
            fillings=self.fillings,
        )

    def _too_many(self, handle: Handle, claims: list[tuple[Handle, int]]) -> Overflow:
        users = [User("sprites", "those named by number", len(self.notes.named_entries))]
        users.append(User("sprites", "the status bar", int(self.notes.has_status)))
        for each, count in claims:
            where = each.owner.partition("[")[0] or f"line {each.at.locate().line}"
            kind, name = (
                ("metasprites", f"{where} ({each.asset})") if each.asset else ("sprites", where)
            )
            users.append(User(kind, name, max(count, 1)))
        needed = sum(user.size for user in users)
        message = f"the program needs {needed} hardware sprites, and the NES has {OAM_ENTRIES}"
        shortage = Shortage("OAM", "sprites", needed, OAM_ENTRIES, users)
        return overflow(Code.TOO_MANY_SPRITES, handle.at, message, shortage, _FEWER_SPRITES)
