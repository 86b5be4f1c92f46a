"""Arrays that keep their elements from one call to the next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.dialects import tensor
from tensorc.dialects.iree import util
from tensorc.frontends.arrays.arrays import Array, from_tensor
from tensorc.frontends.arrays.dtypes import DType, signless
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.modules import declared_sizes
from tensorc.frontends.arrays.storage import Data, dense_elements, tensor_type
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Value
from tensorc.ir.types import TensorType


class Variable(NamedTuple):
    """Graphs that end up in one module share the variables of equal names."""

    name: str
    type: TensorType
    dtype: DType
    initial: DenseElements | None = None
    """Without it, the elements start as zeros and the dynamic sizes as 0."""

    @staticmethod
    def holding(name: str, data: Data, dtype: DType) -> Variable:
        """The data must never change."""
        initial = dense_elements(data, dtype, name) if data.size else None
        return Variable(name, tensor_type(data.shape, dtype), dtype, initial)

    @staticmethod
    def of_zeros(name: str, shape: Sequence[int | str | None], dtype: DType) -> Variable:
        """The shape is as for `add_input`."""
        return Variable(name, TensorType(declared_sizes(shape), signless(dtype)), dtype)

    def load(self, graph: Graph) -> Array:
        self._declare(graph)
        note_as_state(x := from_tensor(graph, graph.insert(self.loading()).output, self.dtype))
        return x

    def store(self, x: Array) -> None:
        self._declare(x.graph)
        x.graph.insert(self.storing(tensor.cast(x.graph, x.value, self.type)))

    def loading(self) -> util.GlobalLoadOp:
        return util.GlobalLoadOp.create([], [self.type], symbol=self.name)

    def storing(self, value: Value) -> util.GlobalStoreOp:
        return util.GlobalStoreOp.create([value], [], symbol=self.name)

    def _declare(self, graph: Graph) -> None:
        if self.name not in graph.variables:
            graph.variables[self.name] = util.GlobalOp(
                sym_name=self.name, type=self.type, visibility="private", is_mutable=True, initial_value=self.initial
            )


def note_as_state(x: Array) -> None:
    x.graph.recall(("state", x.view.tensor), lambda: True)


def is_state(x: Array) -> bool:
    """Whether an array is what a variable holds at the start of a call."""
    return bool(x.graph.recalled(("state", x.view.tensor)))
