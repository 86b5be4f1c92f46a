"""Rewrites the ops that make a tensor from nothing as updates of a `tensor.empty`."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

from tensorc.dialects import arith, linalg, scf, tensor
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree.util import OptimizationBarrierOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.types import I1
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.ties import is_tensor


@pattern
def pad_as_insert(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(x) -> insert_slice(x, fill(empty))"""
    if op.padding_value is None:
        return Declined("the padding is not one value from outside")
    padded = rewriter.insert(linalg.FillOp(op.padding_value, tensor.empty_like(rewriter, op.output))).result
    sizes = sizes_of(rewriter, op.source)
    for axis in op.source.type.dynamic_axes:
        sizes[axis] = arith.index_value(rewriter, sizes[axis])
    rewriter.replace(op, tensor.InsertSliceOp(op.source, padded, Slice.of(op.low, sizes)))
    return None


@pattern
def elements_as_inserts(op: tensor.FromElementsOp, rewriter: Rewriter) -> Declined | None:
    """from_elements(a, b) -> insert(b, insert(a, empty))"""
    shape, result = op.output.type.shape, tensor.empty_like(rewriter, op.output)
    numbers = arith.index_values(rewriter, range(max(shape, default=0) if op.elements else 0))
    for element, indices in zip(op.elements, product(*(numbers[:size] for size in shape)), strict=True):
        result = rewriter.insert(tensor.InsertOp(element, result, indices)).output
    rewriter.replace(op, result)
    return None


@pattern
def reshape_through_one_axis(op: tensor.ReshapeOp, rewriter: Rewriter) -> Declined | None:
    """reshape(x) -> expand_shape(collapse_shape(x))"""
    source, type = op.source, op.output.type
    if source.type.rank == 0:
        source = rewriter.insert(tensor.ExpandShapeOp(source, [], [1])).output
    flat = rewriter.emit(tensor.CollapseShapeOp(source, [range(source.type.rank)]))
    flat = tensor.cast(rewriter, flat, type.with_shape([type.count]))
    if type.rank == 0:
        rewriter.replace(op, tensor.CollapseShapeOp(flat, []))
    else:
        sizes = sizes_of(rewriter, op.output)
        rewriter.replace(op, tensor.ExpandShapeOp.create([flat, sizes], [type], groups=(tuple(range(type.rank)),)))
    return None


@pattern
def select_as_branch(op: arith.SelectOp, rewriter: Rewriter) -> Declined | None:
    """select(c, a, b) -> if c { a } else { b }"""
    if not is_tensor(op.output) or op.condition.type is not I1:
        return Declined("it does not choose between whole tensors")
    branch = scf.IfOp(op.condition, op.result_types)
    branch.then_block.insert(scf.YieldOp([op.true_value]))
    branch.else_block.insert(scf.YieldOp([op.false_value]))
    rewriter.replace(op, branch)
    return None


@pattern
def remove_barrier(op: OptimizationBarrierOp, rewriter: Rewriter) -> Declined | None:
    """optimization_barrier(x) -> x"""
    rewriter.replace(op, list(op.operands))
    return None


DESTINATION_PATTERNS = [pad_as_insert, elements_as_inserts, reshape_through_one_axis, select_as_branch]


@dataclass(frozen=True)
class MakeDestinationsExplicit(Pass, name="make-destinations-explicit", anchor=FuncOp):
    """Rewrites pads, element lists, reshapes, selects and barriers as views, branches and updates of a tensor."""

    def run(self, function: FuncOp) -> None:
        apply_once(function, [remove_barrier, *DESTINATION_PATTERNS])
