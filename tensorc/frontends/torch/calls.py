"""One use of an op, as the function that imports it sees it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import torch

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.symbols import Symbols
from tensorc.frontends.torch.tensors import dtype_of


class DrawError(ar.BuildError):
    """The op draws random numbers, and must get them from PyTorch's generator."""


class Surroundings(Protocol):
    graph: ar.Graph
    symbols: Symbols

    def built(self, value: Any) -> Any: ...

    def base_of(self, tensor: torch.Tensor) -> tuple[torch.Tensor, ar.Array]: ...

    def may_have_moved(self, tensor: torch.Tensor) -> bool: ...

    def seed(self) -> int: ...


@dataclass(frozen=True)
class Call:
    op: Any
    traced: dict[str, Any]
    """The arguments as PyTorch has them, by the names that the function knows them by. A tensor has no data."""
    expected: Any
    """The result as PyTorch has it."""
    scope: Surroundings

    @property
    def graph(self) -> ar.Graph:
        return self.scope.graph

    @property
    def name(self) -> str:
        """Without the namespace and the overload."""
        return str(self.op.overloadpacket.__name__)

    def _result(self, position: int) -> torch.Tensor:
        return self.expected[position] if isinstance(self.expected, (tuple, list)) else self.expected

    def dtype_of(self, position: int) -> ar.DType:
        return dtype_of(self._result(position).dtype)

    def shape_of(self, position: int) -> list[ar.Dim]:
        return [self.scope.symbols.value(size) for size in self._result(position).shape]

    @property
    def dtype(self) -> ar.DType:
        """Of the first result."""
        return self.dtype_of(0)

    @property
    def shape(self) -> list[ar.Dim]:
        """Of the first result, unless that depends on the data."""
        return self.shape_of(0)

    def zeros(self, position: int) -> ar.Array:
        """For a result that only gradients need, and to which PyTorch gives no meaning otherwise."""
        return ar.full(self.graph, self.shape_of(position), 0, self.dtype_of(position))

    def promoted(self, first: str, second: str) -> ar.DType:
        """The dtype in which PyTorch combines two arguments."""
        kinds = {torch.SymInt: 0, torch.SymFloat: 0.0, torch.SymBool: False}
        return dtype_of(torch.result_type(*(kinds.get(type(x), x) for x in (self.traced[first], self.traced[second]))))

    def pointwise(
        self, formula: Callable[..., ar.Scalar], *operands: ar.Operand, dtype: ar.DType | None = None
    ) -> ar.Array:
        """The operands are rounded to `dtype`, by default the result's. The formula gets narrow floats as f32."""
        common = dtype or self.dtype
        working, result = ar.working_dtype(common), self.dtype

        def element(*elements: ar.Scalar | ar.Number) -> ar.Scalar:
            return formula(*(ar.scalar(self.graph, x, common).astype(working) for x in elements)).astype(result)

        if any(isinstance(x, ar.Array) for x in operands):
            return ar.elementwise(element, *operands)
        return ar.as_array(element(*operands))  # type: ignore[arg-type]

    def parameter(self, number: ar.Scalar | ar.Number) -> ar.Scalar:
        """A number that PyTorch doesn't round to a narrow float."""
        return ar.scalar(self.graph, number, ar.working_dtype(self.dtype))


def axes_of(x: ar.Array, dim: int | Sequence[int] | None) -> list[int]:
    """None and an empty list stand for all axes. A tensor of rank 0 takes the axis 0, and has nothing along it."""
    listed = [dim] if isinstance(dim, int) else dim
    return ar.axes_of(listed or None, x.rank) if x.rank else []


def each_axis(numbers: Sequence[Any] | int, count: int) -> list[Any]:
    """One number may stand for `count` equal ones."""
    listed = [numbers] if isinstance(numbers, int) else list(numbers)
    return listed * count if len(listed) == 1 else listed
