"""A constant array, whatever format it came in."""

from msgspec import Struct

from nes_pascal.assets.models.interface import DataInterface


class Data(Struct, frozen=True):
    interface: DataInterface
    contents: bytes  # stripe after stripe
