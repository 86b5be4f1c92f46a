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
        value = graph.insert(util.GlobalLoadOp.create([], [self.type], symbol=self.name)).output
        return from_tensor(graph, value, self.dtype)

    def store(self, x: Array) -> None:
        self._declare(x.graph)
        x.graph.insert(util.GlobalStoreOp.create([tensor.cast(x.graph, x.value, self.type)], [], symbol=self.name))

    def _declare(self, graph: Graph) -> None:
        if self.name not in graph.variables:
            graph.variables[self.name] = util.GlobalOp(
                sym_name=self.name, type=self.type, visibility="private", is_mutable=True, initial_value=self.initial
            )


def is_state(x: Array) -> bool:
    return isinstance(x.view.tensor.defining_op, util.GlobalLoadOp)
