"""Writes `linalg.generic` ops and their tile sizes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tensorc.dialects.iree.lowering_config import CACHE_REDUCTION, LEVELS, VECTOR_LEVELS, VECTOR_REDUCTION
from tensorc.fuzzer.generator import scalars
from tensorc.fuzzer.generator.values import Scalar, Size, Tensor, is_float, listed, types
from tensorc.fuzzer.generator.writer import Writer

Indexing = Sequence[int | str]
"""For each axis of an operand, a loop or an affine expression of `d0`, `d1` and so on."""

Body = Callable[..., Sequence[Scalar]]


def affine_map(loops: int, indexing: Indexing) -> str:
    results = listed(f"d{entry}" if isinstance(entry, int) else entry for entry in indexing)
    return f"affine_map<({listed(f'd{loop}' for loop in range(loops))}) -> ({results})>"


def lowering_config(writer: Writer, is_reduction: Sequence[bool]) -> list[str]:
    """For some ops, an attribute with any sizes at any levels. It is given as a list of none or one."""
    dice = writer.dice
    if not (is_reduction and dice.chance(writer.style.configured_share)):
        return []
    entries = []
    for level in dice.some(LEVELS, 0.5) or [dice.pick(LEVELS)]:
        choices = (0, 1, 1, 2, 3, 4, 8, 16) if level in VECTOR_LEVELS else (0, 0, 1, 2, 3, 4, 5, 8, 16, 32)
        # A size for a loop of the other sort is legal, and ignored.
        any_loop, wanted = dice.chance(0.1), level in (CACHE_REDUCTION, VECTOR_REDUCTION)
        entries.append(f"{level} = {[dice.pick(choices) if any_loop or it == wanted else 0 for it in is_reduction]}")
    return [f"lowering_config = #iree_cpu.lowering_config<{listed(entries)}>"]


def operand_groups(inputs: Sequence[Tensor | Scalar], inits: Sequence[Tensor]) -> str:
    ins = f"ins({listed(inputs)} : {types(inputs)}) " if inputs else ""
    return f"{ins}outs({listed(inits)} : {types(inits)})"


def generic(
    writer: Writer,
    loops: int,
    inputs: Sequence[tuple[Tensor | Scalar, Indexing]],
    inits: Sequence[tuple[Tensor, Indexing]],
    body: Body,
) -> list[Tensor]:
    """`body` takes a scalar for each operand. The loops that the first init lacks are reductions."""
    operands, outs = [*inputs, *inits], [init for init, _ in inits]
    is_reduction = [loop not in inits[0][1] for loop in range(loops)]
    attributes = [
        f"indexing_maps = [{listed(affine_map(loops, indexing) for _, indexing in operands)}]",
        "iterator_types = [{}]".format(listed('"reduction"' if it else '"parallel"' for it in is_reduction)),
        *lowering_config(writer, is_reduction),
    ]
    names = [writer.name() for _ in inits]
    groups = operand_groups([value for value, _ in inputs], outs)
    with writer.region(f"{listed(names)} = linalg.generic {{{listed(attributes)}}} {groups}", f"-> ({types(outs)})"):
        arguments = writer.block(value.element for value, _ in operands)
        results = body(*(replace(it, range=value.range) for it, (value, _) in zip(arguments, operands, strict=True)))
        writer.line(f"linalg.yield {listed(results)} : {types(results)}")
    return [replace(init, name=name, range=it.range) for init, name, it in zip(outs, names, results, strict=True)]


def pointwise(
    writer: Writer,
    function: Callable[..., Scalar],
    source: Tensor,
    *others: tuple[Tensor | Scalar, Indexing],
    element: str | None = None,
) -> Tensor:
    """Applies a function to each element of `source`, and to those of other operands that go with it."""
    axes = range(source.rank)
    shape = writer.measured(source).shape if writer.dice.chance(0.3) else source.shape
    init = writer.empty(shape, element or source.element)
    (result,) = generic(
        writer, source.rank, [(source, axes), *others], [(init, axes)], lambda *it: [function(*it[:-1])]
    )
    return replace(result, shape=source.shape)


def broadcast(writer: Writer, source: Tensor, axes: Sequence[int], shape: Sequence[Size]) -> Tensor:
    """`axes` are those of the result that `source` has, in order."""
    init = writer.empty(shape, source.element)
    added = [axis for axis in range(len(shape)) if axis not in axes]
    if writer.dice.chance(0.5):
        return generic(writer, len(shape), [(source, axes)], [(init, range(len(shape)))], lambda it, _: [it])[0]
    source = writer.cast(source, taken(shape, axes))
    name = writer.op(f"linalg.broadcast {operand_groups([source], [init])} dimensions = {added}")
    return replace(init, name=name, range=source.range)


def tamed(writer: Writer, source: Tensor) -> Tensor:
    return pointwise(writer, lambda it: scalars.tame(writer, it), source) if is_float(source.element) else source


def as_float(writer: Writer, source: Tensor) -> Tensor:
    """A tensor of f32 or f64 with small elements."""
    if source.element in ("f32", "f64"):
        return source if source.range.bound <= 8 else tamed(writer, source)
    return pointwise(writer, lambda it: scalars.tame(writer, scalars.convert(writer, it, "f32")), source, element="f32")


def taken(shape: Sequence[Size], axes: Iterable[int]) -> list[Size]:
    return [shape[axis] for axis in axes]
