"""Chains steps into whole programs. A step takes a tensor, writes ops on it, and gives their result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tensorc.fuzzer.generator import (
    composite,
    contractions,
    control,
    convolutions,
    elementwise,
    modules,
    movement,
    quantized,
    reductions,
    scalars,
    vectors,
)
from tensorc.fuzzer.generator.dice import Dice
from tensorc.fuzzer.generator.dispatches import DispatchWriter
from tensorc.fuzzer.generator.structured import pointwise
from tensorc.fuzzer.generator.values import Size, Tensor
from tensorc.fuzzer.generator.writer import Style, Writer

Step = Callable[[Writer, Tensor], Tensor]

_LARGEST_ERROR = 2e-3
"""A value that may be this far off ends the program, so that the comparison stays sharp."""

_ELEMENTS = ("f32",) * 10 + ("bf16", "bf16", "f16", "f64", "i8", "i16", "i32", "i32", "i64")
_ELEMENTWISE: tuple[Step, ...] = (
    *(elementwise.mix,) * 4,
    *(elementwise.activate, elementwise.add_bias, elementwise.add_residual, elementwise.convert) * 2,
    *(elementwise.through_tiny_type, elementwise.complex_product, elementwise.complex_function),
    *(elementwise.add_generated, elementwise.reinterpret),
)
_MOVEMENT: tuple[Step, ...] = (
    *(movement.reshape, movement.transpose) * 3,
    movement.embed,
    *(movement.pad, movement.extract_slice, movement.gather, movement.concatenate) * 2,
    *(
        movement.insert_slice,
        movement.repeat,
        movement.remap,
        movement.pack,
        movement.change_type,
        movement.set_element,
    ),
)
_PRODUCTS: tuple[Step, ...] = (*(contractions.product,) * 6, contractions.gated_product)
_CONVOLUTIONS: tuple[Step, ...] = (
    *(convolutions.convolution,) * 6,
    *(convolutions.residual_block, convolutions.pool) * 2,
    *(convolutions.squeeze_and_excite, convolutions.change_layout),
)
_REDUCTIONS: tuple[Step, ...] = (
    *(reductions.reduction,) * 4,
    reductions.unusual_reduction,
    reductions.narrow_sum,
    reductions.arg_max,
)
_NORMS: tuple[Step, ...] = (reductions.softmax, reductions.layer_norm)
_LOOPS: tuple[Step, ...] = (
    *(control.recurrence, control.tiled_loop) * 2,
    control.while_loop,
    control.parallel_reduction,
    control.branch,
    control.choice,
)
_COMPOSITE: tuple[Step, ...] = (
    *(composite.scan, composite.sort, composite.scatter, composite.gather_rows, composite.gather_slices),
    *(composite.arg_compare, composite.fourier_stage, composite.quantize_and_back),
)
_MODULE: tuple[Step, ...] = (
    modules.call,
    modules.call_with_branches,
    modules.through_global,
    modules.through_growing_global,
    modules.through_flow_ops,
)
_GLUE = (*_ELEMENTWISE, *_MOVEMENT)
_ANYTHING = (*_GLUE, *_PRODUCTS * 2, *_CONVOLUTIONS, *_REDUCTIONS, *_NORMS * 2, *_LOOPS, quantized.quantized_product)


def _tensor(*ranks: int, share: float = 1) -> Callable[[Writer, str], Tensor]:
    return lambda writer, element: writer.input(
        writer.shape(writer.dice.pick(ranks), share * writer.style.most_elements), element
    )


def _matrix(writer: Writer, element: str) -> Tensor:
    """The left side of a product, which is often a few long rows."""
    if writer.dice.chance(0.25):
        rows = Size(writer.dice.between(1, 4), writer.dice.chance(writer.style.dynamic_share))
        return writer.input([rows, writer.size(1100, least=8)], element)
    return _tensor(2, 2, 2, 2, 3, 3, 4, 1, share=0.3)(writer, element)


@dataclass(frozen=True)
class Kind:
    """A family of programs. Each has one of `steps`, and some have more of them or of the steps that glue layers."""

    start: Callable[[Writer, str], Tensor]
    steps: Sequence[Step]
    most_steps: int = 2
    elements: Sequence[str] = _ELEMENTS
    weight: int = 2


_ANY_TENSOR = _tensor(1, 2, 2, 2, 3, 3, 4)
KINDS = {
    "contraction": Kind(_matrix, _PRODUCTS, weight=4),
    "convolution": Kind(convolutions.image, _CONVOLUTIONS, weight=5),
    "pool": Kind(convolutions.image, [convolutions.pool], weight=1),
    "quantized-contraction": Kind(_matrix, [quantized.quantized_product], elements=("i8", "i8", "f32")),
    "quantized-convolution": Kind(
        convolutions.image,
        [*(quantized.quantized_convolution,) * 3, quantized.quantized_layer],
        elements=("i8", "i8", "f32"),
    ),
    "bf16": Kind(_matrix, (*_PRODUCTS, convolutions.convolution), elements=["bf16"], weight=1),
    "reduction": Kind(_ANY_TENSOR, _REDUCTIONS, weight=3),
    "normalization": Kind(_ANY_TENSOR, _NORMS, 1),
    "attention": Kind(_tensor(3, share=0.3), [reductions.attention], 1, ["f32"], weight=1),
    "elementwise": Kind(_tensor(0, 1, 2, 2, 3, 3, 4), _ELEMENTWISE, 5),
    "math": Kind(_tensor(1, 2), [elementwise.math_function], 3, ("f32", "f64"), weight=1),
    "movement": Kind(_ANY_TENSOR, _MOVEMENT, 5, weight=3),
    "loop": Kind(_tensor(1, 2, 2, 2, 3, share=0.3), _LOOPS),
    "composite": Kind(_ANY_TENSOR, _COMPOSITE, 3, weight=1),
    "module": Kind(_ANY_TENSOR, _MODULE, 3, weight=1),
    "vector": Kind(_tensor(2, share=0.3), [vectors.vector_loop], elements=["i32"], weight=1),
    "mixed": Kind(_ANY_TENSOR, _ANYTHING, 4),
    "dispatch": Kind(
        _matrix, (*_PRODUCTS, *_CONVOLUTIONS[:9], *_REDUCTIONS, *_NORMS, *(control.tiled_loop,) * 6), weight=4
    ),
}


@dataclass(frozen=True)
class GeneratedProgram:
    kind: str
    text: str
    """A module whose function is `@main`. Its `tensorc.example` attributes give the dynamic sizes that it runs with."""
    tolerance: float
    """How far a float result may be from the interpreter's. 0 means that it must be equal."""
    is_large: bool
    has_exact_scales: bool
    """Whether it is quantized with powers of two, so that computing on the integers changes no result."""


