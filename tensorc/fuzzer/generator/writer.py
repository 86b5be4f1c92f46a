"""Collects the text of one function, and makes the values that every step starts from."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tensorc.checking.marks import EXAMPLE
from tensorc.fuzzer.generator.dice import Dice
from tensorc.fuzzer.generator.values import (
    INPUT_RANGE,
    Range,
    Scalar,
    Size,
    Tensor,
    is_float,
    listed,
    tensor_type,
    types,
    volume,
    width,
)
from tensorc.ir.attributes import DenseElements
from tensorc.ir.types import FloatType, IntegerType, TensorType

_SMALL_SIZES = (1, 1, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 9, 12, 13, 15, 16, 16, 17, 24, 31, 32, 33)
_LARGE_SIZES = (1, 3, 8, 14, 16, 17, 28, 32, 33, 48, 49, 63, 64, 64, 65, 96, 100, 128, 130, 192, 257, 520, 1030, 4100)
_LARGEST_CONSTANT = 20_000


@dataclass(frozen=True)
class Style:
    """The choices that hold for a whole program."""

    is_large: bool
    """Whether sizes are large enough for several tasks, cache tiles and packing without tiny tiles."""
    dynamic_share: float
    constant_share: float
    """The share of weights that are constants."""
    configured_share: float
    """The share of structured ops that come with a `lowering_config`."""
    exact_scales: bool
    """Whether quantized layers compute on floats, as in an ONNX model, and scale only by powers of two."""
    avoids_poison: bool = False
    """Whether every op stays where MLIR defines it. tensorc defines more, and other compilers don't."""
    is_tiny: bool = False
    """Whether the program is to stay quick in the interpreter once it is scalar loops."""

    @property
    def most_elements(self) -> int:
        return 60_000 if self.is_large else 250 if self.is_tiny else 2_500

    @property
    def most_work(self) -> int:
        """The most points in one op's loops."""
        return 1_500_000 if self.is_large else 1_500 if self.is_tiny else 25_000


