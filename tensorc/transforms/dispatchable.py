"""Where in a module the ops are that become dispatches."""

from __future__ import annotations

from collections.abc import Iterator

from tensorc.dialects import scf, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Block, Op

OWN_DISPATCH = "tensorc.own_dispatch"
"""The attribute of an `scf.forall` that a pass has made the tasks of a dispatch."""


def is_dispatch_function(function: FunctionLike) -> bool:
    has_bindings = any(isinstance(type, DispatchTensorType) for type in function.function_type.inputs)
    return has_bindings or any(True for _ in function.find(SubspanOp))


def blocks_outside_tasks(owner: Op) -> Iterator[Block]:
    """The blocks whose ops become dispatches. Those in a parallel loop are tiled where they stand."""
    for block in (block for region in owner.regions for block in region.blocks):
        yield block
        for op in block:
            if op.regions and not isinstance(op, (scf.ForallOp, StructuredOp, tensor.PadOp)):
                yield from blocks_outside_tasks(op)
