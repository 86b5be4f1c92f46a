from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.integers.prover import LARGEST_SIZE
from tensorc.dialects import affine, arith, dma, memref
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.memref import memref_type
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.affine import as_expr
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.ir.types import DYNAMIC, INDEX, MemRefType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import for_range
from tensorc.transforms.input.assertions import compare, require, require_equal
from tensorc.transforms.input.ordering import is_in_parallel_loop


@pattern
def allocate_without_layout(op: memref.AllocLike, rewriter: Rewriter) -> Declined | None:
    """alloc with a layout -> a view of a row that is long enough"""
    type = memref_type(op.output)
    if type.layout is None and type.mapping is None:
        return Declined("the buffer has no layout", is_routine=True)
    if reason := memref.why_layout_cannot_run(type):
        raise op.error(reason)
    kind = memref.AllocOp if isinstance(op, memref.AllocOp) else memref.AllocaOp
    if type.layout is None:
        plain = rewriter.insert(kind.create([op.dynamic_sizes, []], [type.with_shape(type.shape)])).output
        rewriter.replace(op, memref.CastOp(plain, type))
        return None
    algebra, (address,) = affine.IndexAlgebra(), memref.address_map(type).results
    symbols = list(map(algebra.of, op.symbols))
    origin, *steps = (
        address.substitute([as_expr(int(axis == moved)) for axis in range(type.rank)], symbols)
        for moved in range(-1, type.rank)
    )
    offset, strides = algebra.build(rewriter, origin), [algebra.build(rewriter, step - origin) for step in steps]
    reaches = (
        affine.multiply(rewriter, affine.subtract(rewriter, size, 1), stride)
        for size, stride in zip(op.sizes, strides, strict=True)
    )
    length = affine.add(rewriter, offset, 1, *(affine.maximum(rewriter, reach, 0) for reach in reaches))
    length = affine.maximum(rewriter, length, 0)
    row_type, sizes = (
        type.with_shape([length if isinstance(length, int) else DYNAMIC]),
        [length] * isinstance(length, Value),
    )
    row = rewriter.insert(kind.create([sizes, []], [row_type])).output
    rewriter.replace(op, memref.ReinterpretCastOp(row, offset, op.sizes, strides, type))
    return None


@pattern
def lower_realloc(op: memref.ReallocOp, rewriter: Rewriter) -> None:
    """realloc -> alloc, copy and dealloc"""
    row = rewriter.insert(memref.AllocOp.create([op.operands[1:], []], op.result_types)).output
    kept = Slice.whole([affine.minimum(rewriter, size_of(rewriter, op.source, 0), size_of(rewriter, row, 0))])
    rewriter.insert(memref.CopyOp(*(rewriter.insert(memref.SubViewOp(each, kept)).output for each in (op.source, row))))
    rewriter.insert(memref.DeallocOp(op.source))
    rewriter.replace(op, row)


@pattern
def lower_reshape(op: memref.ReshapeOp, rewriter: Rewriter) -> Declined | None:
    """reshape -> reinterpret_cast, with the sizes that it loads"""
    type = op.output.type
    if not (isinstance(type, MemRefType) and op.source.type.is_ranked):
        return Declined("a type has no rank")
    sizes: list[Size] = []
    message = f"'{op.name}' op has a shape that doesn't fit its source and its result"
    for axis, stated in enumerate(type.shape):
        loaded = rewriter.insert(memref.LoadOp(op.shape, [arith.index_value(rewriter, axis)])).output
        size = convert(rewriter, loaded, INDEX)
        require(
            rewriter,
            compare(rewriter, *(("ule", size, LARGEST_SIZE) if stated == DYNAMIC else ("eq", size, stated))),
            message,
        )
        sizes.append(size if stated == DYNAMIC else stated)
    strides = [affine.multiply(rewriter, *sizes[axis + 1 :]) for axis in range(type.rank)]
    counts = (affine.multiply(rewriter, *each) for each in (sizes, sizes_of(rewriter, op.source)))
    require_equal(rewriter, next(counts), next(counts), message)
    rewriter.replace(op, memref.ReinterpretCastOp(op.source, 0, sizes, strides, type))
    return None


