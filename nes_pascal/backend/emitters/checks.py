"""What a failed check leaves for its report."""

from nes_pascal.backend.emitters.site import Site, emitter
from nes_pascal.builtins import steps


@emitter(steps.CHECK_MESSAGE)
def _message(site: Site) -> None:
    site.set("nes_check_message", site.arguments)
