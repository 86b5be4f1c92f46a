"""Has a structured op work on tiled layouts of its operands, through `linalg.pack` and `linalg.unpack`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import GenericOp, PackOp, StructuredOp, UnpackOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.padding import neutral_padding, why_points_cannot_be_added
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops


class Packed(NamedTuple):
    op: GenericOp
    packs: list[Op]
    unpacks: list[Op]


def _build_pack(
    builder: Builder,
    source: Value,
    axes: Sequence[int],
    tiles: Sequence[Size],
    order: Sequence[int],
    padding: Value | None,
) -> PackOp:
    outer = sizes_of(builder, source)
    for axis, tile in zip(axes, tiles, strict=True):
        outer[axis] = affine.ceil_divide(builder, outer[axis], tile)
    sizes = [*([outer[axis] for axis in order] or outer), *tiles]
    empty = builder.insert(tensor.EmptyOp(sizes, source.type.element)).output
    return builder.insert(PackOp(source, empty, axes, tiles, order, padding))


def pack(op: Op, sizes: Sequence[Size]) -> Packed | Declined:
    """Splits each loop whose size isn't 0 into a loop over tiles and a new innermost one, with a layout to match."""
    if not isinstance(op, StructuredOp) or not op.is_on_tensors:
        return Declined("expected a structured op on tensors")
    if len(sizes) != op.num_loops:
        return Declined(f"requires number of packed sizes match the number of loops ({len(sizes)} vs {op.num_loops})")
    tiles = {loop: known for loop, size in enumerate(sizes) if (known := arith.as_size(size)) != 0}
    for loop, tile in tiles.items():
        if tile < 0 if isinstance(tile, int) else not tile.dominates(op):
            return Declined(f"the size for d{loop} is negative, or is not defined before the op")
        for map in op.indexing_maps:
            if [result for result in map.results if loop in result.dims] not in ([], [dim(loop)]):
                return Declined(f"d{loop} doesn't index one axis of each operand by itself")
    if tiles.keys() & op.reduction_loops[:-1] and not may_reorder_reduction(op):
        return Declined("the tiles would reorder a reduction with no known combiner")
    static = op.static_extents
    ragged = {k for k, tile in tiles.items() if not isinstance(tile, int) or static[k] < 0 or static[k] % tile}
    paddings = (why_points_cannot_be_added(op) if ragged else None) or neutral_padding(op, ragged)
    if isinstance(paddings, Declined):
        return paddings
    rewriter, inner = Rewriter().before(op), {loop: op.num_loops + at for at, loop in enumerate(tiles)}
    operands, maps, packs = list(op.operands), [], dict[int, PackOp]()
    for index, (value, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        loops = [loop for loop in tiles if loop in map.dims]
        maps.append(AffineMap(op.num_loops + len(tiles), [*map.results, *(dim(inner[loop]) for loop in loops)]))
        if loops:
            padding = arith.constant(rewriter, paddings[index], value.type.element) if ragged & map.dims else None
            axes = [map.positions.index(loop) for loop in loops]
            packs[index] = _build_pack(rewriter, value, axes, [tiles[loop] for loop in loops], (), padding)
            operands[index] = packs[index].result

    def old_index(loop: int) -> Size:
        if loop not in tiles:
            return loop_index(rewriter, loop)
        parts = [loop_index(rewriter, loop), tiles[loop], loop_index(rewriter, inner[loop])]
        return affine.apply(rewriter, dim(0) * dim(1) + dim(2), parts)

    iterators = [*op.iterator_types, *(op.iterator_types[loop] for loop in tiles)]
    packed = rebuild_with_loops(rewriter, op, operands, maps, iterators, old_index)
    results, unpacks = list(packed.results), list[Op]()
    for result in packed.results:
        if layout := packs.get(op.num_inputs + result.index):
            unpacks.append(rewriter.insert(UnpackOp(result, layout.source, layout.tiled_axes, layout.tiles)))
            results[result.index] = unpacks[-1].result
    rewriter.replace(op, results)
    return Packed(packed, [*packs.values()], unpacks)


def transpose_pack(layout: Op, op: Op, outer: Sequence[int] = (), inner: Sequence[int] = ()) -> Packed | Declined:
    """Permutes the outer axes and the tiles of one packed operand of `op`. `layout` is its pack or its unpack."""
    if not isinstance(op, StructuredOp):
        return Declined("requires a LinalgOp target")
    if isinstance(layout, UnpackOp) and layout.source.defining_op is op:
        layout = op.inits[layout.source.index].defining_op or layout
    if not isinstance(layout, PackOp) or [user for user, _ in layout.result.uses] != [op]:
        return Declined("not a pack with a single use by the LinalgOp target, nor the unpack of one")
    rank, index = layout.source.type.rank, layout.result.uses[0][1]
    outer, inner = outer or range(rank), inner or range(len(layout.tiles))
    if sorted(outer) != list(range(rank)) or sorted(inner) != list(range(len(layout.tiles))):
        return Declined("invalid outer_perm or inner_perm")
    unpacks = op.results[index - op.num_inputs].users if index >= op.num_inputs else []
    if not all(isinstance(user, UnpackOp) and user.dest is layout.source for user in unpacks):
        return Declined("the packed result has a user other than its unpack")
    axes, tiles = [layout.tiled_axes[at] for at in inner], [layout.tiles[at] for at in inner]
    order, rewriter = [layout.outer_axes[at] for at in outer], Rewriter().before(layout)
    new_pack = _build_pack(rewriter, layout.source, axes, tiles, order, layout.padding)
    operands, maps = list(op.operands), list(op.indexing_maps)
    operands[index] = new_pack.result
    maps[index] = AffineMap(op.num_loops, [maps[index].results[at] for at in (*outer, *(rank + at for at in inner))])
    count = op.num_inputs
    new = rewriter.before(op).insert(
        GenericOp(operands[:count], operands[count:], maps, op.iterator_types, op.regions[0].clone())
    )
    new.attributes.update(op.attributes)
    new_unpacks: list[Op] = [UnpackOp(new.results[index - count], layout.source, axes, tiles, order) for _ in unpacks]
    for old, unpack in zip(unpacks, new_unpacks, strict=True):
        rewriter.replace(old, unpack)
    for old_result, result in zip(op.results, new.results, strict=True):
        old_result.replace_uses_with(result)
    rewriter.erase(op)
    rewriter.erase_if_dead(layout)
    return Packed(new, [new_pack], new_unpacks)
