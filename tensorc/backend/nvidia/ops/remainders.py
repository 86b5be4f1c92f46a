"""The exact remainder of floats. For a GPU, LLVM would compute `x - trunc(x / y) * y`, which rounds."""

from __future__ import annotations

import math
from collections.abc import Callable

from tensorc.backend.cpu.lanes import Vector
from tensorc.backend.cpu.values import Translated
from tensorc.backend.llvm.operands import Operand, constant
from tensorc.backend.nvidia.builder import KernelBuilder
from tensorc.backend.nvidia.frame import KernelFrame, translates_in_kernel
from tensorc.dialects import arith
from tensorc.ir.types import F32, F64

Step = Callable[[list[Operand]], tuple[Operand, list[Operand]]]
"""Gives whether to go on, and the values to go on with."""


@translates_in_kernel(arith.RemFOp)
def _remainders(frame: KernelFrame, op: arith.RemFOp) -> Translated:
    if op.result.type.element not in (F32, F64):
        raise op.error(f"computes on {op.result.type.element}, but the back end computes only on f32 and f64")
    b, dividends = frame.b, frame.values[op.operands[0]]
    if not isinstance(dividends, Vector):
        return _remainder(b, *frame.operands(op.operands))
    segments = []
    for span, lhs, rhs in zip(dividends.layout.spans(), *(frame.vector(v).segments for v in op.operands), strict=True):
        segments.append(lhs)
        for lane in range(span.length):
            rest = _remainder(b, b.extract_lane(lhs, lane), b.extract_lane(rhs, lane))
            segments[-1] = b.insert_lane(segments[-1], rest, lane)
    return Vector(dividends.layout, segments)


def _remainder(b: KernelBuilder, x: Operand, y: Operand) -> Operand:
    """Long division. Each difference is of two numbers within a factor of 2, and so is exact."""
    size, divisor = b.intrinsic("fabs", x), b.intrinsic("fabs", y)
    is_valid = b.binary("and", b.compare("olt", size, math.inf), b.compare("ogt", divisor, 0.0))
    # Neither loop takes a step on NaN.
    size = b.select(is_valid, size, constant(x.type, math.nan))

    def double(values: list[Operand]) -> tuple[Operand, list[Operand]]:
        doubled = b.binary("fadd", values[0], values[0])
        return b.compare("ole", doubled, size), [doubled]

    def subtract(values: list[Operand]) -> tuple[Operand, list[Operand]]:
        rest, multiple = values
        reduced = b.select(b.compare("oge", rest, multiple), b.binary("fsub", rest, multiple), rest)
        return b.compare("oge", rest, divisor), [reduced, b.binary("fmul", multiple, 0.5)]

    rest, _ = _repeat(b, subtract, [size, *_repeat(b, double, [divisor])])
    return b.intrinsic("copysign", rest, x)


def _repeat(b: KernelBuilder, step: Step, values: list[Operand]) -> list[Operand]:
    """The values on which `step` first says to stop."""
    head, done = b.new_block("dividing", [value.type for value in values]), b.new_block("divided")
    b.jump(head, values)
    goes_on, following = step(b.enter(head))
    b.branch(goes_on, head, done, following)
    b.enter(done)
    return head.parameters