class Writer:
    """Writes a function on tensors. Sizes and constants go in a prologue, so that any region can use them."""

    def __init__(self, dice: Dice, style: Style) -> None:
        self.dice, self.style = dice, style
        self.earlier: list[Tensor] = []
        """Tensors in scope that a later step may use again."""
        self.extra_results: list[Tensor] = []
        self.layout = ""
        """The letters of the axes of the last image, such as `nchw`."""
        self.symbols: list[str] = []
        """The text of the functions and globals that this function uses."""
        self.arguments: list[str] = []
        self.inputs: list[Tensor] = []
        self._prologue: list[str] = []
        self._lines: list[str] = []
        self._depth = 1
        self._numbers = itertools.count()
        self._constants: dict[str, str] = {}

    # Text.

    def name(self) -> str:
        return f"%v{next(self._numbers)}"

    def symbol(self) -> str:
        return f"@symbol{next(self._numbers)}"

    def line(self, text: str) -> None:
        self._lines.append("  " * self._depth + text)

    def op(self, text: str) -> str:
        name = self.name()
        self.line(f"{name} = {text}")
        return name

    def early_op(self, text: str) -> str:
        name = self.name()
        self._prologue.append(f"  {name} = {text}")
        return name

    @contextmanager
    def region(self, head: str, tail: str = "") -> Iterator[None]:
        self.line(f"{head} {{")
        outside = self.earlier, self.extra_results
        self.earlier, self.extra_results = list(self.earlier), []
        self._depth += 1
        yield
        self._depth -= 1
        self.earlier, self.extra_results = outside
        self.line(f"}} {tail}".rstrip())

    def block(self, elements: Iterable[str]) -> list[Scalar]:
        """Starts a region's block, and gives its arguments."""
        arguments = [Scalar(self.name(), element) for element in elements]
        self.line(f"^bb0({listed(f'{argument}: {argument.type}' for argument in arguments)}):")
        return arguments

    def function(self, head: str, results: Sequence[Tensor]) -> str:
        self.line(f"return {listed(results)} : {types(results)}" if results else "return")
        signature = f"func.func {head}({listed(self.arguments)}) -> ({types(results)}) {{"
        return "\n".join([*self.symbols, signature, *self._prologue, *self._lines, "}\n"])

    def finish(self, results: Sequence[Tensor]) -> str:
        return self.function("@main", results)

    # Sizes.

    def size(self, most: float, least: int = 1) -> Size:
        choices = [size for size in (_LARGE_SIZES if self.style.is_large else _SMALL_SIZES) if least <= size <= most]
        return Size(self.dice.pick(choices or [least]), self.dice.chance(self.style.dynamic_share))

    def shape(self, rank: int, most: float | None = None) -> tuple[Size, ...]:
        most = most or self.style.most_elements
        sizes: list[Size] = []
        for _ in range(rank):
            sizes.append(self.size(most / volume(sizes)))
        return tuple(self.dice.shuffled(sizes))

    def index(self, size: Size) -> str:
        if not size.is_dynamic:
            return self.constant(size.value, "index").name
        size.name = size.name or self.run_time_index(size.value)
        return size.name

    def run_time_index(self, value: int) -> str:
        name = self.name()
        self.arguments.append(f"{name}: index {{{EXAMPLE} = [{value}]}}")
        return name

    def derived(self, value: int, expression: str, *sizes: Size) -> Size:
        """The size that an affine expression of `s0`, `s1` and so on gives."""
        if not any(size.is_dynamic for size in sizes):
            return Size(value)
        symbols, operands = listed(f"s{i}" for i in range(len(sizes))), listed(map(self.index, sizes))
        return Size(
            value, True, self.early_op(f"affine.apply affine_map<()[{symbols}] -> ({expression})>()[{operands}]")
        )

    def product(self, sizes: Sequence[Size]) -> Size:
        if not any(size.is_dynamic for size in sizes):
            return Size(volume(sizes))
        total = self.index(sizes[0])
        for size in sizes[1:]:
            total = self.early_op(f"arith.muli {total}, {self.index(size)} : index")
        return Size(volume(sizes), True, total)

    def mixed(self, sizes: Iterable[Size]) -> str:
        """A list such as a slice's sizes."""
        return f"[{listed(self.index(size) if size.is_dynamic else size.value for size in sizes)}]"

    def dynamic_sizes(self, shape: Iterable[Size]) -> str:
        return listed(self.index(size) for size in shape if size.is_dynamic)

    # Values.

    def constant(self, number: float, element: str) -> Scalar:
        text = f"arith.constant {f'{number:.9e}' if is_float(element) else int(number)} : {element}"
        if text not in self._constants:
            self._constants[text] = self.early_op(text)
        return Scalar(self._constants[text], element, Range.of(number))

    def scalar_input(self, element: str) -> Scalar:
        scalar = Scalar(self.name(), element)
        self.arguments.append(f"{scalar}: {element}")
        return scalar

    def input(self, shape: Iterable[Size], element: str) -> Tensor:
        tensor = Tensor(self.name(), tuple(shape), element)
        example = "" if tensor.is_static else f" {{{EXAMPLE} = {[size.value for size in tensor.shape]}}}"
        self.arguments.append(f"{tensor}: {tensor.type}{example}")
        self.inputs.append(tensor)
        for axis, size in enumerate(tensor.shape):
            if size.is_dynamic and not size.name:
                size.name = self.early_op(f"tensor.dim {tensor}, {self.constant(axis, 'index')} : {tensor.type}")
        return tensor

    def weights(self, shape: Iterable[Size], element: str) -> Tensor:
        """A constant or an input. A constant is static, and so pins any dynamic size that it meets."""
        shape = tuple(shape)
        if not (self.dice.chance(self.style.constant_share) and 0 < volume(shape) <= _LARGEST_CONSTANT):
            return self.input(shape, element)
        kind = FloatType(element) if is_float(element) else IntegerType(width(element))
        numbers = [self._number(element) for _ in range(1 if self.dice.chance(0.05) else volume(shape))]
        dense = DenseElements.of(TensorType([size.value for size in shape], kind), numbers)
        return Tensor(self.early_op(f"arith.constant {dense}"), tuple(Size(size.value) for size in shape), element)

    def _number(self, element: str) -> float:
        if is_float(element):
            steps = int(INPUT_RANGE.bound / INPUT_RANGE.grain)
            return self.dice.between(-steps, steps) * INPUT_RANGE.grain
        half = 1 << min(width(element), 16) - 1
        return self.dice.between(-half, half - 1)

    def like(self, shape: Sequence[Size], element: str) -> Tensor:
        """A tensor of that shape: an earlier one, as in a residual connection, or new weights."""
        wanted = [size.value for size in shape]
        known = [t for t in self.earlier if t.element == element and [size.value for size in t.shape] == wanted]
        return self.dice.pick(known) if known and self.dice.chance(0.6) else self.weights(shape, element)

    def tensor(self, text: str, shape: Iterable[Size], like: Tensor) -> Tensor:
        """The result of an op that only moves the elements of `like`. The op's text ends where its type goes."""
        shape = tuple(shape)
        return replace(like, name=self.op(f"{text} {tensor_type(shape, like.element)}"), shape=shape)

    def cast(self, tensor: Tensor, shape: Sequence[Size]) -> Tensor:
        if tensor_type(shape, tensor.element) == tensor.type:
            return tensor
        return self.tensor(f"tensor.cast {tensor} : {tensor.type} to", shape, tensor)

    def empty(self, shape: Iterable[Size], element: str) -> Tensor:
        shape = tuple(shape)
        return Tensor(
            self.op(f"tensor.empty({self.dynamic_sizes(shape)}) : {tensor_type(shape, element)}"), shape, element
        )

    def fill(self, shape: Iterable[Size], value: Scalar) -> Tensor:
        empty = replace(self.empty(shape, value.element), range=value.range)
        return self.tensor(
            f"linalg.fill ins({value} : {value.type}) outs({empty} : {empty.type}) ->", empty.shape, empty
        )

    def measured(self, tensor: Tensor) -> Tensor:
        """The same tensor with its dynamic sizes asked of it, as a front end does, and not taken from its producer."""
        shape = tuple(
            Size(size.value, True, self.op(f"tensor.dim {tensor}, {self.constant(axis, 'index')} : {tensor.type}"))
            if size.is_dynamic
            else size
            for axis, size in enumerate(tensor.shape)
        )
        return replace(tensor, shape=shape)
