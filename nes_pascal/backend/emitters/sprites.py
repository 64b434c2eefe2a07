"""Hardware sprites are written straight into the page that the NMI copies to OAM.

A sprite is hidden while its Y there is 255. The Y that it will have when shown is kept apart, and
only by programs that can ask for it again.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from nes_pascal.backend.emitters.site import Site, call_runtime, emitter
from nes_pascal.builtins import Phase, collision, sprites
from nes_pascal.ir.model import Block, Cell, Element, Operand
from nes_pascal.ir.operations import Kind

Y, TILE, ATTRIBUTES, X = range(4)
HIDDEN = 255
_FIELDS = {
    sprites.SPRITE_SET_X: X,
    sprites.SPRITE_SET_TILE: TILE,
    sprites.SPRITE_SET_ATTRIBUTES: ATTRIBUTES,
}
_FLAGS = {
    sprites.SPRITE_SET_BEHIND_BACKGROUND: 0x20,
    sprites.SPRITE_SET_FLIP_HORIZONTAL: 0x40,
    sprites.SPRITE_SET_FLIP_VERTICAL: 0x80,
}


def _entry(site: Site, sprite: Operand) -> list[Element]:
    oam = site.runtime.array("nes_oam")
    if isinstance(sprite, int):
        return [Element(oam, 4 * sprite + field) for field in range(4)]
    subscript = site.byte(Kind.SHL, sprite, 2)
    return [Element(oam, field, subscript) for field in range(4)]


def _tile_number(site: Site, tile: Operand) -> Operand:
    """A tall sprite's is odd, which chooses the pattern table that sprites' tiles are in."""
    is_tall = site.setting.has_tall_sprites
    return site.byte(Kind.OR, tile, 1) if is_tall else tile


def _remembered_y(site: Site, sprite: Operand) -> Element:
    array, index = site.runtime.array("nes_sprite_y"), site.snapshot(sprite)
    return Element(array, index) if isinstance(index, int) else Element(array, 0, index)


def _remember_y(site: Site, sprite: Operand, y: Operand) -> None:
    if site.program_calls(sprites.SPRITE_SHOW, collision.SPRITE_BOUNDS):
        site.copy(_remembered_y(site, sprite), y)


@contextmanager
def _as_one_change(site: Site, needed: bool = True) -> Iterator[None]:
    busy = (site.runtime.cell("nes_oam_busy"),)
    if guarded := needed and site.phase is Phase.RUNNING:
        site.emit(Kind.ADD, busy, busy, (1,))
    yield
    if guarded:
        site.emit(Kind.SUB, busy, busy, (1,))


@emitter(sprites.SPRITE_SET_X, sprites.SPRITE_SET_TILE, sprites.SPRITE_SET_ATTRIBUTES)
def _field(site: Site) -> None:
    sprite, value = site.arguments
    if site.builtin is sprites.SPRITE_SET_TILE:
        value = _tile_number(site, value)
    site.copy(_entry(site, sprite)[_FIELDS[site.builtin]], value)


@emitter(sprites.SPRITE_SET_POSITION, sprites.SPRITE_SET_Y)
def _position(site: Site) -> None:
    sprite, *x, y = site.arguments
    sprite, y = site.snapshot(sprite), site.snapshot(y)
    entry = _entry(site, sprite)
    with _as_one_change(site, needed=bool(x)):
        for value in x:
            site.copy(entry[X], value)
        _remember_y(site, sprite, y)
        with site.only_if(Kind.EQUAL, entry[Y], HIDDEN, holds=False):
            site.copy(entry[Y], y)


@emitter(sprites.SPRITE_HIDE, sprites.SPRITE_SHOW)
def _visibility(site: Site) -> None:
    sprite = site.snapshot(site.arguments[0])
    y = _remembered_y(site, sprite) if site.builtin is sprites.SPRITE_SHOW else HIDDEN
    site.copy(_entry(site, sprite)[Y], y)


@emitter(sprites.SPRITE_SET_PALETTE)
def _palette(site: Site) -> None:
    sprite, palette = site.arguments[0], site.snapshot(site.arguments[1])
    with site.only_if(Kind.LESS, palette, 4):
        attributes = _entry(site, sprite)[ATTRIBUTES]
        site.emit(Kind.OR, (attributes,), (site.byte(Kind.AND, attributes, 0xFC),), (palette,))


@emitter(
    sprites.SPRITE_SET_FLIP_HORIZONTAL,
    sprites.SPRITE_SET_FLIP_VERTICAL,
    sprites.SPRITE_SET_BEHIND_BACKGROUND,
)
def _flag(site: Site) -> None:
    (sprite, on), mask = site.arguments, _FLAGS[site.builtin]
    bit, yes, no = Cell(), Block(), Block()
    site.branch(Kind.EQUAL, (on,), (0,), no, yes)  # first, so that a comparison leads straight here
    site.choose(bit, yes, no, (mask, 0))
    attributes = _entry(site, sprite)[ATTRIBUTES]
    others = attributes if on == 1 else site.byte(Kind.AND, attributes, 255 - mask)
    site.emit(Kind.OR, (attributes,), (others,), (bit,))


@emitter(sprites.SET_SPRITE_ZERO)
def _sprite_zero(site: Site) -> None:
    x, y, tile, attributes = site.arguments
    y = site.snapshot(y)
    with _as_one_change(site):
        _remember_y(site, 0, y)
        for place, value in zip(
            _entry(site, 0), (y, _tile_number(site, tile), attributes, x), strict=True
        ):
            site.copy(place, value)


@emitter(collision.SPRITE_BOUNDS)
def _bounds(site: Site) -> None:
    """For a constant box, this is about as short as a call of runtime/sprites/sprite_bounds.s."""
    sprite, *box = site.arguments
    known = [each for each in box if isinstance(each, int)]
    lasts = [256 - offset - max(size, 1) for offset, size in zip(known, known[2:], strict=False)]
    if len(known) < len(box) or min(lasts) < 0 or not site.for_speed:
        call_runtime(site)
        return
    sprite, empty, after = site.snapshot(sprite), Block(), Block()
    places = site.snapshot(_entry(site, sprite)[X]), site.snapshot(_remembered_y(site, sprite))
    for place, last in zip(places, lasts, strict=True):
        site.branch(Kind.LESS, (last,), (place,), empty, fits := Block())
        site.start(fits)
    corner = (site.byte(Kind.ADD, *each) for each in zip(places, known[:2], strict=True))
    site.move(site.results, (*corner, *known[2:]))
    site.leave(Kind.JUMP, targets=[after])
    site.start(empty)
    site.move(site.results, (0,) * len(site.results))
    site.enter(after)
