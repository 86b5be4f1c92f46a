"""Ops that the compiler takes apart first: scans, sorts, scatters, gathers and their kin."""

from __future__ import annotations

from dataclasses import replace

from tensorc.fuzzer.generator import scalars
from tensorc.fuzzer.generator.movement import with_rank
from tensorc.fuzzer.generator.structured import affine_map, as_float, operand_groups, pointwise
from tensorc.fuzzer.generator.values import Range, Scalar, Size, Tensor, is_float, listed, types
from tensorc.fuzzer.generator.writer import Writer


def _summable(writer: Writer, source: Tensor) -> Tensor:
    source = with_rank(writer, source, max(1, source.rank))
    return as_float(writer, source) if is_float(source.element) else source


def _yield_sum(writer: Writer, element: str) -> None:
    total = scalars.apply(writer, "add", *writer.block([element] * 2))
    writer.line(f"iree_linalg_ext.yield {total} : {element}")


def scan(writer: Writer, source: Tensor) -> Tensor:
    source = _summable(writer, source)
    axis, inclusive = writer.dice.between(0, source.rank - 1), writer.dice.pick(("true", "false"))
    zero = writer.constant(0, source.element)
    inits = [
        writer.empty(source.shape, source.element),
        writer.fill(source.shape[:axis] + source.shape[axis + 1 :], zero),
    ]
    result = replace(
        source, name=writer.name(), range=source.range.summed(source.shape[axis].value, zero.range, source.element)
    )
    op = f"iree_linalg_ext.scan dimension({axis}) inclusive({inclusive}) {operand_groups([source], inits)}"
    with writer.region(f"{result}, {writer.name()} = {op}", f"-> {types(inits)}"):
        _yield_sum(writer, source.element)
    return result


def sort(writer: Writer, source: Tensor) -> Tensor:
    """Sorts integers, since floats may be NaN, which no order places."""
    source = with_rank(writer, source, max(1, source.rank))
    axis = writer.dice.between(0, source.rank - 1)
    if source.range.error or source.shape[axis].value * source.count > 8 * writer.style.most_work:
        return source
    if is_float(source.element):
        source = pointwise(writer, lambda it: scalars.convert(writer, it, "i32"), source, element="i32")
    result = replace(source, name=writer.name())
    with writer.region(
        f"{result} = iree_linalg_ext.sort dimension({axis}) {operand_groups([], [source])}", f"-> {source.type}"
    ):
        left, right = writer.block([source.element] * 2)
        is_ordered = writer.op(f"arith.cmpi {writer.dice.pick(('slt', 'sgt', 'ult'))}, {left}, {right} : {left.type}")
        writer.line(f"iree_linalg_ext.yield {is_ordered} : i1")
    return result


def _positions(writer: Writer, count: Size, length: Size) -> Tensor:
    limit = scalars.convert(writer, Scalar(writer.index(length), "index"), "i32")
    return pointwise(writer, lambda it: scalars.raw(writer, "arith.remui", it, limit), writer.weights([count], "i32"))


def scatter(writer: Writer, source: Tensor) -> Tensor:
    """Adds the rows of `source` to rows of another tensor."""
    source = _summable(writer, source)
    whole = writer.input([writer.size(source.shape[0].value), *source.shape[1:]], source.element)
    positions = writer.cast(_positions(writer, source.shape[0], whole.shape[0]), source.shape[:1])
    result = replace(
        whole, name=writer.name(), range=source.range.summed(source.shape[0].value, whole.range, source.element)
    )
    groups = operand_groups([source, positions], [whole])
    op = f"iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) {groups}"
    with writer.region(f"{result} = {op}", f"-> {whole.type}"):
        _yield_sum(writer, source.element)
    return result


def gather_rows(writer: Writer, source: Tensor) -> Tensor:
    source = with_rank(writer, source, max(1, source.rank))
    positions = _positions(writer, writer.size(2 * source.shape[0].value), source.shape[0])
    init = writer.empty([*positions.shape, *source.shape[1:]], source.element)
    text = f"iree_linalg_ext.gather dimension_map = [0] {operand_groups([source, positions], [init])} ->"
    return writer.tensor(text, init.shape, source)


