"""Calls the user's assembly."""

from nes_pascal.backend.emitters.site import Site
from nes_pascal.backend.machine import REGISTERS, Native
from nes_pascal.ir.model import External, Op


def expand_external(site: Site, op: Op, external: External) -> None:
    native = Native(external.symbol)
    native.reads, native.writes = external.reads, external.writes
    in_memory = " ".join(map(str, range(len(op.a) - len(REGISTERS))))
    native.signature.takes = [*REGISTERS[: len(op.a)], *site.runtime.homes(in_memory)]
    native.signature.returns = [*REGISTERS[: len(op.dst)]]
    site.demands.externals.append(external.symbol)
    site.request(["scratch"])
    site.uses_scratch = True
    site.call(native, op.a, op.dst)
