"""Writes dispatch functions, which load their inputs from bindings and store their results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensorc.checking.marks import EXAMPLE
from tensorc.fuzzer.generator.dice import Dice
from tensorc.fuzzer.generator.values import Scalar, Size, Tensor, listed, tensor_type, volume, width
from tensorc.fuzzer.generator.writer import Style, Writer

_ALIGNMENT = 64


class DispatchWriter(Writer):
    """Dynamic sizes are push constants, and inputs of one element type may share a binding."""

    def __init__(self, dice: Dice, style: Style) -> None:
        super().__init__(dice, style)
        self._constant_count = 0
        self._ends: list[int] = []
        """The bytes that each binding has in use."""
        self._input_bindings: dict[str, int] = {}

    def run_time_index(self, value: int) -> str:
        load = f"hal.interface.constant.load layout(#layout) ordinal({self._constant_count})"
        self._constant_count += 1
        word = self.early_op(f"{load} {{{EXAMPLE} = [{value}]}} : i32")
        return self.early_op(f"arith.index_castui {word} : i32 to index")

    def scalar_input(self, element: str) -> Scalar:
        tensor = self.input([], element)
        return Scalar(self.early_op(f"tensor.extract {tensor}[] : {tensor.type}"), element)

    def input(self, shape: Iterable[Size], element: str) -> Tensor:
        shape = tuple(shape)
        if element not in self._input_bindings or self.dice.chance(0.6):
            self._input_bindings[element] = self._new_binding()
        span, kind = self._subspan(self._input_bindings[element], "readonly", shape, element)
        where = self._slice([0] * len(shape), shape)
        load = f"iree_tensor_ext.dispatch.tensor.load {span}, {where} : {kind} -> {tensor_type(shape, element)}"
        return Tensor(self.early_op(load), shape, element)

    def finish(self, results: Sequence[Tensor]) -> str:
        for result in results:
            # A binding can't hold the elements that IREE packs several to a byte.
            if not 1 < width(result.element) < 8:
                self._store(result)
        bindings = listed(["#hal.pipeline.binding<storage_buffer>"] * len(self._ends))
        layout = f"#layout = #hal.pipeline.layout<constants = {self._constant_count}, bindings = [{bindings}]>\n"
        return layout + self.function("@main", [])

    def _store(self, result: Tensor) -> None:
        """Some results go inside a border that must survive, as a fused pad's do."""
        borders = [self.dice.between(0, 1) if self.dice.chance(0.3) else 0 for _ in result.shape]
        whole = [
            self.derived(size.value + 3, "s0 + 3", size) if border else size
            for size, border in zip(result.shape, borders, strict=True)
        ]
        span, kind = self._subspan(
            self._new_binding(), "readwrite" if any(borders) else "writeonly", whole, result.element
        )
        where = self._slice(borders, result.shape)
        self.line(f"iree_tensor_ext.dispatch.tensor.store {result}, {span}, {where} : {result.type} -> {kind}")

    def _new_binding(self) -> int:
        self._ends.append(self.dice.pick((0, 0, _ALIGNMENT)))
        return len(self._ends) - 1

    def _subspan(self, binding: int, access: str, shape: Sequence[Size], element: str) -> tuple[str, str]:
        offset, sizes = self._ends[binding], self.dynamic_sizes(shape)
        self._ends[binding] += -(-volume(shape) * max(1, width(element) // 8) // _ALIGNMENT) * _ALIGNMENT
        kind = f"!iree_tensor_ext.dispatch.tensor<{access}:{tensor_type(shape, element)}>" + (
            f"{{{sizes}}}" if sizes else ""
        )
        place = f"binding({binding}) alignment({_ALIGNMENT}) offset({self.constant(offset, 'index')})"
        example = f" {{{EXAMPLE} = {[size.value for size in shape]}}}" if sizes else ""
        return self.early_op(f"hal.interface.binding.subspan layout(#layout) {place}{example} : {kind}"), kind

    def _slice(self, offsets: Sequence[int], shape: Sequence[Size]) -> str:
        return f"offsets = {list(offsets)}, sizes = {self.mixed(shape)}, strides = {[1] * len(shape)}"