def arg_compare(writer: Writer, source: Tensor) -> Tensor:
    source = with_rank(writer, source, max(1, source.rank))
    if is_float(source.element):
        writer.extra_results.append(source)
        source = writer.input(source.shape, "i8")
    axis = writer.dice.between(0, source.rank - 1)
    shape = source.shape[:axis] + source.shape[axis + 1 :]
    inits = [writer.fill(shape, writer.constant(0, element)) for element in (source.element, "i32")]
    best, position = (replace(init, name=writer.name()) for init in inits)
    op = f"iree_linalg_ext.arg_compare dimension({axis}) {operand_groups([source], inits)}"
    with writer.region(f"{best}, {position} = {op}", f"-> {types(inits)}"):
        left, right = writer.block([source.element] * 2)
        wins = writer.op(f"arith.cmpi {writer.dice.pick(('sgt', 'slt', 'ugt'))}, {left}, {right} : {left.type}")
        writer.line(f"iree_linalg_ext.yield {wins} : i1")
    writer.extra_results.append(best)
    return position


def fourier_stage(writer: Writer, source: Tensor) -> Tensor:
    stage = writer.dice.between(1, 3)
    writer.extra_results.append(source)
    shape = [writer.size(8), Size(8 << writer.dice.between(0, 2))]
    parts = [writer.input(shape, "f32") for _ in range(2)]
    real, imaginary = (replace(part, name=writer.name(), range=Range(9, 0, 2e-5)) for part in parts)
    groups = operand_groups([writer.constant(stage, "index")], parts)
    writer.line(f"{real}, {imaginary} = iree_linalg_ext.fft {groups} : {types(parts)}")
    writer.extra_results.append(imaginary)
    return real


def quantize_and_back(writer: Writer, source: Tensor) -> Tensor:
    source = as_float(writer, source)
    if source.range.error:
        return source
    axes = range(source.rank)
    each, scalar = affine_map(source.rank, axes), affine_map(source.rank, [])
    maps = f"indexing_maps = [{listed([each, scalar, scalar, each])}]"
    numbers = [writer.constant(0.125, source.element), writer.constant(writer.dice.pick((0, 5, 100)), "i8")]
    init = writer.empty(source.shape, "i8")
    groups = operand_groups([source, *numbers], [init])
    stored = writer.tensor(
        f"iree_linalg_ext.quantize_affine <{maps}, quant_min = -128, quant_max = 127> {groups} ->", init.shape, init
    )
    init = replace(writer.empty(source.shape, source.element), range=Range(32, 0.125))
    groups = operand_groups([stored, *numbers], [init])
    return writer.tensor(f"iree_linalg_ext.dequantize_affine <{maps}> {groups} ->", init.shape, init)


def gather_slices(writer: Writer, source: Tensor) -> Tensor:
    """`tensor.gather`, and perhaps `tensor.scatter` of the first of its slices."""
    source = with_rank(writer, source, max(2, source.rank))
    count = writer.dice.between(1, 3)
    kind = f"tensor<{count}x1xindex>"
    rows = [[writer.dice.between(0, source.shape[0].value - 1)] for _ in range(count)]
    positions = writer.op(f"util.unfoldable_constant dense<{rows}> : {kind}")
    text = f"tensor.gather {source}[{positions}] gather_dims([0]) : ({source.type}, {kind}) ->"
    slices = writer.tensor(text, [Size(count), *source.shape[1:]], source)
    if count > 1:
        return slices
    first = writer.op(f"util.unfoldable_constant dense<0> : {kind}")
    operands = f"({slices.type}, {source.type}, {kind})"
    text = f"tensor.scatter {slices} into {source}[{first}] scatter_dims([0]) unique : {operands} ->"
    return writer.tensor(text, source.shape, source)
