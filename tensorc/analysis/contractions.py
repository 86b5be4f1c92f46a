"""Recognizes a sum of products: a matrix product or a convolution, of any layout and any element types."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.reductions import combining_op, reduced_term
from tensorc.dialects import arith, packed
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value

_PRODUCTS = (arith.MulFOp, arith.MulIOp, arith.AndIOp, packed.DotOp)
_EXTENSIONS = (arith.ExtFOp, arith.ExtSIOp, arith.ExtUIOp)


class Extended(NamedTuple):
    """A scalar, seen through the casts that widen it."""

    source: Value
    casts: tuple[Op, ...]
    """In the order in which they apply."""


class Contraction(NamedTuple):
    """`init = combine(init, casts(product(lhs, rhs)))`, where the combiner may be reordered."""

    op: StructuredOp
    combine: Op
    product: Op
    product_casts: tuple[Op, ...]

    @property
    def factors(self) -> tuple[Extended, Extended]:
        """The operands of the product, with their casts."""
        lhs, rhs = map(_extended, self.product.operands)
        return lhs, rhs

    @property
    def is_arithmetic(self) -> bool:
        """Whether it adds and multiplies numbers, unlike a maximum of products or a product of masks or of words."""
        adds = isinstance(self.combine, (arith.AddFOp, arith.AddIOp))
        return adds and isinstance(self.product, (arith.MulFOp, arith.MulIOp))

    @property
    def batch(self) -> list[int]:
        """The parallel loops along which both factors change."""
        return self._parallel_loops(lhs=True, rhs=True)

    @property
    def rows(self) -> list[int]:
        """The parallel loops along which only the left factor changes, such as the positions in an image."""
        return self._parallel_loops(lhs=True, rhs=False)

    @property
    def columns(self) -> list[int]:
        """The parallel loops along which only the right factor changes, such as a convolution's filters."""
        return self._parallel_loops(lhs=False, rhs=True)

    @property
    def reduced(self) -> list[int]:
        return self.op.reduction_loops

    def _parallel_loops(self, *, lhs: bool, rhs: bool) -> list[int]:
        left, right = (_loops_behind(self.op, factor) for factor in self.product.operands)
        return [loop for loop in self.op.parallel_loops if (loop in left, loop in right) == (lhs, rhs)]


def match_contraction(op: StructuredOp) -> Contraction | None:
    """The structure of an op whose one init sums products."""
    if len(op.inits) != 1 or not op.reduction_loops:
        return None
    combine, term = combining_op(op, 0), reduced_term(op, 0)
    if combine is None or term is None:
        return None
    value, casts = _extended(term)
    product = value.defining_op
    is_product = isinstance(product, _PRODUCTS) and product.parent is op.body
    return Contraction(op, combine, product, casts) if product and is_product else None


def is_contraction(op: StructuredOp) -> bool:
    """Whether the op sums products of two tensors. A sum of squares reads just one, and so reuses nothing."""
    if match_contraction(op) is None:
        return False
    return sum(bool(value.type.rank) and op.reads(index) for index, value in enumerate(op.inputs)) >= 2


def is_block_product(op: StructuredOp) -> bool:
    """Whether each step sums a block by a chain of dot products, which it then scales."""
    return any(isinstance(inner, packed.DotAddOp) for inner in op.body)


def products_added_by(total: Op) -> list[arith.MulFOp]:
    """The products that only this float sum uses, so that an FMA could stand for one of them and the sum."""
    terms = total.operands if isinstance(total, arith.AddFOp) else ()
    products = (term.defined_by(arith.MulFOp) for term in terms if term.has_one_use)
    return [product for product in products if product and product.parent is total.parent]


def _extended(value: Value) -> Extended:
    casts: list[Op] = []
    while isinstance(cast := value.defining_op, _EXTENSIONS):
        casts.insert(0, cast)
        value = cast.operand
    return Extended(value, tuple(casts))


def _loops_behind(op: StructuredOp, scalar: Value) -> set[int]:
    """The loops that index the inputs from which the body computes a scalar."""
    needed = {scalar}
    for inner in reversed(list(op.body)):
        if not needed.isdisjoint(inner.results):
            needed.update(inner.used_values())
    inputs = zip(op.body.arguments, op.input_maps, strict=False)
    return {loop for element, map in inputs if element in needed for loop in map.dims}
