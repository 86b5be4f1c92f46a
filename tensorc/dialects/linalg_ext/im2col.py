"""`im2col`, which lays out the windows of a convolution so that it becomes a matrix product."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, ClassVar

from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.ir import kinds
from tensorc.ir.affine import AffineExpr, as_expr, dim
from tensorc.ir.fields import A_SCALAR, A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Operand, Operands, OptionalOperand, Sizes
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.ir.types import DYNAMIC
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_PADS = ("input_pad_low", "input_pad_high", "output_pad_low", "output_pad_high")


class Im2colOp(CompositeOp, name="iree_linalg_ext.im2col"):
    """Copies each element of a convolution's input to every window that holds it.

    Axis `i` of the result is part `output_perm[i]` of [batch..., outputs..., window...]. A position along a part, plus
    its offset, splits into coordinates by that part's `output_sizes`. The window's coordinates are for the input's axes
    other than the batch, in the order `input_k_perm`. What is outside the input, or in the result's padding, is the
    padding value.
    """

    input = Operand(A_TENSOR_OR_MEMREF)
    init = Operand(A_TENSOR_OR_MEMREF)
    kernel_size = Sizes("static_kernel_size")
    offsets = Sizes("static_offsets")
    dynamic_output_sizes = Operands(AN_INDEX)
    input_pad_low = Sizes("static_input_pad_low")
    input_pad_high = Sizes("static_input_pad_high")
    output_pad_low = Sizes("static_output_pad_low")
    output_pad_high = Sizes("static_output_pad_high")
    pad_value = OptionalOperand(A_SCALAR)
    strides = Attr(kinds.INTS)
    dilations = Attr(kinds.INTS)
    static_output_sizes = Attr(kinds.array_of(kinds.INTS))
    batch_pos = Attr(kinds.INTS)
    m_pos = Attr(kinds.INTS)
    k_pos = Attr(kinds.INTS)
    input_k_perm = Attr(kinds.INTS)
    output_perm = Attr(kinds.INTS)
    clauses: ClassVar[tuple[str, ...]] = (
        *("strides", "dilations", "kernel_size", "offsets", "output_sizes"),
        *("batch_pos", "m_pos", "k_pos", "input_k_perm", "output_perm"),
    )

    @property
    def output_sizes(self) -> list[list[Size]]:
        values = iter(self.dynamic_output_sizes)
        return [[next(values) if size == DYNAMIC else size for size in part] for part in self.static_output_sizes]

    @property
    def index_operands(self) -> list[Value]:
        return self.operands[2 : len(self.operands) - bool(self.pad_value)]

    def source_position(self) -> list[AffineExpr]:
        """Where an element comes from. The dimensions are its position in the result, and then `index_operands`."""
        rank, known = self.init.type.rank, self.index_operands

        def expression(size: Size) -> AffineExpr:
            return dim(rank + known.index(size)) if isinstance(size, Value) else as_expr(size)

        coordinates: list[AffineExpr] = []
        for part, (offset, sizes) in enumerate(zip(self.offsets, self.output_sizes, strict=True)):
            split = [dim(self.output_perm.index(part)) + expression(offset)]
            for size in map(expression, reversed(sizes[1:])):
                split[:1] = [split[0] // size, split[0] % size]
            coordinates += split
        batch_count, window_start = len(self.batch_pos), len(self.batch_pos) + len(self.m_pos)
        others = sorted((*self.m_pos, *self.k_pos))
        window = {others[axis]: each for axis, each in zip(self.input_k_perm, coordinates[window_start:], strict=True)}
        position = dict(zip(self.batch_pos, coordinates, strict=False))
        # IREE pairs the window's coordinates, in the order of the input's axes, with `m_pos` and `k_pos` as listed.
        position |= zip(self.k_pos, (window[axis] for axis in sorted(self.k_pos)), strict=True)
        for index, (axis, paired) in enumerate(zip(self.m_pos, sorted(self.m_pos), strict=True)):
            output = coordinates[batch_count + index]
            position[axis] = output * self.strides[index] + window[paired] * self.dilations[index]
        lows = self.input_pad_low or [0] * len(position)
        return [position[axis] - expression(low) for axis, low in enumerate(lows)]

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return []

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes = parser.attr_dict()
        given: dict[str, Any] = {name: [] for name in _PADS}
        for name in (*cls.clauses, *_PADS):
            if name in _PADS and not parser.peek(name):
                continue
            parser.expect(name, "=")
            item = parser.integer if isinstance(cls.schema.fields.get(name), Attr) else parser.size
            given[name] = parser.delimited("[", parser.sizes if name == "output_sizes" else item)
        start = parser.position
        padding, inputs, inits = map(parser.operand_group, ("pad_value", "ins", "outs"))
        if len(padding) > 1 or len(inputs) != 1 or len(inits) != 1:
            raise parser.error(f"'{cls.name}' op takes one input, one init and at most one padding value", start)
        parts = given.pop("output_sizes")
        dynamic = [size for part in parts for size in part if isinstance(size, Value)]
        operands = [*inputs, *inits, given.pop("kernel_size"), given.pop("offsets"), dynamic, *map(given.pop, _PADS)]
        properties = {name: tuple(numbers) for name, numbers in given.items()}
        properties["static_output_sizes"] = tuple(tuple(map(static_size, part)) for part in parts)
        op = cls.create([*operands, next(iter(padding), None)], parser.arrow_types(), (), (), **properties)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = printer.attr_dict(self, self.properties)
        for name in (*self.clauses, *(name for name in _PADS if getattr(self, name))):
            if name == "output_sizes":
                text += f" {name} = [{', '.join(map(printer.sizes, self.output_sizes))}]"
            else:
                text += f" {name} = {printer.sizes(getattr(self, name))}"
        text += printer.operand_group("pad_value", [self.pad_value] if self.pad_value else [])
        text += printer.operand_group("ins", self.inputs) + printer.operand_group("outs", self.inits)
        return text + (f" -> {self.result.type}" if self.results else "")

    def verify_operands(self) -> None:
        self.expect_one_element_type(self.input, self.init, self.pad_value)
        source, result = self.input.type, self.init.type
        self._expect_permutation("batch_pos, m_pos and k_pos", (*self.batch_pos, *self.m_pos, *self.k_pos), source.rank)
        self._expect_permutation("input_k_perm", self.input_k_perm, source.rank - len(self.batch_pos))
        self._expect_permutation("output_perm", self.output_perm, result.rank)
        counts = dict.fromkeys(("strides", "dilations", "kernel_size"), len(self.m_pos))
        counts |= dict.fromkeys(("offsets", "static_output_sizes"), result.rank)
        for pads, rank in ((_PADS[:2], source.rank), (_PADS[2:], result.rank)):
            if any(getattr(self, name) for name in pads):
                counts |= dict.fromkeys(pads, rank)
                if self.pad_value is None:
                    raise self.error(f"has {pads[0]} and {pads[1]}, but no pad_value")
        for name, count in counts.items():
            if (found := len(getattr(self, name))) != count:
                raise self.error(f"has {found} entries in {name.removeprefix('static_')}, but needs {count}")
        self._verify_output_sizes()

    def _verify_output_sizes(self) -> None:
        parts, batches, outputs = self.static_output_sizes, len(self.batch_pos), len(self.m_pos)
        sizes = [size for part in parts for size in part]
        if sizes.count(DYNAMIC) != (given := len(self.dynamic_output_sizes)):
            raise self.error(f"has {given} operands for 'output_sizes', but {sizes.count(DYNAMIC)} are dynamic")
        if not all(parts) or any(size <= 0 and size != DYNAMIC for part in parts for size in part[1:]):
            raise self.error("needs a size for each part of output_sizes, and positive ones after the first")
        ends, total = [0, *accumulate(map(len, parts))], self.input.type.rank + outputs
        if ends[-1] != total or not {batches, batches + outputs} <= set(ends):
            raise self.error(
                f"needs output_sizes with {batches} sizes for the batch, then {outputs} for the outputs and"
                f" {total - batches - outputs} for the window, each in parts of their own"
            )

    def _expect_permutation(self, name: str, axes: Sequence[int], count: int) -> None:
        if sorted(axes) != list(range(count)):
            raise self.error(f"has {list(axes)} for {name}, but needs each of {count} axes once")
