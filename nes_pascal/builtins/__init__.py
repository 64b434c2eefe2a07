"""The registry of `nes.*` builtins: one immutable descriptor each, in the module of its group.

The checker finds a descriptor by name, once, and every later stage goes by the descriptor itself.
A hook in `semantics/bodies/` or an emitter in `backend/emitters/` names those that it serves.
"""

from types import MappingProxyType, ModuleType

from nes_pascal.builtins import (
    background,
    chance,
    collision,
    controllers,
    dialogue,
    drawing,
    effects,
    figures,
    frame,
    metasprites,
    objects,
    palettes,
    saves,
    sheets,
    sound,
    sprites,
    worlds,
)
from nes_pascal.builtins.descriptor import BuiltinDescriptor, Effect, Parameter, Phase

__all__ = ["BY_NAME", "GROUPS", "IN_DIALOGUE", "BuiltinDescriptor", "Effect", "Parameter", "Phase"]

_IN_THE_MANUALS_ORDER = (
    frame,
    palettes,
    background,
    drawing,
    sheets,
    effects,
    worlds,
    objects,
    controllers,
    sprites,
    metasprites,
    figures,
    collision,
    sound,
    chance,
    saves,
)


def _declared_in(group: ModuleType) -> tuple[BuiltinDescriptor, ...]:
    return tuple(each for each in vars(group).values() if isinstance(each, BuiltinDescriptor))


GROUPS = MappingProxyType({group.TITLE: _declared_in(group) for group in _IN_THE_MANUALS_ORDER})
BY_NAME = MappingProxyType({entry.name: entry for group in GROUPS.values() for entry in group})
IN_DIALOGUE = MappingProxyType({**BY_NAME, **{each.name: each for each in _declared_in(dialogue)}})
