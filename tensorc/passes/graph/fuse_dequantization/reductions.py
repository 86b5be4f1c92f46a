"""Rewrites the contractions and pools of dequantized tensors as those of their elements, scaled afterwards."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from tensorc.analysis.reductions import combining_op, reduced_term
from tensorc.analysis.structured import extent_bound, filled_with
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.linalg import GenericOp, YieldOp
from tensorc.dialects.linalg.scalars import compute, convert
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, F32, F64, I32, Type, is_float, to_signed
from tensorc.passes.graph.fuse_dequantization.branches import take_in_epilogue
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.convolutions import windows_of
from tensorc.transforms.fusion.operands import add_input, give_every_extent
from tensorc.transforms.narrow.factors import summed_product
from tensorc.transforms.narrow.results import Epilogue, added, filled, resized
from tensorc.transforms.quantization.tracing import Access, Quantized, trace

_ROUNDING = "that would change the rounding, which quantized-math=integer allows"
_LARGEST_I32 = 2**31 - 1


@pattern
def contract_elements(op: GenericOp, rewriter: Rewriter, *, may_round: bool) -> Declined | None:
    """sum(s (a - p) * t (b - q)) -> s t sum((a - p) * (b - q))"""
    product = summed_product(op)
    if isinstance(product, Declined):
        return product
    factors = [found for value in product.operands if (found := trace(op, value))]
    if len(factors) < 2 or not all(factor.elements.map.results for factor in factors):
        return Declined("a factor doesn't come from a tensor of 8-bit integers")
    if all(factor.elements.source in op.inputs for factor in factors):
        return Declined("the op reads the 8-bit elements already")
    if is_float(op.result.type) and not may_round:
        return Declined(_ROUNDING)
    return _sum_elements(op, factors, rewriter)


@pattern
def pool_elements(op: GenericOp, rewriter: Rewriter, *, may_round: bool) -> Declined | None:
    """sum(s (a - p)) -> s sum(a - p), and max(s (a - p)) -> s (max(a) - p)"""
    if len(op.results) != 1 or not op.is_pure or not is_float(op.result.type) or not windows_of(op):
        return Declined("the op doesn't reduce floats over windows")
    result, combine, term = op.init_maps[0], combining_op(op, 0), reduced_term(op, 0)
    found = term and trace(op, term)
    if not found or result.dims != set(op.parallel_loops):
        return Declined("the terms don't come from a tensor of 8-bit integers")
    if not may_round:
        return Declined(_ROUNDING)
    if isinstance(combine, arith.AddFOp):
        return _sum_elements(op, [found], rewriter)
    if not isinstance(combine, (arith.MaximumFOp, arith.MaxNumFOp)):
        return Declined("the pool takes neither sums nor maxima")
    if not all(0 < (arith.constant_float(scale.source) or 0) < math.inf for scale in found.scales):
        return Declined("the scale is not known to be positive")
    return _maximum_of_elements(op, found, rewriter)


def _why_not_reducible(op: GenericOp, terms: Sequence[Quantized]) -> Declined | None:
    if any(each.map.dims.intersection(op.reduction_loops) for term in terms for each in term.parameters):
        return Declined("a scale or zero point changes along the reduction")
    if any(term.zero_point and term.offset for term in terms):
        return Declined("a zero point is partly constant")
    maps = [*op.init_maps, *(each.map for each in _shape_inputs(op)), *(term.elements.map for term in terms)]
    return None if give_every_extent(maps, op.num_loops) else Declined("a loop would lose its extent")


def _sum_elements(op: GenericOp, factors: Sequence[Quantized], rewriter: Rewriter) -> Declined | None:
    if declined := _why_not_reducible(op, factors):
        return declined
    if any(factor.padding and factor.padding.is_clamped for factor in factors):
        return Declined("the padding is infinite")
    element, most_terms = op.result.type.element, _LARGEST_I32 // math.prod(map(_largest_magnitude, factors))
    extents = [op.static_extents[loop] for loop in op.reduction_loops]
    if is_float(element) and math.prod(n for n in extents if n != DYNAMIC) > most_terms:
        return Declined("the sums could overflow 32 bits")
    # Integers of up to 32 bits wrap as they are written.
    if _most_trips(op) <= most_terms or (not is_float(element) and element.width <= I32.width):
        _replace(op, _result_of_sums(op, factors, I32, rewriter), rewriter)
    elif is_float(element):
        _choose_by_length(op, factors, most_terms, rewriter)
    else:
        _replace(op, _result_of_sums(op, factors, element, rewriter), rewriter)
    return None


def _most_trips(op: GenericOp) -> float:
    """Of all the reduction loops together."""
    bounds = [extent_bound(op, loop) for loop in op.reduction_loops]
    return math.prod(math.inf if bound is None else bound for bound in bounds) if 0 not in bounds else 0


def _result_of_sums(op: GenericOp, factors: Sequence[Quantized], type: Type, rewriter: Rewriter) -> Value:
    """The op's result, from sums of the elements' products in `type`."""

    def step(b: Builder, read: Callable[[Access], Value], elements: Sequence[Value], total: Value) -> Value:
        integer, pairs = I32 if is_float(type) else type, zip(elements, factors, strict=True)
        first, *others = (convert(b, _difference(b, read, x, factor, integer), type) for x, factor in pairs)
        return added(b, total, compute(b, "mul", first, others[0]) if others else first)

    element = op.result.type.element
    if type is element and not is_float(element):
        return _reduce(op, factors, op.inits[0], step, rewriter)
    sums = _reduce(op, factors, filled(rewriter, sizes_of(rewriter, op.inits[0]), 0, type), step, rewriter)
    epilogue = Epilogue(rewriter, op)
    total = epilogue.read(sums)
    return epilogue.finish_with_init(_scaled(epilogue, total, factors) if is_float(element) else total)


def _choose_by_length(op: GenericOp, factors: Sequence[Quantized], most_terms: int, rewriter: Rewriter) -> None:
    """Sums in i32 where the length at run time allows that, and otherwise in f64, which can't overflow."""
    extents = op.extents(rewriter)
    terms = affine.multiply(rewriter, *(extents[loop] for loop in op.reduction_loops))
    is_short = rewriter.emit(arith.CmpIOp("sle", *arith.index_values(rewriter, (terms, most_terms))))
    choice = rewriter.insert(scf.IfOp(is_short, op.result_types))
    for block, type in ((choice.then_block, I32), (choice.else_block, F64)):
        with rewriter.inside(block):
            rewriter.insert(scf.YieldOp([_result_of_sums(op, factors, type, rewriter)]))
    _replace(op, choice.result, rewriter)
    take_in_epilogue(choice, rewriter)


