"""A constant array, whatever format it came in."""

from math import prod

from msgspec import Struct

from nes_pascal.assets.models.interface import DataInterface


class Data(Struct, frozen=True):
    interface: DataInterface
    contents: bytes  # stripe after stripe

    @property
    def stripes(self) -> list[bytes]:
        length = prod(self.interface.shape)
        return [self.contents[at : at + length] for at in range(0, len(self.contents), length)]
