"""Finds the ops that depend only on constants, and decides which of their results are worth storing.

A result that is not worth storing, such as a broadcast, may still be computed on the way to one that is.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from tensorc.dialects import arith, cf, linalg, scf, tensor, ub
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.interface import ConstantLoadOp, WorkgroupOp
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.ir.attributes import DenseElements
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import ComplexType, TensorType, is_scalar
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.rewriter import Rewriter
from tensorc.system.pages import trim_heap
from tensorc.transforms.quantization.fields import NARROW_CODES
from tensorc.transforms.quantization.tracing import widens_elements

_ALWAYS_STORED_BYTES = 256
_MOST_WIDENED_BYTES = 64 << 10
"""Beyond this, reading narrow weights and widening them in registers beats reading wide ones."""
_MOST_TABLE_BYTES = 1 << 20
"""A table of costly values, or a padded constant, may be this large whatever it is made from."""
_MOST_PADDING_GROWTH = 64

# These bound the time and memory of an evaluation: by a floor, and by a multiple of the data that it starts from.
_FREE_POINTS = 1 << 24
_POINTS_A_BYTE = 64
_MOST_REDUCTION_STEPS = 1 << 16

# Weights are replaced a batch at a time, and those that they were made from are freed before the next.
_LEAST_BATCH_BYTES = 32 << 20
_MOST_BATCHES = 16

_LOOPS = (scf.ForOp, scf.WhileOp, scf.ForallOp, CompositeOp)
_INPUTS_OF_THE_CALL = (ConstantLoadOp, WorkgroupOp)
_UNIFORM = (tensor.EmptyOp, tensor.SplatOp, linalg.FillOp, ub.PoisonOp)
_CHEAP_MATH = ("math.abs", "math.ceil", "math.floor", "math.round", "math.trunc", "math.copysign", "math.fma")


@dataclass(frozen=True)
class ConstantNode:
    """An op that can be evaluated."""

    inputs: list[Value]
    """Its operands, and what its regions capture."""
    is_stored: bool
    """Whether constants may replace its results."""
    data_bytes: int
    """The size of the constants that hold its results, or from which they are computed."""


def find_constant_nodes(function: Op, excluded: Container[Op] = ()) -> dict[Op, ConstantNode]:
    """Each op comes after those that it depends on."""
    nodes: dict[Op, ConstantNode] = {}
    for op in _statements(function):
        if not op.results or op in excluded or any(value.defining_op not in nodes for value in op.operands):
            continue
        inputs = op.used_values()
        if all(value.defining_op in nodes for value in inputs):
            node = _node(op, inputs, nodes)
            if isinstance(node, str):
                report_decline(op, "evaluate-constants", node, outcome="evaluated at compile time")
            else:
                nodes[op] = node
    return nodes


def _statements(function: Op) -> Iterator[Op]:
    """The ops of a function in order, but for those in scalar bodies."""
    pending = function.children()[::-1]
    while pending:
        op = pending.pop()
        yield op
        if op.name.startswith("scf."):
            pending += reversed(op.children())


def _node(op: Op, inputs: list[Value], nodes: dict[Op, ConstantNode]) -> ConstantNode | str:
    """The node for an op whose inputs are constant, or the reason why it can't be evaluated."""
    if isinstance(op, arith.ConstantOp):
        dense = op.value if isinstance(op.value, DenseElements) else None
        if dense and dense.data is None:
            return "the data of its resource is missing"
        return ConstantNode([], True, _bytes(op.results) if dense and not dense.is_splat else 0)
    if obstacle := _obstacle(op):
        return obstacle
    read = {value: nodes[source] for value in _read_values(op, inputs) if (source := value.defining_op)}
    data_bytes = sum(source.data_bytes for source in read.values())
    if _is_too_much_work(op, inputs, data_bytes):
        return "evaluating it would take too long"
    has_literal = not any(isinstance(type, ComplexType) for type in op.result_types)
    is_stored = has_literal and _bytes(op.results) <= _allowed_bytes(op, read)
    return ConstantNode(inputs, is_stored, _bytes(op.results) if is_stored else data_bytes)