def _maximum_of_elements(op: GenericOp, term: Quantized, rewriter: Rewriter) -> Declined | None:
    if declined := _why_not_reducible(op, [term]):
        return declined

    def step(b: Builder, read: Callable[[Access], Value], elements: Sequence[Value], total: Value) -> Value:
        return b.emit((arith.MaxSIOp if term.is_signed else arith.MaxUIOp)(total, elements[0]))

    start = filled(rewriter, sizes_of(rewriter, op.inits[0]), term.range.start, term.elements.source.type.element)
    maxima = _reduce(op, [term], start, step, rewriter)
    epilogue = Epilogue(rewriter, op)
    b = epilogue.builder
    difference = _difference(b, lambda access: epilogue.read(*access), epilogue.read(maxima), term, I32)
    maximum = resized(b, _scaled(epilogue, difference, [term]), op.result.type.element)
    if filled_with(op.inits[0]) != -math.inf:
        combine = combining_op(op, 0)
        assert isinstance(combine, (arith.MaximumFOp, arith.MaxNumFOp))
        maximum = b.emit(type(combine)(epilogue.read(op.inits[0]), maximum))
    _replace(op, epilogue.finish(maximum), rewriter)
    return None


def _largest_magnitude(term: Quantized) -> int:
    points = term.zero_point.range if term.zero_point else range(term.offset, term.offset + 1)
    return max(term.range[-1] - points[0], points[-1] - term.range[0])


def _shape_inputs(op: GenericOp) -> list[Access]:
    """The inputs that only give loops their extents, as a pool's window does."""
    return [Access(x, op.maps[at]) for at, x in enumerate(op.inputs) if not op.reads(at)]


def _reduce(
    op: GenericOp,
    terms: Sequence[Quantized],
    init: Value,
    step: Callable[[Builder, Callable[[Access], Value], Sequence[Value], Value], Value],
    rewriter: Rewriter,
) -> Value:
    """An op with the loops of `op` that reads the terms' elements. `step` gives its new total."""
    accesses = [*(Access(_padded(rewriter, term), term.elements.map) for term in terms), *_shape_inputs(op)]
    sources, maps = zip(*accesses, strict=True)
    new = rewriter.insert(GenericOp(sources, [init], [*maps, *op.init_maps], op.iterators))
    new.attributes.update(op.attributes)
    inside, arguments = Builder(new.body, op.location), list(new.body.arguments)
    total = step(inside, lambda access: add_input(new, *access), arguments[: len(terms)], arguments[-1])
    inside.insert(YieldOp([total]))
    return new.result


def _padded(builder: Builder, term: Quantized) -> Value:
    source, padding = term.elements.source, term.padding
    if padding is None:
        return source
    if padding.element is not None:
        value = arith.constant(builder, to_signed(padding.element, source.type.width), source.type.element)
    else:
        assert term.zero_point is not None
        point = term.zero_point.elements.source
        value = point if point.type is source.type.element else builder.emit(tensor.ExtractOp(point, []))
    type = padding.op.output.type.with_element(source.type.element)
    return builder.insert(tensor.PadOp(source, padding.op.low, padding.op.high, value, type)).output


def _difference(b: Builder, read: Callable[[Access], Value], element: Value, term: Quantized, type: Type) -> Value:
    """An element less its zero point."""
    point = term.zero_point
    subtrahend = (
        resized(b, read(point.elements), type, point.is_signed) if point else arith.constant(b, term.offset, type)
    )
    return b.emit(arith.SubIOp(resized(b, element, type, term.is_signed), subtrahend))


def _scaled(epilogue: Epilogue, total: Value, terms: Sequence[Quantized]) -> Value:
    b, type = epilogue.builder, max(F32, epilogue.contraction.result.type.element, key=lambda type: type.width)
    # The scales are multiplied first, since many elements share their product.
    product = None
    for scale in (resized(b, epilogue.read(*each), type) for term in terms for each in term.scales):
        product = b.emit(arith.MulFOp(product, scale)) if product else scale
    number = convert(b, total, type)
    return b.emit(arith.MulFOp(number, product)) if product else number


def _replace(op: GenericOp, result: Value, rewriter: Rewriter) -> None:
    producers = [value.defining_op for value in op.operands]
    rewriter.replace(op, result)
    rewriter.erase_if_dead(*producers)
