"""Stops a ROM at any instruction, to see what an NMI would make of it there."""

from support.probe import RTI, Console
from support.roms import Rom, program

IDLE_INSTRUCTIONS = 60  # with no write for this long, the program is waiting


class Stepper(Console):
    def step(self):
        self.wrote = False
        self.cpu.step()

    def run_until_idle(self):
        """Gives the number of instructions up to the last write."""
        steps = quiet = 0
        while quiet < IDLE_INSTRUCTIONS:
            self.step()
            steps, quiet = steps + 1, 0 if self.wrote else quiet + 1
        return steps - quiet

    def interrupt(self):
        cpu = self.cpu
        self.vblank_start, self.vblank_flag = cpu.processorCycles, True
        registers = cpu.a, cpu.x, cpu.y, cpu.sp, cpu.pc
        cpu.nmi()
        while self[cpu.pc] != RTI:
            self.step()
        self.step()
        assert (cpu.a, cpu.x, cpu.y, cpu.sp, cpu.pc) == registers
        self.nmi_cycles = cpu.processorCycles - self.vblank_start
        self.vblank_start = -self.frame_cycles
        assert not self.faults
        return self.picture()


def about_to_update(setup, statements, declarations="", **settings):
    rom = Rom(program(declarations, setup, f"nes.wait_frame; {'; '.join(statements)}"), **settings)
    console = Stepper(rom.image, dirty=True)
    console.run(0, lambda _: (0, 0))
    console.interrupt()
    console.features, console.address_of = rom.features, lambda name: rom.address_of(name)
    return console