def _bytes(values: Iterable[Value]) -> int:
    """As they will be stored: `pack-narrow-constants` has integers of 2 and 4 bits share theirs."""
    types = [value.type for value in values]
    return sum(
        each.count * (each.width if each.element in NARROW_CODES else 8 * each.element_bytes) // 8 for each in types
    )


def _obstacle(op: Op) -> str | None:
    if not all(is_scalar(type) or (isinstance(type, TensorType) and type.is_static) for type in op.result_types):
        return "a result is neither a scalar nor a tensor of a static shape"
    for member in op.walk():
        if isinstance(member, _LOOPS) or op.name.startswith("scf."):
            return "it holds control flow"
        is_plain = member.regions or member.is_terminator or isinstance(member, cf.AssertOp)
        if isinstance(member, _INPUTS_OF_THE_CALL) or not (is_plain or member.effects() is Effect.NONE):
            return f"'{member.name}' must wait for run time"
    return None


def _read_values(op: Op, inputs: list[Value]) -> list[Value]:
    if not isinstance(op, linalg.StructuredOp):
        return inputs
    return [value for index, value in enumerate(inputs) if index >= len(op.operands) or op.reads(index)]


def _is_too_much_work(op: Op, inputs: list[Value], data_bytes: int) -> bool:
    points = max(value.type.count for value in (*inputs, *op.results))
    if isinstance(op, linalg.StructuredOp):
        extents = op.static_extents
        points = max(points, math.prod(extents))
        if math.prod(extents[loop] for loop in op.reduction_loops) > _MOST_REDUCTION_STEPS:
            return True
    # A uniform tensor is made from no data, and is evaluated only for a user, which answers for its size.
    return not isinstance(op, _UNIFORM) and points > max(_FREE_POINTS, _POINTS_A_BYTE * data_bytes)


def _allowed_bytes(op: Op, read: dict[Value, ConstantNode]) -> int:
    """How large the op's results may be, if they are to be stored."""
    data_bytes = sum(source.data_bytes for source in read.values())
    is_copy = isinstance(op, linalg.StructuredOp) and op.body.first is op.body.last
    if isinstance(op, _UNIFORM) or (is_copy and _broadcasts(op) and not data_bytes):
        return -1
    allowed = max(_ALWAYS_STORED_BYTES, data_bytes)
    if any(member.name.startswith("math.") and not member.name.startswith(_CHEAP_MATH) for member in op.walk()):
        return max(allowed, _MOST_TABLE_BYTES)
    stored = [value for value, source in read.items() if source.is_stored]
    if _broadcasts(op) or not op.operands or op.operands[0] not in stored:
        return allowed
    if is_copy or isinstance(op, (tensor.PadOp, linalg.PackOp)):
        return max(_MOST_TABLE_BYTES, _MOST_PADDING_GROWTH * _bytes(stored))
    return max(allowed, _MOST_WIDENED_BYTES) if data_bytes and isinstance(op, linalg.StructuredOp) else allowed


def _broadcasts(op: Op) -> bool:
    """Whether the results have elements along loops that no one input spans."""
    if not isinstance(op, linalg.StructuredOp):
        return False
    extents = op.static_extents
    spread = {loop for loop in op.parallel_loops if extents[loop] != 1}
    return not any(spread <= map.dims for map in op.input_maps)


_EVALUATED = "evaluated at compile time"


