from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.vector import ContractOp
from tensorc.ir.diagnostics import error_at
from tensorc.ir.operation import Op
from tensorc.ir.types import DYNAMIC, Type, VectorType
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.size_guards import is_in_tile_loop, recorded_limit, with_cause

_UNKNOWN_TARGET_VECTOR_BYTES = 8


@dataclass(frozen=True)
class VerifyVectorSizeLegality(
    Pass, name="verify-vector-size-legality", anchor=FunctionLike, aliases=["iree-llvmcpu-verify-vector-size-legality"]
):
    """Fails where a vector is far larger than the target's registers, and names the op that is the cause."""

    max_native_vectors: int = option(512, help="A vector must be smaller than this many of the target's.")
    check_tiles: bool = option(False, help="Also count each tensor op in a loop as the vector that it would become.")

    def run(self, function: FunctionLike) -> None:
        limit = self.max_native_vectors * recorded_limit(function, "native_vector_size", _UNKNOWN_TARGET_VECTOR_BYTES)
        large = {op: type for op in function.walk() if (type := self._largest_vector(op)) and _bytes(type) >= limit}
        if not large:
            return
        worst = max(large, key=lambda op: _bytes(large[op]))
        needed = f"'{worst.name}' needs {_bytes(large[worst])} bytes, against a limit of {limit}"
        error = error_at(function.location, f"large vector sizes in @{function.sym_name}: {needed}")
        for op, type in large.items():
            error.note(
                op.location, f"'{op.name}' works on {type}, which is {_bytes(type)} bytes against a limit of {limit}"
            )
        raise with_cause(error, (value for op in large for value in op.results or op.operands[:1]))

    def _largest_vector(self, op: Op) -> Type | None:
        types = [value.type for value in (*op.operands, *op.results) if isinstance(value.type, VectorType)]
        if isinstance(op, ContractOp):
            # It unrolls to one product for each point of its loops.
            types.append(VectorType(op.loop_sizes, op.output.type.element))
        if self.check_tiles and isinstance(op, StructuredOp) and op.is_on_tensors and is_in_tile_loop(op):
            shape = [1 if extent == DYNAMIC else extent for extent in op.static_extents]
            types = [VectorType(shape, value.type.element) for value in op.operands]
        return max(types, key=_bytes) if types else None


def _bytes(type: Type) -> int:
    return math.prod(type.shape) * type.width // 8
