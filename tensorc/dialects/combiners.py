"""The associative and commutative ops that a reduction may be reordered over, by their `vector.kind` names."""

from __future__ import annotations

import math
from typing import NamedTuple

from tensorc.dialects import arith
from tensorc.dialects.elementwise import BinaryOp
from tensorc.ir.operation import Op
from tensorc.ir.types import Type, float_format, is_float, is_integer


class Combiner(NamedTuple):
    kind: str
    op: type[BinaryOp]

    def identity(self, type: Type) -> int | float:
        """The value that changes nothing, for signed zeros and NaN too."""
        if not is_float(type):
            half = 1 << (type.width - 1)
            return {"mul": 1, "and": -1, "minui": -1, "minsi": half - 1, "maxsi": -half}.get(self.kind, 0)
        format = float_format(type)
        largest = format.decode(format.largest_bits)
        top = math.inf if format.round(math.inf) == math.inf else largest
        skipped = math.nan if math.isnan(format.round(math.nan)) else None
        identities = {"add": -0.0, "mul": 1.0, "minimumf": top, "maximumf": -top}
        return identities.get(self.kind, skipped or (top if self.kind.startswith("min") else -top))


_INTEGER: dict[str, type[BinaryOp]] = {
    "add": arith.AddIOp,
    "mul": arith.MulIOp,
    "minui": arith.MinUIOp,
    "minsi": arith.MinSIOp,
    "maxui": arith.MaxUIOp,
    "maxsi": arith.MaxSIOp,
    "and": arith.AndIOp,
    "or": arith.OrIOp,
    "xor": arith.XOrIOp,
}
_FLOAT: dict[str, type[BinaryOp]] = {
    "add": arith.AddFOp,
    "mul": arith.MulFOp,
    "minnumf": arith.MinNumFOp,
    "maxnumf": arith.MaxNumFOp,
    "minimumf": arith.MinimumFOp,
    "maximumf": arith.MaximumFOp,
    "minimumnumf": arith.MinimumNumFOp,
    "maximumnumf": arith.MaximumNumFOp,
}
_BY_OP: dict[type[Op], Combiner] = {op: Combiner(kind, op) for kind, op in (*_INTEGER.items(), *_FLOAT.items())}

KINDS = tuple(_INTEGER | _FLOAT)


def combiner_of(op: Op) -> Combiner | None:
    return _BY_OP.get(type(op))


def combiner_named(kind: str, type: Type) -> Combiner | None:
    op = (_FLOAT if is_float(type) else _INTEGER if is_integer(type) else {}).get(kind)
    return Combiner(kind, op) if op else None
