"""Reaches long arrays through a pointer, and calls the user's assembly."""

from nes_pascal.backend.emitters.site import Site
from nes_pascal.backend.machine import REGISTERS, A, Native, Y
from nes_pascal.ir.model import External, Far, Op
from nes_pascal.ir.operations import Kind

PAGE = "nes_page"  # its low byte is always zero, so Y holds the address's


def expand_far(site: Site, op: Op, far: Far) -> None:
    page, access = site.runtime.cell(PAGE, 1), Native("")
    site.borrowed[PAGE, 1] = None
    access.reads, access.writes, access.removable = far.reads, far.writes, far.removable
    signature = access.signature
    signature.instruction = f"{'sta' if far.stores else 'lda'} ({PAGE}),y"
    signature.takes = [Y, page, A] if far.stores else [Y, page]
    signature.clobbers = () if far.stores else (A,)
    signature.returns = [*signature.clobbers]
    signature.sets_flags = not far.stores
    address = site.compute(Kind.ADD, op.a[:2], site.program.address_of(far.array, far.offset))
    site.call(access, (*address, *op.a[2:]), op.dst)


def expand_external(site: Site, op: Op, external: External) -> None:
    native = Native(external.symbol)
    native.reads, native.writes = external.reads, external.writes
    in_memory = " ".join(map(str, range(len(op.a) - len(REGISTERS))))
    native.signature.takes = [*REGISTERS[: len(op.a)], *site.runtime.homes(in_memory)]
    native.signature.returns = [*REGISTERS[: len(op.dst)]]
    site.runtime.externals[external.symbol] = external.at
    site.runtime.requested.add("scratch")
    site.uses_scratch()
    site.call(native, op.a, op.dst)
