"""Pads the operands of a structured op, so that its loops have static or round extents, and hoists such pads."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.integers.queries import upper_bound
from tensorc.analysis.reductions import reduced_term, reduction_combiner
from tensorc.dialects import affine, arith, bufferization, scf, tensor
from tensorc.dialects.linalg import StructuredOp, TransposeOp
from tensorc.dialects.linalg.pointwise import CopyOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.affine import AffineExpr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.ir.types import is_float, is_integer
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical.linalg import with_operands

COPY_BACK = ("bufferization.materialize_in_destination", "linalg.copy", "none")


class Padded(NamedTuple):
    op: StructuredOp
    pads: list[Op]
    copies: list[Op]
    """The ops that write the results back to the original inits."""


def why_points_cannot_be_added(op: Op) -> Declined | None:
    if not isinstance(op, StructuredOp) or not op.is_on_tensors:
        return Declined("expected a structured op on tensors")
    if not op.is_pure or any(op.find(tensor.ExtractOp)):
        return Declined("the body could fail on the points that are added")
    return None


def neutral_padding(op: StructuredOp, loops: Collection[int]) -> list[float] | Declined:
    """For each operand, a padding with which more trips of these loops change no result."""
    values, reduced = [0.0] * len(op.operands), set(loops) & set(op.reduction_loops)

    def is_padded(scalar: Value) -> bool:
        at = op.input_position(scalar)
        return at is not None and reduced <= set(op.indexing_maps[at].positions)

    if reduced and (found := match_contraction(op)) and found.is_arithmetic:
        # Zero times an infinity is not zero, so a product of floats needs both factors padded.
        padded = [is_padded(each.source) for each in found.factors]
        if all(padded) or (any(padded) and not is_float(found.product.result.type)):
            return values
    chosen: dict[int, float] = {}
    for init in range(len(op.inits)) if reduced else ():
        term, combiner = reduced_term(op, init), reduction_combiner(op, init)
        identity = combiner.identity(term.type) if term and combiner and is_padded(term) else None
        if term is None or identity is None or chosen.setdefault(term.index, identity) is not identity:
            return Declined("no padding is known that leaves the reduction's result as it is")
    return [chosen.get(index, value) for index, value in enumerate(values)]


def pad(
    op: Op,
    multiples: Mapping[int, int],
    *,
    values: Sequence[float] | None = None,
    nofold: Collection[int] = (),
    copy_back: str = COPY_BACK[0],
) -> Padded | Declined:
    """Extends each loop in `multiples` to the most trips that it can have, rounded up to its multiple.

    `values` has the padding of each operand; by default it is one that changes no result. The operands in `nofold` get
    a pad even where it adds nothing.
    """
    if copy_back not in COPY_BACK:
        raise op.error(f"can't be copied back by {copy_back!r}; the choices are {', '.join(COPY_BACK)}")
    if declined := why_points_cannot_be_added(op):
        return declined
    assert isinstance(op, StructuredOp)
    if not all(0 <= loop < op.num_loops and multiple > 0 for loop, multiple in multiples.items()):
        return Declined(f"each padded loop must be one of the op's {op.num_loops}, with a positive multiple")
    if not set(nofold) <= set(range(len(op.operands))):
        return Declined(f"the operands to pad in any case are {sorted(nofold)}, but the op has {len(op.operands)}")
    for at in (at for map in op.indexing_maps for at in map.results if at.dims & multiples.keys()):
        if not at.is_linear or any(factor < 0 for _, factor in at.terms):
            return Declined(f"an operand is indexed by {at}, which doesn't grow at its end")
    static = op.static_extents
    growing = [loop for loop, multiple in multiples.items() if static[loop] < 0 or static[loop] % multiple]
    paddings = neutral_padding(op, growing) if values is None else values
    if isinstance(paddings, Declined):
        return paddings
    if len(paddings) != len(op.operands):
        return Declined(f"there are {len(paddings)} padding values for {len(op.operands)} operands")
    for number, operand in zip(paddings, op.operands, strict=True):
        if is_integer(operand.type) and number % 1:
            raise op.error(f"can't have an operand of {operand.type.element} padded with {number}")
    rewriter = Rewriter().before(op)
    old = op.extents(rewriter)
    new = [_padded_extent(rewriter, op, k, multiples[k]) if k in multiples else n for k, n in enumerate(old)]
    operands, pads = list(op.operands), list[Op]()
    for index, (value, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        sizes = sizes_of(rewriter, value)
        wanted = [_padded_size(rewriter, *each, old, new, multiples) for each in zip(map.results, sizes, strict=True)]
        if value.type.rank and (wanted != sizes or index in nofold):
            high = [affine.subtract(rewriter, *pair) for pair in zip(wanted, sizes, strict=True)]
            padding = arith.constant(rewriter, paddings[index], value.type.element)
            type = value.type.with_shape(static_size(size) for size in wanted)
            padded = rewriter.insert(tensor.PadOp(value, [0] * len(high), high, padding, type))
            padded.nofold, operands[index] = index in nofold, padded.output
            pads.append(padded)
    new_op, results, copies = rewriter.insert(with_operands(op, operands)), [], list[Op]()
    for result, init in zip(new_op.results, op.inits, strict=True):
        value = rewriter.emit(tensor.ExtractSliceOp(result, Slice.whole(sizes_of(rewriter, init))))
        value = tensor.cast(rewriter, value, init.type)
        if copy_back != "none":
            is_copy = copy_back == "linalg.copy"
            copies.append(
                CopyOp.of([value], init) if is_copy else bufferization.MaterializeOp([value, init], [init.type])
            )
            value = rewriter.insert(copies[-1]).result
        results.append(value)
    rewriter.replace(op, results)
    return Padded(new_op, pads, copies)


def stated_bound(size: Size) -> int | None:
    """The tile size in a `min`, even where less is known to be enough: that is the shape that was asked for."""
    least = size.defined_by(affine.MinOp) if isinstance(size, Value) else None
    limits = [result.constant for result in least.map.results if result.is_constant] if least else []
    bound = min(limits) if limits else upper_bound(size)
    return bound if bound is not None and bound < 1 << 31 else None


def _padded_extent(builder: Builder, op: StructuredOp, loop: int, multiple: int) -> Size:
    sizes = [size_of(builder, *axis) for axis in op.loop_axes(loop)]
    bounds = [bound for size in sizes if (bound := stated_bound(size)) is not None]
    return affine.apply(builder, dim(0).ceildiv(multiple) * multiple, [min(bounds) if bounds else sizes[0]])


def _padded_size(
    builder: Builder,
    index: AffineExpr,
    size: Size,
    old: Sequence[Size],
    new: Sequence[Size],
    multiples: Mapping[int, int],
) -> Size:
    if all(old[loop] == new[loop] for loop in index.dims):
        return size
    if index.dim is not None:
        return new[index.dim]
    last = affine.apply(builder, index, [affine.subtract(builder, extent, 1) for extent in new])
    needed, bound = affine.add(builder, last, 1), stated_bound(size)
    least = affine.maximum(builder, needed, size if bound is None else bound)
    multiple = math.lcm(*(multiples.get(loop, 1) for loop in index.dims))
    return affine.apply(builder, dim(0).ceildiv(multiple) * multiple, [least])


def hoist_pad(op: Op, depth: int, *, transpose: Sequence[int] = ()) -> tensor.PadOp | Declined:
    """Makes the padded tiles of all trips of the `depth` loops around a pad ahead of them, and gives the new pad.

    They lie one after another in a new tensor, so this packs an operand. `transpose` permutes each tile there.
    """
    if not isinstance(op, tensor.PadOp) or not op.output.type.is_static:
        return Declined("expected a 'tensor.pad' of a static shape")
    loops = [loop for loop in islice(op.ancestors(), max(depth, 0)) if isinstance(loop, scf.ForOp)][::-1]
    if not loops or len(loops) < depth:
        return Declined(f"the pad is not directly inside {depth} 'scf.for' loops")
    if transpose and sorted(transpose) != list(range(op.output.type.rank)):
        return Declined(f"the transpose {list(transpose)} doesn't permute the axes of {op.output.type}")
    needed, arguments = _computation_of(op, loops[0])
    packing = [loop for loop in loops if loop.induction in arguments]
    if len(packing) < len(arguments) or not all(each.is_pure and (each is op or not each.regions) for each in needed):
        return Declined("the pad depends on more than the loops' positions")
    if any(_has_moving_bounds(loop, loops[0]) for loop in loops):
        return Declined("the bounds of a loop change from one trip of another to the next")
    builder, copies = Builder().before(loops[0]), dict[Value, Value]()
    bounds = [[_outside(builder, value, loops[0]) for value in loop.operands[:3]] for loop in packing]
    trips = [affine.maximum(builder, affine.apply(builder, _POSITION, [b[0], b[1], b[2]]), 0) for b in bounds]
    shape = [op.output.type.shape[axis] for axis in transpose] or op.output.type.shape

    def place(builder: Builder, inductions: Sequence[Value]) -> Slice:
        at = [affine.apply(builder, _POSITION, [b[0], i, b[2]]) for b, i in zip(bounds, inductions, strict=True)]
        return Slice.of([*at, *[0] * len(shape)], [*[1] * len(at), *shape])

    def fill(level: int, packed: Value) -> Value:
        if level < len(packing):
            loop = builder.insert(scf.ForOp(bounds[level][0], bounds[level][1], bounds[level][2], [packed]))
            copies[packing[level].induction] = loop.induction
            with builder.inside(loop.body):
                builder.insert(scf.YieldOp([fill(level + 1, loop.iter_args[0])]))
            return loop.result
        for each in needed:
            builder.insert(each.clone(copies))
        tile = _transposed(builder, copies[op.output], transpose)
        return builder.emit(tensor.InsertSliceOp(tile, packed, place(builder, [copies[k.induction] for k in packing])))

    packed = fill(0, builder.insert(tensor.EmptyOp([*trips, *shape], op.output.type.element)).output)
    rewriter = Rewriter().before(op)
    tile = rewriter.emit(tensor.ExtractSliceOp(packed, place(rewriter, [k.induction for k in packing]), shape))
    hoisted = copies[op.output].defining_op
    rewriter.replace(op, _transposed(rewriter, tile, sorted(range(len(transpose)), key=transpose.__getitem__)))
    rewriter.erase_if_dead(*needed)
    assert isinstance(hoisted, tensor.PadOp)
    return hoisted


_POSITION = (dim(1) - dim(0)).ceildiv(dim(2))
"""The number of steps d2 from d0 to d1."""


def _computation_of(op: Op, outer: Op) -> tuple[list[Op], set[Value]]:
    """The ops inside `outer` that lead to `op`, in order, and the block arguments there that they use."""
    ops, arguments, pending = {op}, set[Value](), [op]
    while pending:
        for value in pending.pop().used_values():
            if not value.is_defined_inside(outer):
                continue
            if value.defining_op is None:
                arguments.add(value)
            elif value.defining_op not in ops:
                ops.add(value.defining_op)
                pending.append(value.defining_op)
    return [each for each in outer.walk() if each in ops], arguments


def _has_moving_bounds(loop: scf.ForOp, outer: Op) -> bool:
    return any(value.is_defined_inside(outer) and arith.constant_int(value) is None for value in loop.operands[:3])


def _outside(builder: Builder, value: Value, outer: Op) -> Value:
    return arith.index_value(builder, arith.as_size(value)) if value.is_defined_inside(outer) else value


def _transposed(builder: Builder, value: Value, order: Sequence[int]) -> Value:
    if not order:
        return value
    empty = builder.insert(tensor.EmptyOp([value.type.shape[axis] for axis in order], value.type.element)).output
    return builder.insert(TransposeOp(value, empty, order)).result
