"""Writes LLVM functions with structured control flow."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import POINTER, LLVMType, Operand, index, listed
from tensorc.backend.llvm.spilling import BasicBlock, Phi, spill_long_lives

Arm = Callable[[], Sequence[Operand]]
LoopBody = Callable[[Operand, list[Operand]], Sequence[Operand]]
"""Takes the induction variable and the carried values, and gives those of the next trip."""


class Join:
    """A block, the values that it takes, and the edges that bring them."""

    def __init__(self, label: str, parameters: list[Operand]) -> None:
        self.label = label
        self.parameters = parameters
        self.edges: list[tuple[str, Sequence[Operand]]] = []

    def phis(self) -> list[Phi]:
        return [
            Phi(parameter, [(values[position].text, source) for source, values in self.edges])
            for position, parameter in enumerate(self.parameters)
        ]


class FunctionBuilder(InstructionBuilder):
    def __init__(self, declarations: dict[str, str]) -> None:
        super().__init__(declarations)
        self._label = "entry"
        self._blocks: list[tuple[Join, list[str]]] = [(Join("entry", []), self.lines)]
        self._stack_slots: list[str] = []

    @property
    def instruction_count(self) -> int:
        return sum(len(lines) for _, lines in self._blocks)

    def definition(self, header: str, arguments: Sequence[Operand] = (), spills: bool = False) -> str:
        """`spills` gives up speed so that LLVM's time stays in proportion to the function."""
        blocks = [BasicBlock(head.label, head.phis(), list(lines)) for head, lines in self._blocks]
        if spills:
            spill_long_lives(blocks, arguments, self._types)
        blocks[0].lines[:0] = self._stack_slots
        lines = [f"{header} {{"]
        for block in blocks:
            lines.append(f"{block.label}:")
            for result, incoming in block.phis:
                edges = listed(f"[{value}, %{source}]" for value, source in incoming)
                lines.append(f"  {result.text} = phi {result.type} {edges}")
            lines += block.lines
        return "\n".join([*lines, "}"])

    def stack_slot(self, type: LLVMType, count: int = 1, alignment: int = 8) -> Operand:
        slot = self.fresh(POINTER)
        self._depths[slot.text] = 0
        self._stack_slots.append(f"  {slot.text} = alloca {type}, i64 {count}, align {alignment}")
        return slot

    # Blocks and edges.

    def new_block(self, name: str, types: Sequence[LLVMType] = ()) -> Join:
        self._count += 1
        return Join(f"{name}{self._count}", [self.fresh(type) for type in types])

    def enter(self, block: Join) -> list[Operand]:
        """Goes on in `block`, once the current one has ended."""
        self._label, self.lines = block.label, []
        self._blocks.append((block, self.lines))
        return block.parameters

    def jump(self, block: Join, values: Sequence[Operand] = ()) -> None:
        block.edges.append((self._label, values))
        self.end_block(f"br label %{block.label}")

    def branch(self, condition: Operand, taken: Join, other: Join, values: Sequence[Operand] = ()) -> None:
        """Each block takes as many of `values` as it has parameters."""
        for block in (taken, other):
            block.edges.append((self._label, values))
        self.end_block(f"br {condition}, label %{taken.label}, label %{other.label}")

    def leave(self, value: Operand) -> None:
        self.end_block(f"ret {value}")

    def leave_unless(self, condition: Operand, exit: Join, values: Sequence[Operand]) -> None:
        """Branches to a block that is seldom run."""
        passed = self.new_block("passed")
        self.branch(condition, passed, exit, values)
        self.lines[-1] += ', !prof !{!"branch_weights", i32 1000000, i32 1}'
        self.enter(passed)

    # Structured control flow.

    def choose(self, types: Sequence[LLVMType], cases: Sequence[tuple[Operand, Arm]], default: Arm) -> list[Operand]:
        """Runs the first arm whose condition holds, and gives its values."""
        done = self.new_block("chosen", types)
        for condition, arm in cases:
            taken, other = self.new_block("then"), self.new_block("else")
            self.branch(condition, taken, other)
            self.enter(taken)
            with self.scope():
                self.jump(done, arm())
            self.enter(other)
        with self.scope():
            self.jump(done, default())
        return self.enter(done)

    def loop(
        self, lower: Operand, upper: Operand, step: Operand, body: LoopBody, inits: Sequence[Operand] = ()
    ) -> list[Operand]:
        """Counts from `lower` up to `upper` by a positive step, with the test at the bottom."""
        is_entered = self.compare("slt", lower, upper)
        if is_entered.number is None:
            types = [value.type for value in inits]
            entered = (is_entered, lambda: self._entered_loop(lower, upper, step, body, inits))
            return self.choose(types, [entered], lambda: inits)
        return self._entered_loop(lower, upper, step, body, inits) if is_entered.number else list(inits)

    def _entered_loop(
        self, lower: Operand, upper: Operand, step: Operand, body: LoopBody, inits: Sequence[Operand]
    ) -> list[Operand]:
        end = self._first_value_after(lower, upper, step)
        if end.number is not None and lower.number is not None and self.subtract(end, lower) == step:
            return list(body(lower, list(inits)))
        head, done = self.new_block("loop", [value.type for value in (lower, *inits)]), self.new_block("done")
        self.jump(head, [lower, *inits])
        with self.inside_loop(head.parameters), self.scope():
            induction, *carried = self.enter(head)
            results = list(body(induction, carried))
            following = self.add(induction, step)
            self.branch(self.compare("ne", following, end), head, done, [following, *results])
        self.enter(done)
        return results

    def _first_value_after(self, lower: Operand, upper: Operand, step: Operand) -> Operand:
        """Where the count stops. Testing for this value is right even if it wraps, and lets LLVM count down."""
        if step.number == 1:
            return upper
        last = self.subtract(upper, 1)
        span, step = self.subtract(last, lower), self.extremum("smax", step, 1)
        if isinstance(span.number, int) and isinstance(step.number, int) and span.number >= 0 < step.number:
            return self.add(last, step.number - span.number % step.number)
        return self.add(self.subtract(last, self.binary("urem", span, step)), step)

    def loop_nest(self, counts: Sequence[Operand], body: Callable[[list[Operand]], None]) -> None:
        """Runs `body` at each point of a box, in row-major order."""

        def level(point: list[Operand]) -> Sequence[Operand]:
            if len(point) == len(counts):
                body(point)
            else:
                self.loop(index(0), counts[len(point)], index(1), lambda position, _: level([*point, position]))
            return ()

        level([])
