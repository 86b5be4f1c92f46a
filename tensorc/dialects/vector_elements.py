"""What tensors and memrefs of vectors mean: the same arrays with the vectors' axes after their own.

The interpreter and the compiler both run the program that is left.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, memref, tensor, vector
from tensorc.dialects.affine_accesses import AffineLoadOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp
from tensorc.dialects.shaped import ExpandLike, ReshapeLike, SliceLike
from tensorc.dialects.sizes import DimLike, size_of
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.retyping import retype, types_on
from tensorc.ir.types import ARRAYS_OF_VECTORS, MemRefType, StridedLayout, Type, row_major_strides, static_product

_UNCONCERNED = (
    *(memref.AllocLike, memref.DeallocOp, memref.GetGlobalOp, memref.GlobalOp, memref.CopyOp, memref.CastOp),
    *(memref.AssumeAlignmentOp, memref.MemorySpaceCastOp, DimLike),
    *(tensor.EmptyOp, tensor.CastOp),
)
_UNCONCERNED_NAMES = (
    *("builtin.", "func.", "util.", "scf.", "cf.", "hal.", "bufferization.", "ub."),
    "amdgpu.fat_raw_buffer_cast",
)


def has_vector_elements(root: Op) -> bool:
    return bool(ARRAYS_OF_VECTORS) and any(not ARRAYS_OF_VECTORS.isdisjoint(types_on(op)) for op in root.walk())


def flatten_vector_elements(module: Op) -> None:
    """No vector may be scalable."""
    if not has_vector_elements(module):
        return
    found = [(op, [type for type in types_on(op) if type in ARRAYS_OF_VECTORS]) for op in module.walk()]
    for op, types in found:
        for type in types:
            if not type.is_ranked or (isinstance(type, MemRefType) and type.mapping and not type.layout):
                raise op.error(f"has the type {type}, but arrays of vectors run only with a rank and strides")
    for op in module.walk():
        retype(op, _flattened)
    for op, types in found:
        if types:
            _adapt(op, types[0].element.shape)


def _flattened(type: Type) -> Type:
    if type not in ARRAYS_OF_VECTORS:
        return type
    lanes = type.element
    shape = (*type.shape, *lanes.shape)
    if not isinstance(type, MemRefType):
        return type.with_element(lanes.element).with_shape(shape)
    offset, *strides = (static_product([number, lanes.count]) for number in (type.offset, *type.strides))
    layout = type.layout and StridedLayout((*strides, *row_major_strides(lanes.shape)), offset)
    return MemRefType(shape, lanes.element, layout, type.space)


def _adapt(op: Op, lanes: Sequence[int]) -> None:
    """Gives an op whose types are flat already the axes that they gained."""
    builder, count = Builder().before(op) if op.parent else Builder(), len(lanes)

    def extended(indices: Sequence[Value]) -> list[Value]:
        return [*indices, *arith.index_values(builder, [0] * count)]

    match op:
        case memref.LoadOp() | tensor.ExtractOp():
            map, padding = vector.minor_identity(op.source.type.rank, count), _zero(builder, op.source)
            op.replace_with(vector.TransferReadOp(op.source, extended(op.indices), map, lanes, padding))
        case memref.StoreOp() | tensor.InsertOp():
            map = vector.minor_identity(op.dest.type.rank, count)
            op.replace_with(vector.TransferWriteOp(op.operands[0], op.dest, extended(op.indices), map))
        case vector.LoadOp() | vector.StoreOp():
            op.indices = extended(op.indices)
        case vector.TransferReadOp() | vector.TransferWriteOp():
            if isinstance(op, vector.TransferReadOp):
                _pad_by_select(op)
            rank = op.base.type.rank
            op.permutation_map = AffineMap(
                rank, [*op.permutation_map.results, *(dim(i) for i in range(rank - count, rank))]
            )
            op.indices, op.in_bounds = extended(op.indices), (*op.in_bounds, *[True] * count)
        case AffineLoadOp() | AffineStoreOp():
            map = AffineMap(op.map.num_dims, [*op.map.results, *[as_expr(0)] * count], op.map.num_symbols)
            kind = AffineVectorLoadOp if op.results else AffineVectorStoreOp
            op.replace_with(kind([*op.leading_operands, op.arguments], op.result_types, map=map))
        case memref.RankOp() | tensor.RankOp():
            op.replace_with(arith.ConstantOp.of(op.operands[0].type.rank - count, op.result.type))
        case memref.ViewOp():
            if lanes and lanes[-1] & (lanes[-1] - 1):
                raise op.error(f"can't view bytes as vectors of {lanes[-1]} lanes, which MLIR pads to a power of two")
        case arith.SelectOp() if not op.condition.type.rank:
            pass
        case vector.TypeCastOp():
            op.replace_with(memref.CastOp.create(op.operands, op.result_types))
        case SliceLike():
            op.offsets, op.sizes, op.strides = (
                [*op.offsets, *[0] * count],
                [*op.sizes, *lanes],
                [*op.strides, *[1] * count],
            )
        case ReshapeLike() if op.groups:
            first = op.groups[-1][-1] + 1
            op.groups = (*op.groups, *((axis,) for axis in range(first, first + count)))
            if isinstance(op, ExpandLike):
                op.sizes = [*op.sizes, *lanes]
        case _ if not (isinstance(op, _UNCONCERNED) or op.name.startswith(_UNCONCERNED_NAMES)):
            raise op.error("can't run on a tensor or memref of vectors")


def _zero(builder: Builder, array: Value) -> Value:
    return arith.constant(builder, 0, array.type.element)


def _pad_by_select(op: vector.TransferReadOp) -> None:
    """The padding was a vector."""
    builder, padding, shape = Builder().before(op), op.padding, op.output.type.shape
    op.padding = _zero(builder, op.base)
    if op.is_in_bounds:
        return
    room = arith.index_values(builder, shape)
    for lane_axis, axis in enumerate(op.permutation_map.positions):
        if axis is not None:
            size = arith.index_value(builder, size_of(builder, op.base, axis))
            room[lane_axis] = builder.emit(arith.SubIOp(size, op.indices[axis]))
    is_inside, others = builder.emit(vector.CreateMaskOp(room, shape)), builder.emit(vector.BroadcastOp(padding, shape))
    select = builder.after(op).insert(arith.SelectOp(is_inside, others, others))
    op.output.replace_uses_with(select.result)
    select.set_operand(1, op.output)
