"""Looks up what follows from one byte in a table, as a quantized SiLU does."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith, math, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I8, INDEX
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import CPU
from tensorc.target.gpu import Target
from tensorc.target.record import target_of
from tensorc.transforms.input.pointwise import map_elements


@pattern
def look_up_activations(op: GenericOp, rewriter: Rewriter, *, target: Target) -> Declined | None:
    """quantize(f(dequantize(q))) -> table[q]"""
    sources = _byte_sources(op)
    ends = [inner for inner in op.body if isinstance(inner, (arith.FPToSIOp, arith.FPToUIOp))]
    ends = [end for end in ends if end.result.type is I8 and sources[end.result] is not end.result]
    ends = [end for end in ends if any(map(_bends, _steps_to(end, sources)))]
    if not ends:
        return Declined("it quantizes nothing that follows from one byte by more than scaling and clamping")
    if not (isinstance(target, CPU) and target.permutes_bytes):
        return Declined("the target would look up one lane at a time")
    for end in reversed(ends):
        if end.parent is not None:
            byte, last = sources[end.result], end.operand.defining_op
            table = _table(rewriter.before(op), byte, _steps_to(end, sources))
            position = rewriter.before(end).emit(arith.IndexCastUIOp(byte, INDEX))
            rewriter.replace(end, tensor.ExtractOp(table, [position]))
            rewriter.erase_if_dead(last)
    return None


def _byte_sources(op: GenericOp) -> dict[Value, Value]:
    """For each scalar that follows from just one byte and constants, the earliest such byte."""
    sources = {argument: argument for argument in op.body.arguments if argument.type is I8}
    for inner in op.body.without_terminator():
        found = {sources.get(value) for value in inner.operands if arith.constant_scalar(value) is None}
        source = found.pop() if len(found) == 1 and inner.is_speculatable and not inner.regions else None
        for result in inner.results:
            if source or result.type is I8:
                sources[result] = source or result
    return sources


def _steps_to(end: Op, sources: dict[Value, Value]) -> list[Op]:
    """The ops and constants that lead from the byte to `end`, in order."""
    byte, needed, steps = sources[end.result], {end.result}, list[Op]()
    for inner in reversed(list(end.block)):
        if not needed.isdisjoint(inner.results):
            steps.append(inner)
            needed.update(value for value in inner.operands if value is not byte)
    return steps[::-1]


def _bends(op: Op) -> bool:
    """A requantization has no such op, and takes no longer than a lookup."""
    if isinstance(op, arith.MulFOp):
        return all(arith.constant_scalar(factor) is None for factor in op.operands)
    return isinstance(op, arith.SelectOp) or (op.name.startswith("math.") and not isinstance(op, math.RoundEvenOp))


def _table(rewriter: Rewriter, byte: Value, steps: list[Op]) -> Value:
    """`evaluate-constants` computes it."""

    def entry() -> Value:
        mapping = {byte: rewriter.emit(arith.IndexCastOp(rewriter.insert(IndexOp(0)).output, I8))}
        return [rewriter.insert(step.clone(mapping)) for step in steps][-1].result

    return map_elements(rewriter, [], [1 << I8.width], I8, entry)


@dataclass(frozen=True)
class TabulateActivations(Pass, name="tabulate-activations", anchor=FunctionLike):
    """Replaces a function between a dequantization and a quantization by a lookup in a table of its 256 results.

    That is for CPUs that look up a vector of bytes in a few instructions.
    """

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [look_up_activations.bind(target=target_of(function))])
