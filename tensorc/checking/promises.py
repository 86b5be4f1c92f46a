"""What a function promises about its sizes and scalars through `util.assume.int`, which its inputs must keep."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from tensorc.checking.sizes import push_constant_key
from tensorc.dialects import arith
from tensorc.dialects.iree.executable import WorkloadOrdinalOp
from tensorc.dialects.iree.hal import BufferViewDimOp
from tensorc.dialects.iree.interface import ConstantLoadOp
from tensorc.dialects.iree.util import AssumeIntOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Op, Value

_CASTS = (arith.ExtUIOp, arith.IndexCastOp, arith.IndexCastUIOp, WorkloadOrdinalOp)


class Promise(NamedTuple):
    least: int = 0
    greatest: int = 2**64
    divisor: int = 1

    def nearest(self, number: int) -> int:
        """The next number that keeps the promise, or else the last."""
        above = -(-max(number, self.least) // self.divisor) * self.divisor
        return min(above, self.greatest // self.divisor * self.divisor)

    def joined(self, other: Promise) -> Promise:
        least, greatest = max(self.least, other.least), min(self.greatest, other.greatest)
        return Promise(least, greatest, math.lcm(self.divisor, other.divisor))


def promises_in(ops: Iterable[Op]) -> dict[Hashable, Promise]:
    """By the input, as `size_classes` names it. Where there is a row for each caller, the first caller's."""
    promises: dict[Hashable, Promise] = {}
    for op in ops:
        if isinstance(op, AssumeIntOp):
            for value, rows in zip(op.values, op.assumptions, strict=True):
                given = {name: int(n) for row in rows[:1] for name, n in re.findall(r"(\w+) = (\d+)", row.body or "")}
                promise = Promise(given.get("umin", 0), given.get("umax", 2**64), given.get("udiv") or 1)
                key = input_of(value)
                promises[key] = promises.get(key, Promise()).joined(promise)
    return promises


def input_of(value: Value) -> Hashable:
    """The argument, size or push constant that an integer is, or that holds its low 32 bits."""
    while op := value.defining_op:
        if isinstance(op, ConstantLoadOp):
            return push_constant_key(op.ordinal)
        if isinstance(op, BufferViewDimOp):
            return op.source, op.axis
        if isinstance(op, AssumeIntOp):
            value = op.values[value.index]
        elif isinstance(op, _CASTS) or (isinstance(op, arith.OrIOp) and op.rhs.defined_by(arith.ShLIOp)):
            value = op.operands[0]
        else:
            break
    return size_key(value)
