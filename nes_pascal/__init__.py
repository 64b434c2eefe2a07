"""Make NES games in Pascal.

The public Python API is the SCons tool, `Environment(tools=[nes_pascal.generate])`, and
`nes_pascal.testing`. Every other submodule is private and may change.
"""

from typing import Any

__version__ = "1.0.0"
__all__ = ["__version__", "generate"]


def generate(env: Any) -> None:
    """Add the NES builders to an SCons construction environment."""
    from nes_pascal.build.scons.tool import install

    install(env)
