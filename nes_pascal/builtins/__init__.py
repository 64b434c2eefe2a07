"""The registry of `nes.*` builtins: one immutable descriptor each.

The checker finds a descriptor by name, once; every later stage goes by its `BuiltinId`. Hooks are
implemented in `semantics/hooks.py`, emitters in `backend/emitters/`, and a `RuntimeFeature` is the
name of a file in `runtime/`.
"""

from types import MappingProxyType

from nes_pascal.builtins.audio import AUDIO
from nes_pascal.builtins.descriptor import BuiltinDescriptor, RuntimeFeature
from nes_pascal.builtins.drawing import DRAWING, SCREEN_EFFECTS
from nes_pascal.builtins.frame import FRAME_LOOP, STEPS
from nes_pascal.builtins.gameplay import BUTTONS, COLLISION, CONTROLLERS, RANDOM
from nes_pascal.builtins.ids import BuiltinId
from nes_pascal.builtins.picture import BACKGROUND, PALETTES
from nes_pascal.builtins.sprites import METASPRITES, SPRITES

__all__ = [
    "BUTTONS",
    "BY_ID",
    "BY_NAME",
    "GROUPS",
    "BuiltinDescriptor",
    "BuiltinId",
    "RuntimeFeature",
]

GROUPS = MappingProxyType(
    {
        "The frame": FRAME_LOOP,
        "Palettes": PALETTES,
        "Background": BACKGROUND,
        "Text and bulk drawing": DRAWING,
        "The whole picture": SCREEN_EFFECTS,
        "Controllers": CONTROLLERS,
        "Hardware sprites": SPRITES,
        "Metasprites": METASPRITES,
        "Collision": COLLISION,
        "Music and sounds": AUDIO,
        "Random numbers": RANDOM,
    }
)
BY_NAME = MappingProxyType({entry.name: entry for group in GROUPS.values() for entry in group})
BY_ID = MappingProxyType({entry.id: entry for entry in (*BY_NAME.values(), *STEPS)})