@dataclass(frozen=True)
class EvaluateConstants(Pass, name="evaluate-constants", anchor=Op):
    """Replaces ops on constants by their results, as the interpreter computes them.

    Transposed, padded and packed weights are always stored. Results that are much larger than what they are made from
    are not: fills, broadcasts and widened weights stay as ops, which fuse into their consumers.
    """

    keep_quantized: bool = option(False, help="Widen no 8-bit integers, however few, so that later passes see them.")

    def run(self, root: Op) -> None:
        stored: dict[DenseElements, DenseElements] = {}
        for function in [root] if isinstance(root, FunctionLike) else root.find(FunctionLike):
            self._run_on(function, stored)

    def _run_on(self, function: FunctionLike, stored: dict[DenseElements, DenseElements]) -> None:
        skipped = set(filter(widens_elements, function.walk() if self.keep_quantized else ()))
        batch_bytes, has_batches = 0, False
        while True:
            nodes = find_constant_nodes(function, skipped)
            targets = _targets(nodes)
            sizes = {op: _bytes(op.results) for op in nodes if op in targets}
            batch_bytes = batch_bytes or max(_LEAST_BATCH_BYTES, sum(sizes.values()) // _MOST_BATCHES)
            starts = accumulate(sizes.values(), initial=0)
            batch = {op for op, start in zip(sizes, starts, strict=False) if start < batch_bytes}
            # An op that fails stays in the program, and so becomes a user of the constants before it.
            failures = _evaluate(nodes, batch, stored) if batch else set()
            if has_batches := has_batches or batch != targets:
                trim_heap()
            if batch == targets and not failures:
                return
            skipped |= failures


def _targets(nodes: dict[Op, ConstantNode]) -> set[Op]:
    """The ops to replace: those that are worth storing, and that some op which stays uses."""
    absorbed: set[Op] = set()
    targets = set()
    for op, node in reversed(nodes.items()):
        is_needed = any(user not in absorbed for result in op.results for user in result.users)
        if is_needed and node.is_stored and not op.is_constant:
            targets.add(op)
        elif is_needed and not node.is_stored:
            report_decline(
                op, "evaluate-constants", "its result is cheaper to compute than to store", outcome=_EVALUATED
            )
            continue
        absorbed.update(op.walk())
    return targets


def _evaluate(nodes: dict[Op, ConstantNode], targets: set[Op], stored: dict[DenseElements, DenseElements]) -> set[Op]:
    """Replaces the targets, erases what only they needed, and gives the ops that failed.

    `stored` has the results so far. Equal ones share memory, so entry points don't each hold a packed weight.
    """
    from tensorc.interpreter.constants import Evaluator, constants_for

    wanted = set(targets)
    for op, node in reversed(nodes.items()):
        if op in wanted:
            wanted.update(value.defining_op for value in node.inputs if value.defining_op)
    ops = [op for op in nodes if op in wanted]
    reads_left = Counter(value for op in ops for value in nodes[op].inputs)
    evaluator, evaluated, failures = Evaluator(), [], set()
    arrays = {}
    for op in ops:
        if not all(map(evaluator.knows, nodes[op].inputs)):
            continue
        try:
            evaluator.run(op)
            arrays.update({result: evaluator.array_of(result) for result in op.results if op in targets})
            evaluated.append(op)
        except Error:
            report_decline(op, "evaluate-constants", "it fails, which must happen at run time", outcome=_EVALUATED)
            failures.add(op)
        reads_left.subtract(nodes[op].inputs)
        for value in (*nodes[op].inputs, *op.results):
            if not reads_left[value]:
                evaluator.forget(value)

    rewriter, constants = Rewriter(), constants_for(arrays)
    for constant in constants.values():
        if isinstance(constant.value, DenseElements):
            constant.value = stored.setdefault(constant.value, constant.value)
    for op in reversed(evaluated):
        # Any assertion inside has held, so an unused op can go whatever its effects.
        if op in targets:
            report_rewrite(op, _EVALUATED, f"it gives a constant {', '.join(map(str, op.result_types))}")
            rewriter.replace(op, [rewriter.before(op).insert(constants[result]).result for result in op.results])
            count("constants stored", len(op.results))
        elif not op.is_used:
            rewriter.erase(op)
    return failures