def generate(
    seed: int,
    kinds: Sequence[str] = (),
    steps: int | None = None,
    *,
    avoids_poison: bool = False,
    is_tiny: bool = False,
) -> GeneratedProgram:
    """The program of a seed, of one of `kinds` or of any. `steps` sets its length, which is otherwise short.

    With `avoids_poison` it has no poison and no undefined behavior for any elements, as another compiler needs.
    """
    dice = Dice(f"program {seed}")
    name = dice.pick([name for name, kind in KINDS.items() if name in (kinds or KINDS) for _ in range(kind.weight)])
    kind = KINDS[name]
    style = Style(
        is_large=dice.chance(0.25) and steps is None and not is_tiny,
        dynamic_share=dice.pick((0, 0, 0, 0, 0.3, 0.3, 1)),
        constant_share=0 if name == "dispatch" else dice.pick((0, 0.5, 1, 1)),
        configured_share=dice.pick((0, 0, 0, 0.5, 1)),
        exact_scales=name.startswith("quantized") and dice.chance(0.5),
        avoids_poison=avoids_poison,
        is_tiny=is_tiny,
    )
    writer = (DispatchWriter if name == "dispatch" else Writer)(dice, style)
    chosen = [dice.pick(kind.steps) for _ in range(steps or dice.between(1, dice.between(1, kind.most_steps)))]
    for _ in range(dice.pick((0, 0, 1, 1, 2)) + (steps or 0) // 2):
        chosen.insert(dice.pick((len(chosen), dice.between(0, len(chosen)))), dice.pick(_GLUE))
    results = _run_steps(writer, kind, chosen)
    tolerance = max(result.range.error for result in results)
    results = [_narrowed(writer, result) for result in results]
    text, is_static = writer.finish(results), all(tensor.is_static for tensor in (*writer.inputs, *results))
    if name != "dispatch" and is_static and len(writer.inputs) == len(writer.arguments) and dice.chance(0.1):
        text = modules.wrap_in_buffer_views(text, writer.inputs, results)
    return GeneratedProgram(name, text, tolerance, style.is_large, style.exact_scales and not tolerance)


def _run_steps(writer: Writer, kind: Kind, steps: Sequence[Step]) -> list[Tensor]:
    current = kind.start(writer, writer.dice.pick(kind.elements))
    for position, step in enumerate(steps):
        if current.range.error > _LARGEST_ERROR or current.count > 3 * writer.style.most_elements:
            writer.extra_results.append(current)
            current = kind.start(writer, writer.dice.pick(kind.elements))
        elif position and writer.dice.chance(0.15):
            writer.extra_results.append(current)
            current = writer.dice.pick((current, writer.earlier[-1]))
        current = elementwise.keep_in_bounds(writer, current)
        if current.range.bound <= 100 and current.range.error < _LARGEST_ERROR / 100:
            writer.earlier.append(current)
        writer.earlier = writer.earlier or [current]
        current = step(writer, current)
    return [current, *writer.extra_results]


def _narrowed(writer: Writer, result: Tensor) -> Tensor:
    """Only a result may round a value that has an error: a later op could magnify the step."""
    if not (result.range.error and result.range.bound < 1000 and writer.dice.chance(0.15)):
        return result
    element = writer.dice.pick(("f16", "bf16"))
    return pointwise(writer, lambda it: scalars.convert(writer, it, element), result, element=element)
