// Counts the cycles that a game spends on anything but waiting for its next frame.

export const FRAME_CYCLES = 29781;
const WAIT_BYTES = 4; // in `nes_waiting_loop`; see runtime/core/frame.s

export class Workload {
  constructor({ cpu }, { nes_waiting_loop: wait }) {
    this.cycles = 0;
    this.isWaiting = false;
    const emulate = cpu.emulate.bind(cpu);
    cpu.emulate = () => {
      const at = cpu.REG_PC;
      const cycles = emulate();
      // A program that has ended jumps to its own jump.
      this.isWaiting = (at >= wait && at < wait + WAIT_BYTES) || cpu.REG_PC === at;
      if (!this.isWaiting) this.cycles += cycles;
      return cycles;
    };
  }

  // Of one frame, which is late if it ends while the game is still at work.
  measure(runFrame) {
    this.cycles = 0;
    runFrame();
    const isLate = !this.isWaiting;
    return { cycles: isLate ? FRAME_CYCLES : this.cycles, isLate };
  }
}
