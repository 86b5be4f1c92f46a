"""Spells out that sums and products of narrow floats run in f32, so that no later pass rounds a partial result."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, memref, tensor
from tensorc.dialects.accumulators import Choice, wide_values
from tensorc.dialects.linalg import FillOp, GenericOp, StructuredOp, build_elementwise, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, TensorType, is_float
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.narrow.results import resized


def widen_values(accumulator: Value, results: Sequence[Value]) -> None:
    """Changes a block in place, so that it takes and yields a running value in f32."""
    rewriter = Rewriter()
    wide = accumulator.type = accumulator.type.with_element(F32)
    for result in results:
        for op, position in _sources(result):
            if is_float((value := op.operands[position]).type) and value.type is not wide:
                extension = value.defined_by(arith.ExtFOp)
                op.set_operand(position, resized(rewriter.before(op), extension.operand if extension else value, wide))
                rewriter.erase_if_dead(extension)
        result.type = wide


def _sources(result: Value) -> list[tuple[Op, int]]:
    """The operands that a result is computed from or chosen among."""
    op = result.defining_op
    assert op is not None
    if isinstance(op, Choice):
        return [(region.block.terminator, result.index) for region in op.regions]
    return [(op, position) for position in range(len(op.operands))]


def converted(builder: Builder, source: Value, init: Value) -> GenericOp:
    """Sets each float of a tensor or a buffer to that of another."""
    return build_elementwise(builder, [source], init, lambda x, old: [resized(builder, x, old.type)])


@pattern(outcome="accumulated in f32")
def accumulate_in_f32(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    """sum(x, init) -> truncf(sum(extf(x), extf(init))), and the same for a product"""
    widened = [init for init, map in enumerate(op.init_maps) if not map.is_permutation and _wide_values_of(op, init)]
    if not widened:
        return Declined("no init is a sum or a product of narrow floats", is_routine=True)
    inits = [_in_f32(rewriter, init) if index in widened else init for index, init in enumerate(op.inits)]
    wide = rewriter.insert(GenericOp(op.inputs, inits, op.indexing_maps, op.iterator_types, op.regions[0].take()))
    wide.attributes.update(op.attributes)
    for index in widened:
        widen_values(wide.body.arguments[wide.num_inputs + index], _wide_values_of(wide, index))
    results = list(wide.results)
    for index in widened:
        if results:
            results[index] = converted(rewriter, results[index], _unfilled(op.inits[index])).result
        else:
            _store_rounded(rewriter, wide, index, op.inits[index])
    producers = [init.defined_by(FillOp) for init in op.inits]
    rewriter.replace(op, results)
    rewriter.erase_if_dead(*producers)
    return None


def _wide_values_of(op: StructuredOp, init: int) -> list[Value]:
    return wide_values(op.body.arguments[op.num_inputs + init], init)


def _unfilled(init: Value) -> Value:
    fill = init.defined_by(FillOp)
    return fill.init if fill else init


def _in_f32(builder: Builder, init: Value) -> Value:
    if not isinstance(init.type, TensorType):
        buffer = builder.insert(memref.AllocOp(sizes_of(builder, init), F32)).output
        converted(builder, init, buffer)
        return buffer
    empty, fill = tensor.empty_like(builder, init, F32), init.defined_by(FillOp)
    scalar = fill.value if fill else init
    if (number := arith.constant_float(scalar)) is not None:
        return builder.insert(FillOp(arith.constant(builder, number, F32), empty)).result
    return converted(builder, init, empty).result


def _store_rounded(builder: Builder, wide: GenericOp, index: int, buffer: Value) -> None:
    sums, map = wide.inits[index], wide.init_maps[index]
    if map.is_projected_permutation:
        converted(builder, sums, buffer)
    else:
        # The elements that the map never picks may be another thread's. The operands are for the loops' extents.
        def body(*arguments: Value) -> list[Value]:
            return [resized(builder, arguments[wide.num_inputs + index], buffer.type.element)]

        build_generic(builder, wide.operands, [buffer], [*wide.maps, map], wide.iterators, body)
    builder.insert(memref.DeallocOp(sums))
