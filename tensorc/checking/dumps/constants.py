"""Makes up data for the constants that a dump elides, the same in every dump."""

from __future__ import annotations

import zlib
from collections import Counter
from typing import NamedTuple

import numpy as np

from tensorc.checking.elements import Flavor, RandomElements
from tensorc.convention.dtypes import to_memory
from tensorc.dialects.globals import GlobalLoadLike
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import DenseElements
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import is_scalar

_INTEGER_BOUND = 2
"""The integers may be indices."""
_MOST_ELEMENTS = 1 << 26


class MadeUp(NamedTuple):
    constants: Counter[str]
    """By name and type."""
    are_foldable: bool
    """Whether an op reads only constants and one of these, so that a pass may put other data under the same type."""

    def is_same_in(self, later: MadeUp) -> bool:
        """Whether each constant stands for the same data in a later form."""
        return self.constants == later.constants and not self.are_foldable


def make_up_constants(module: Op) -> MadeUp:
    constants, holders = Counter[str](), []
    for op in module.walk():
        for key, value in op.properties.items():
            if isinstance(value, DenseElements) and value.data is None:
                constants[f"{value.resource} {value.type.shape} {value.type.element}"] += 1
                op.properties[key] = _filled(value)
                holders.append(op)
    if holders:
        holders += [op for op in module.find(GlobalLoadLike) if op.variable in holders]
    users = [user for op in holders for result in op.results for user in result.users]
    return MadeUp(constants, any(map(_reads_only_constants, users)))


def _filled(constant: DenseElements) -> DenseElements:
    type = constant.type
    if type.count > _MOST_ELEMENTS:
        raise Error(f"it has an elided constant of more than {_MOST_ELEMENTS:,} elements")
    # A reshape or a change of the storage type leaves the data as it is.
    random = RandomElements(zlib.crc32(f"{constant.resource} {type.count}".encode(errors="replace")), Flavor.EXACT)
    return DenseElements(type, np.asarray(to_memory(random.array([type.count], type, _INTEGER_BOUND), type)).tobytes())


def _reads_only_constants(op: Op) -> bool:
    return bool(op.results) and all(map(_is_constant, op.inputs if isinstance(op, StructuredOp) else op.operands))


def _is_constant(value: Value) -> bool:
    op = value.defining_op
    return op is not None and (not op.operands or isinstance(op, GlobalLoadLike) or is_scalar(value.type))
