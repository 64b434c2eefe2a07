"""Moves variables to the cartridge's RAM. It is as fast as the console's, so the largest go."""

from nes_pascal.cartridge.code import Reserved


def spill(
    variables: list[Reserved], console_room: int, cartridge_room: int
) -> list[Reserved] | None:
    """None if they do not fit."""
    excess, spilt = sum(each.size for each in variables) - console_room, []
    for each in sorted(variables, key=lambda each: -each.size):
        if excess > 0 and each.size <= cartridge_room:
            spilt.append(each)
            excess, cartridge_room = excess - each.size, cartridge_room - each.size
    return spilt if excess <= 0 <= cartridge_room else None
