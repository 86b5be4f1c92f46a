"""Simplifies the operands and results of a generic, so that only true data flow is left to block or guide fusion."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tensorc.dialects.arith import ConstantOp, constant_elements
from tensorc.dialects.linalg import FillOp, GenericOp, StructuredOp, YieldOp
from tensorc.dialects.tensor import CastOp, EmptyOp, empty_like
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import ComplexType, TensorType
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.destinations import is_loop_destination


def _is_empty(value: Value) -> bool:
    """A constant size makes an empty tensor static, behind a cast that stays where the op's sizes disagree."""
    cast = value.defined_by(CastOp)
    return isinstance((cast.source if cast else value).defining_op, EmptyOp)


def give_every_extent(maps: Sequence[AffineMap], loops: int) -> bool:
    """Whether each loop indexes some axis alone, from which it gets its extent."""
    return len({loop for map in maps for loop in map.positions} - {None}) == loops


def _can_drop(op: GenericOp, positions: Collection[int]) -> bool:
    return give_every_extent([map for position, map in enumerate(op.maps) if position not in positions], op.num_loops)


def add_input(op: GenericOp, value: Value, map: AffineMap, before: Value | None = None) -> Value:
    """The body argument that reads `value` through `map`. Any new one goes before the argument `before`, or last."""
    inputs = op.inputs
    for position, known in enumerate(inputs):
        if known is value and op.maps[position] == map:
            return op.body.arguments[position]
    position = len(inputs) if before is None else before.index
    op.inputs = [*inputs[:position], value, *inputs[position:]]
    op.maps = (*op.maps[:position], map, *op.maps[position:])
    return op.body.add_argument(value.type.element, position)


def remove_input(op: GenericOp, position: int) -> None:
    """Removes an input that the body doesn't use."""
    op.body.erase_argument(op.body.arguments[position])
    op.inputs = [value for other, value in enumerate(op.inputs) if other != position]
    op.maps = op.maps[:position] + op.maps[position + 1 :]


def with_results(
    rewriter: Rewriter, op: GenericOp, inits: Sequence[Value], maps: Sequence[AffineMap], yielded: Sequence[Value]
) -> GenericOp:
    """Inserts a generic that takes over `op`'s inputs and body, whose arguments already match the new inits."""
    rewriter.replace(op.body.terminator, YieldOp(yielded))
    generic = GenericOp(op.inputs, inits, [*op.input_maps, *maps], op.iterators, op.regions[0].take())
    generic.location = op.location
    generic.attributes.update(op.attributes)
    return rewriter.before(op).insert(generic)


