"""Writes out how instances start, yield, call, return and are resumed.

A saved address is one before the place to go on, so that pushing it and returning goes there.
"""

from nes_pascal.ir.keys import digest
from nes_pascal.ir.loops import find_loops, preheader
from nes_pascal.ir.model import Block, Bytes, Cell, Op, Place, Routine, Storage, Variable
from nes_pascal.ir.operations import Kind
from nes_pascal.ir.program import Program
from nes_pascal.ir.tasks import RUNNING, Instances, Step, Task, TaskStep, Transfer
from nes_pascal.ir.wide import WideBuilder

RESUME_ADDRESS = 0
Index = tuple[int | Cell, ...]


def write_transfers(program: Program) -> None:
    for instances in program.instances:
        for task in instances.tasks:
            waits = sum(step.waits for step in task.steps)
            stem = f"nes_task_{digest(task.key)}"
            task.labels = [Variable(f"{stem}_{n}", 0, Storage.LABEL) for n in range(waits + 1)]
        _Writer(program).resumer(instances)
    for routine in program.routines() if program.instances else ():
        if isinstance(routine, Task):
            _Writer(program).task(routine)
        elif any(isinstance(callee, TaskStep) for callee in routine.callees()):
            _Writer(program).rewrite(routine)


class _Writer(WideBuilder):
    own: Task
    labels: dict[TaskStep, Variable]
    saved_early: set[TaskStep]

    def __init__(self, program: Program) -> None:
        super().__init__()
        self.program = program

    def transfer(
        self,
        instruction: str,
        index: tuple[Cell, ...],
        to: Variable | None = None,
        label: Variable | None = None,
    ) -> None:
        callee = Transfer(instruction, to, label)
        callee.reads = callee.writes = self.program.every_global
        callee.is_indexed = bool(index)
        self.call(callee, index if instruction else (), index if label else ())

    def go_to_saved(self, address: Bytes, index: tuple[Cell, ...]) -> None:
        for byte in address:
            self.call(Transfer("pha", None, None), (byte,))
        self.transfer("rts", index)

    def before(self, label: Variable) -> Bytes:
        return self.program.address_in(label, -1)[::-1]

    def resumer(self, instances: Instances) -> None:
        routine, index, idle, busy = instances.resumer, instances.new_index(), Block(), Block()
        routine.parameters, routine.blocks = list(index), self.blocks
        routine.enters, self.at = list(instances.tasks), routine.at
        status, low = _address(instances, RESUME_ADDRESS, index)
        if not instances.tasks:
            self.leave(Kind.RETURN)
            return
        high = self.snapshot(status)
        self.branch(Kind.EQUAL, (high,), (0,), idle, busy)
        self.start(busy)
        if instances.is_interruptible:
            self.copy(status, RUNNING)
        self.go_to_saved((high, low), index)
        self.leave(Kind.HALT)
        self.start(idle)
        self.leave(Kind.RETURN)

    def task(self, task: Task) -> None:
        self.own, self.saved_early = task, set()
        waiting = [step for step in task.steps if step.waits]
        self.labels = dict(zip(waiting, task.labels[1:], strict=True))
        if not task.instances.is_interruptible:
            self.save_before_loops()
        self.at, self.block.ops = task.at, []
        self.transfer("", task.index, label=task.labels[0])
        task.blocks[0].ops[:0] = self.block.ops
        self.rewrite(task)

    def save_before_loops(self) -> None:
        """A loop with one yield always resumes there, so it need say so only once."""
        task, loops = self.own, find_loops(self.own)
        for header, loop in loops.items():
            ops = [op for block in loop.blocks for op in block.ops if op.callee in self.labels]
            step = ops[0].callee if len(ops) == 1 else None
            is_yield = isinstance(step, TaskStep) and step.step is Step.YIELD
            if isinstance(step, TaskStep) and is_yield and step not in self.saved_early:
                self.saved_early.add(step)
                self.at, self.block = ops[0].at, preheader(task, header, loops)
                self.save(step)
        self.block = Block()

    def save(self, step: TaskStep) -> None:
        address = _address(self.own.instances, RESUME_ADDRESS, self.own.index)
        self.move(address, self.before(self.labels[step]))

    def rewrite(self, routine: Routine) -> None:
        self.blocks = []
        for block in routine.blocks:
            ops, exit_, targets, block.ops = block.ops, block.exit, block.targets, []
            self.start(block)
            for op in ops:
                self.at = op.at
                if isinstance(op.callee, TaskStep):
                    self.step(op, op.callee)
                else:
                    self.block.ops.append(op)
            self.block.exit, self.block.targets = exit_, targets
        routine.blocks = self.blocks

    def step(self, op: Op, step: TaskStep) -> None:
        if step.step is Step.START:
            assert step.target
            self.start_instance(step.target, op.a)
        elif step.target:
            self.enter_task(step, step.target, op.a)
        elif step.step is Step.YIELD:
            if step not in self.saved_early:
                self.save(step)
            self.transfer("rts", self.own.index, label=self.labels[step])
        elif step.step is Step.RETURN:
            self.finish()
        else:
            self.transfer("rts", self.own.index)

    def pass_to(self, task: Task, index: Index, arguments: Bytes, back: Bytes) -> None:
        """`back` is the return address, of which a high byte of zero stands for none."""
        pairs = zip(task.received, arguments, strict=True)
        moves = [(task.kept[cell], value) for cell, value in pairs if cell in task.kept]
        moves += enumerate(back if task.is_called else (), task.floor)
        places = [(task.instances.byte(number, index), value) for number, value in moves]
        places = [(place, value) for place, value in places if place != value]
        self.move([place for place, _ in places], tuple(value for _, value in places))

    def start_instance(self, task: Task, arguments: Bytes) -> None:
        size = len(task.index)
        index = tuple(map(self.snapshot, arguments[:size]))
        self.pass_to(task, index, arguments[size:], (0,))
        self.move(_address(task.instances, RESUME_ADDRESS, index), self.before(task.labels[0]))

    def enter_task(self, step: TaskStep, task: Task, arguments: Bytes) -> None:
        own, label = self.own, self.labels.get(step)
        back: Bytes = _address(own.instances, own.floor, own.index) if own.is_called else (0,)
        if label:
            own.callees_at[label], back = task, self.before(label)
        self.pass_to(task, own.index, arguments, back)
        self.transfer("jmp", own.index, task.labels[0], label)

    def finish(self) -> None:
        own, outermost = self.own, Block()
        if own.is_called:
            back = _address(own.instances, own.floor, own.index)
            if own.is_started:
                self.branch(Kind.EQUAL, back[:1], (0,), outermost, inner := Block())
                self.start(inner)
            self.go_to_saved(back, own.index)
            if not own.is_started:
                return
            self.leave(Kind.HALT)
            self.start(outermost)
        self.copy(own.instances.byte(RESUME_ADDRESS, own.index), 0)
        self.transfer("rts", own.index)


def _address(instances: Instances, number: int, index: Index) -> tuple[Place, Place]:
    return instances.byte(number, index), instances.byte(number + 1, index)
