"""The steps that prepare code for the threads of a GPU."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.convention.launches import stated_workgroup_size
from tensorc.dialects import memref, scf, tensor
from tensorc.dialects.arith import index_values
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.linalg.pointwise import CopyOp
from tensorc.dialects.sizes import sizes_of
from tensorc.dialects.transform.base import TransformOp
from tensorc.ir.operation import Op
from tensorc.ir.types import DYNAMIC, TensorType
from tensorc.passes.script.transform_interpreter.machine import Machine, transforms_each
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.scratch import hoist_to_entry
from tensorc.transforms.distribution.distribute import distribute_vectors
from tensorc.transforms.gpu.async_groups import create_async_groups
from tensorc.transforms.gpu.barriers import eliminate_barriers
from tensorc.transforms.gpu.shared_copies import distribute_copy, is_copy_to_shared
from tensorc.transforms.loops.foralls import flatten_mapping

Given = Sequence[Op | Sequence[Op]] | Declined
_NOT_A_FUNCTION = Declined("transform applied to the wrong op kind, which must be a function")


@transforms_each("iree.test_gpu_vector_distribution", outcome="distributed to threads")
def _distribute_vectors(machine: Machine, step: TransformOp, op: Op) -> Given:
    return (distribute_vectors(op) or []) if isinstance(op, FunctionLike) else _NOT_A_FUNCTION


@transforms_each("iree.gpu_distribute_shared_memory_copy", outcome="given copies that its threads share")
def _distribute_copies(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, FunctionLike) or not (workgroup := stated_workgroup_size(op)):
        return Declined("the op is not a function with a workgroup size")
    for copy in list(filter(is_copy_to_shared, op.find(StructuredOp))):
        if declined := distribute_copy(copy, workgroup):
            report_decline(copy, step.name, declined.reason, outcome="distributed")
    return []


@transforms_each("iree.create_async_groups", outcome="given asynchronous copies")
def _create_async_groups(machine: Machine, step: TransformOp, op: Op) -> Given:
    create_async_groups(op, bypasses_l1="use_mma_sync" in step.attributes)
    return []


@transforms_each("iree.eliminate_gpu_barriers", outcome="freed of needless barriers")
def _eliminate_barriers(machine: Machine, step: TransformOp, op: Op) -> Given:
    eliminate_barriers(op)
    return [op]


@transforms_each("iree.flatten_forall_mapping", outcome="flattened")
def _flatten_mapping(machine: Machine, step: TransformOp, op: Op) -> Given:
    flat = flatten_mapping(op) if isinstance(op, scf.ForallOp) else Declined("the op is not an 'scf.forall'")
    return flat if isinstance(flat, Declined) else [flat]


@transforms_each("iree.hoist_static_alloc", outcome="given its allocations at its start")
def _hoist_allocations(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not isinstance(op, FunctionLike):
        return _NOT_A_FUNCTION
    for alloc in list(op.find(memref.AllocOp)):
        if declined := hoist_to_entry(alloc, op):
            report_decline(alloc, step.name, declined.reason, outcome="hoisted")
    return []


@transforms_each("iree.copy_tensor_operand", outcome="given a copy of its operand")
def _copy_operand(machine: Machine, step: TransformOp, op: Op) -> Given:
    at = step["operand_index"]
    if not 0 <= at < len(op.operands) or not isinstance(type := op.operands[at].type, TensorType):
        return Declined(f"the op has no tensor as operand {at}")
    b, source = Rewriter().before(op.parent_op if isinstance(op.parent_op, scf.InParallelOp) else op), op.operands[at]
    sizes = [size for size, known in zip(sizes_of(b, source), type.shape, strict=True) if known == DYNAMIC]
    empty = b.emit(tensor.EmptyOp.create([index_values(b, sizes)], [type]))
    copy = b.insert(CopyOp.of([source], empty))
    op.set_operand(at, copy.result)
    return [copy]