@pattern
def inline_uniform_inputs(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """generic(fill(x)) -> generic whose body uses x, and the same for a splat or scalar constant"""
    for value, argument in zip(op.inputs, op.body.arguments, strict=False):
        if argument.is_used and (scalar := _uniform_element(rewriter, value)) is not None:
            rewriter.replace_uses(argument, scalar)
            return None
    return Declined("no input is a fill or a splat constant")


def _uniform_element(rewriter: Rewriter, value: Value) -> Value | None:
    if fill := value.defined_by(FillOp):
        return fill.value
    if not isinstance(value.type, TensorType):
        return value if value.defined_by(ConstantOp) else None
    dense = constant_elements(value)
    if dense is None or not dense.is_splat or not value.type.count or isinstance(value.type.element, ComplexType):
        return None
    return rewriter.insert(ConstantOp.of_bits(dense.bits_at(0), value.type.element)).output


@pattern
def drop_needless_inputs(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """Drops an input that repeats another or is unused. One that gives a loop its extent becomes a tensor.empty."""
    first_reads: dict[tuple[Value, AffineMap], Value] = {}
    for position, (value, argument) in enumerate(zip(op.inputs, op.body.arguments, strict=False)):
        first = first_reads.setdefault((value, op.maps[position]), argument)
        if first is not argument:
            rewriter.replace_uses(argument, first)
        if argument.is_used:
            continue
        if _can_drop(op, [position]):
            remove_input(op, position)
            rewriter.erase_if_dead(value.defining_op)
            return None
        if value.defined_by(StructuredOp):
            rewriter.set_operand(op, position, empty_like(rewriter, value))
            return None
    return Declined("every input is read, or gives a loop its extent")


@pattern
def drop_unused_results(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """Drops the results that nothing uses, with the part of the body that only computes them."""
    if not op.is_used or all(result.is_used for result in op.results):
        return Declined("every result is used, or none is")
    kept, live = _live_results(op)
    dropped = [op.tied_operand(result) for result in op.results if result not in kept]
    if not dropped or not _can_drop(op, dropped):
        return Declined("the unused results feed the others, or give a loop its extent")
    positions, body, yielded = [op.tied_operand(result) for result in kept], op.body, op.yielded
    inits, maps = [op.operands[position] for position in positions], [op.maps[position] for position in positions]
    generic = with_results(rewriter, op, inits, maps, [yielded[result.index] for result in kept])
    for inner in reversed(body.without_terminator()):
        if inner not in live:
            rewriter.erase(inner)
    for position in reversed(dropped):
        body.erase_argument(body.arguments[position])
    for old, new in zip(kept, generic.results, strict=True):
        rewriter.replace_uses(old, new)
    rewriter.erase(op)
    return None


def _live_results(op: GenericOp) -> tuple[list[Value], set[Op]]:
    """The results and body ops that a used result or an effect depends on, also through earlier iterations."""
    body, yielded = op.body, op.yielded
    kept = {result for result in op.results if result.is_used}
    live = {inner for inner in body.without_terminator() if not inner.is_pure}
    pending = [yielded[result.index] for result in kept]
    pending += [value for inner in live for nested in inner.walk() for value in nested.operands]
    while pending:
        value = pending.pop()
        inner = value.defining_op
        if value.block is not body:
            continue
        if inner is not None and inner not in live:
            live.add(inner)
            pending += [operand for nested in inner.walk() for operand in nested.operands]
        elif inner is None and value.index >= op.num_inputs:
            result = op.results[value.index - op.num_inputs]
            pending += [] if result in kept else [yielded[result.index]]
            kept.add(result)
    return [result for result in op.results if result in kept], live


@pattern
def replace_unread_inits(op: GenericOp, rewriter: Rewriter, *, keep_loop_destinations: bool = False) -> Declined | None:
    """generic outs(x) -> generic outs(empty), where no element of x is read or shows through"""
    for result, init in zip(op.results, op.inits, strict=False):
        position = op.tied_operand(result)
        if op.reads(position) or _is_empty(init) or (keep_loop_destinations and is_loop_destination(init)):
            continue
        rewriter.set_operand(op, position, empty_like(rewriter, init))
        return None
    return Declined("every init is read, empty already, or a loop's destination")


@pattern
def read_inits_as_inputs(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """generic outs(x) -> generic ins(x) outs(x), for an elementwise op that reads x, so that x can fuse into it"""
    if op.is_elementwise:
        for init, map, argument in zip(op.inits, op.init_maps, op.body.arguments[op.num_inputs :], strict=True):
            producer = init.defining_op
            if argument.is_used and isinstance(producer, (StructuredOp, ConstantOp)) and not is_loop_destination(init):
                rewriter.replace_uses(argument, add_input(op, init, map))
                return None
    return Declined("the op is not elementwise, or reads no init that could fuse")


@pattern
def forward_copied_inputs(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """A result that is an input, element for element, is that input."""
    if op.is_elementwise:
        for result, map, value in zip(op.results, op.init_maps, op.yielded, strict=False):
            if result.is_used and value in op.body.arguments[: op.num_inputs] and op.maps[value.index] == map:
                source = op.operands[value.index]
                if source.type is result.type:
                    rewriter.replace_uses(result, source)
                    return None
    return Declined("no result is a plain copy of an input")


@pattern
def uniform_generic_to_fill(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """generic { yield x } -> fill(x), for an x from outside"""
    is_bare = len(op.results) == 1 and op.body.first is op.body.last
    if not (is_bare and op.is_elementwise and op.yielded[0].block is not op.body):
        return Declined("the op does more than yield one value from outside")
    rewriter.replace(op, FillOp(op.yielded[0], op.inits[0]))
    return None


OPERAND_PATTERNS = (inline_uniform_inputs, drop_needless_inputs, drop_unused_results, forward_copied_inputs)