@pattern
def lower_atomic(op: memref.AtomicRMWOp | memref.GenericAtomicRMWOp, rewriter: Rewriter) -> Declined | None:
    """atomic update -> load and store, where only one thread runs"""
    if is_in_parallel_loop(op):
        return Declined("the op is inside a parallel loop")
    old = rewriter.insert(memref.LoadOp(op.dest, op.indices)).output
    if isinstance(op, memref.GenericAtomicRMWOp):
        (new,) = rewriter.splice(op.body, [old])
    else:
        kind = memref.ATOMIC_COMBINERS[op.kind]
        new = rewriter.emit(kind.create([old, op.value], [old.type])) if kind else op.value
    rewriter.insert(memref.StoreOp(new, op.dest, op.indices))
    rewriter.replace(op, old)
    return None


@pattern
def lower_dma_start(op: dma.DmaStartOp, rewriter: Rewriter) -> None:
    """dma_start -> a loop of loads and stores, on the memrefs as rows"""
    op.check_runnable()
    b, (count, *runs), strided = rewriter, op.numbers, op.strided_place
    if runs:
        require(b, compare(b, "sgt", runs[1], 0), f"'{op.name}' op needs a positive number of elements in a run")
    rows = {name: _as_row(b, op.places[name]) for name in ("source", "dest")}

    def element(name: str, number: Value) -> tuple[Value, list[Value]]:
        row, start = rows[name]
        if name == strided:
            run, within = (b.emit(kind(number, runs[1])) for kind in (arith.DivUIOp, arith.RemUIOp))
            number = b.emit(arith.AddIOp(b.emit(arith.MulIOp(run, runs[0])), within))
        return row, [b.emit(arith.AddIOp(start, number))]

    def copy(number: Value, _: list[Value]) -> list[Value]:
        value = b.emit(memref.LoadOp(*element("source", number)))
        return b.insert(memref.StoreOp(value, *element("dest", number))).results

    for_range(b, 0, count, [], copy)
    rewriter.erase(op)


def _as_row(builder: Builder, place: dma.Place) -> tuple[Value, Value]:
    """All the elements of a place's buffer, and its position among them."""
    sizes = sizes_of(builder, place.buffer)
    start: Size = 0
    for index, size in zip(place.arguments, sizes, strict=True):
        start = affine.add(builder, affine.multiply(builder, start, size), index)
    length = affine.multiply(builder, 1, *sizes)
    type = memref_type(place.buffer).with_shape([static_size(length)])
    row = builder.emit(memref.ReinterpretCastOp(place.buffer, 0, [length], [1], type))
    return row, arith.index_value(builder, start)


@pattern
def drop_dma_wait(op: dma.DmaWaitOp, rewriter: Rewriter) -> None:
    rewriter.erase(op)


@pattern
def inline_alloca_scope(op: memref.AllocaScopeOp, rewriter: Rewriter) -> None:
    """Each buffer is freed after its last use in any case."""
    rewriter.replace(op, rewriter.splice(op.body, []))


@pattern
def drop_distinct_objects(op: memref.DistinctObjectsOp, rewriter: Rewriter) -> None:
    rewriter.replace(op, op.sources)


@dataclass(frozen=True)
class LowerMemRefOps(Pass, name="lower-memref-ops", anchor=Op):
    """Rewrites realloc, reshape, atomic updates, DMA, scopes and allocations with layouts as simpler memref ops."""

    def run(self, op: Op) -> None:
        apply_once(
            op,
            [
                allocate_without_layout,
                lower_realloc,
                lower_reshape,
                lower_atomic,
                lower_dma_start,
                drop_dma_wait,
                inline_alloca_scope,
                drop_distinct_objects,
            ],
        )
