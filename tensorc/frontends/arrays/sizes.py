"""Arithmetic and conditions on sizes, each of which is a Python integer or a scalar, and the rule of broadcasting."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from tensorc.analysis.integers.prover import LARGEST_SIZE
from tensorc.dialects import arith
from tensorc.frontends.arrays.dtypes import I64, is_integer
from tensorc.frontends.arrays.errors import BuildError, NeverHoldsError
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.scalars import Scalar, greater_of, lesser_of, select
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import INDEX, float_format

Dim = int | Scalar
Shape = tuple[Dim, ...]
Condition = bool | Scalar
"""Combine these with `&`, `|` and `negated`. On a Python `bool`, `~` gives an integer."""


def as_dim(size: Dim) -> Dim:
    """A Python integer where the size is known to be one number, and otherwise a scalar of `I64`."""
    if not isinstance(size, Scalar):
        return int(size)
    if not is_integer(size.dtype):
        raise BuildError(f"a size or a position must be an integer, but has the type {size.dtype}")
    wide = size.astype(I64)
    # A check may have shown by now what the size is.
    number = None if wide.graph.varies(wide.value) else wide.graph.facts.of(wide.value).number
    return wide if number is None else number


def ir_size(size: Dim) -> Size:
    known = as_dim(size)
    return known if isinstance(known, int) else known.typed(INDEX)


def index_value(graph: Graph, size: Dim) -> Value:
    return arith.index_value(graph, ir_size(size))


def surely(condition: Condition) -> bool:
    """Whether the condition is known to hold in every call."""
    return bool(condition.number if isinstance(condition, Scalar) else condition)


def negated(condition: Condition) -> Condition:
    return ~condition if isinstance(condition, Scalar) else not condition


def require(condition: Condition, message: str) -> None:
    """Checks a condition in each call, or now if it is a constant. In the body of an array it is for each element."""
    if isinstance(condition, Scalar):
        condition.graph.check(condition.value, message)
    elif not condition:
        raise NeverHoldsError(message)


def choose(condition: Condition, chosen: Dim, other: Dim) -> Dim:
    if not isinstance(condition, Scalar):
        return chosen if condition else other
    return as_dim(select(condition, chosen, other))


def min_size(a: Dim, b: Dim) -> Dim:
    return a if surely(a <= b) else b if surely(b <= a) else as_dim(lesser_of(a, b))


def max_size(a: Dim, b: Dim) -> Dim:
    return a if surely(a >= b) else b if surely(b >= a) else as_dim(greater_of(a, b))


def clamp_size(size: Dim, low: Dim, high: Dim) -> Dim:
    """`high` wins where it is below `low`."""
    return min_size(max_size(size, low), high)


def ceil_div(a: Dim, b: Dim) -> Dim:
    """`b` must be positive."""
    return as_dim((a + (b - 1)) // b)


def product(sizes: Iterable[Dim]) -> Dim:
    listed = [as_dim(size) for size in sizes]
    static: Dim = math.prod(size for size in listed if isinstance(size, int))
    return as_dim(reduce(lambda total, size: size * total, (s for s in listed if isinstance(s, Scalar)), static))


def checked_size(size: Dim, what: str = "a size") -> Dim:
    """A number from the model or from its data, as the size of an axis."""
    size = as_dim(size)
    shown = f"is {size}, which is " if isinstance(size, int) else "is "
    require(size >= 0, f"{what} {shown}negative")
    if not surely(size <= LARGEST_SIZE << 20) or isinstance(size, int):
        require(size <= LARGEST_SIZE, f"{what} {shown}impossibly large")
    return size


def whole_number(x: Scalar) -> Dim | None:
    """The integer that a scalar holds, also where it is a float that was made from a constant or from a size."""
    if is_integer(x.dtype):
        return as_dim(x)
    if x.number is not None:
        return int(x.number) if float(x.number).is_integer() and abs(x.number) <= LARGEST_SIZE else None
    conversion = x.value.defined_by(arith.SIToFPOp)
    if conversion is None or x.dtype.width < 32 or not surely((size := Scalar(x.graph, conversion.operand)) >= 0):
        return None
    require(size <= 2 << float_format(x.dtype).mantissa_bits, f"a size is too large to be counted in {x.dtype}")
    return as_dim(size)


def same_size(a: Dim, b: Dim, what: str) -> Dim:
    """Requires two sizes to be equal, and gives the one that says more. `what` names the two."""
    a, b = as_dim(a), as_dim(b)
    are_static = isinstance(a, int) and isinstance(b, int)
    require(a == b, f"{what} must be equal, but are {a} and {b}" if are_static else f"{what} must be equal")
    return b if isinstance(b, int) else a


def is_one(size: Dim) -> bool:
    """Whether the size is a static 1."""
    return isinstance(size, int) and size == 1


def axis_of(axis: Any, rank: int) -> int:
    """An axis that may count from the end, as one that counts from the start."""
    if not -rank <= int(axis) < rank:
        raise BuildError(f"there is no axis {int(axis)} in an array of rank {rank}")
    return int(axis) % rank


def axes_of(axes: Iterable[Any] | None, rank: int) -> list[int]:
    """None stands for all axes."""
    found = list(range(rank)) if axes is None else [axis_of(axis, rank) for axis in axes]
    if len(set(found)) < len(found):
        raise BuildError(f"the axes {found} name one of them twice")
    return found


def spell_shape(shape: Sequence[Dim]) -> str:
    return f"[{', '.join(map(str, shape))}]"


def quotient_of_products(dividend: Iterable[Dim], divisor: Iterable[Dim]) -> Dim:
    """The size that a reshape infers. Equal factors cancel, so the quotient stays known, also where they are 0."""
    above, below = ([factor for size in sizes for factor in _factors(size)] for sizes in (dividend, divisor))
    left: list[Dim] = []
    for factor in below:
        equal = (at for at, other in enumerate(above) if surely(factor == other))
        if (position := next(equal, None)) is None:
            left.append(factor)
        else:
            del above[position]
    require(product(left) > 0, "a size can't be inferred where another is 0")
    return as_dim(product(above) // product(left))


def _factors(size: Dim) -> list[Dim]:
    size = as_dim(size)
    if isinstance(size, int) or (op := size.value.defined_by(arith.MulIOp)) is None:
        return [size]
    return [factor for operand in op.operands for factor in _factors(Scalar(size.graph, operand))]


def broadcast_shapes(*shapes: Sequence[Dim]) -> Shape:
    """NumPy's rule. Afterwards each size is 1 or the result's, though it may take the call to tell which."""
    rank = max(map(len, shapes))
    message = f"the shapes {' and '.join(map(spell_shape, shapes))} can't be broadcast together"
    columns = ([as_dim(shape[axis]) for shape in shapes if -axis <= len(shape)] for axis in range(-rank, 0))
    return tuple(reduce(lambda a, b: _broadcast(a, b, message), sizes) for sizes in columns)


def _broadcast(a: Dim, b: Dim, message: str) -> Dim:
    if is_one(a) or is_one(b):
        return b if is_one(a) else a
    if isinstance(b, int):
        a, b = b, a
    if isinstance(b, int) or surely(a == b):
        require(a == b, message)
        return a
    if isinstance(a, Scalar) and _covered(a) < _covered(b):
        return b
    if isinstance(a, Scalar) and _covered(a) >= _covered(b):
        return a
    if not _may_stretch(a, b):
        fit(b, a, message)
        return a
    if not _may_stretch(b, a):
        fit(a, b, message)
        return b
    assert isinstance(a, Scalar)
    return _either(a, b, message)


def _either(a: Scalar, b: Scalar, message: str) -> Scalar:
    """The size that is not 1, where either may be."""
    covered = _covered(a) | _covered(b)

    def build() -> Scalar:
        require((a == b) | (a == 1) | (b == 1), message)
        result = select(a == 1, b, a)
        a.graph.recall(("covers", result.value), lambda: covered | {result.value})
        return result

    return a.graph.recall(("broadcast", covered), build)


def _covered(size: Scalar) -> frozenset[Value]:
    """The sizes that are known to be 1 or this one."""
    return size.graph.recalled(("covers", size.value)) or frozenset([size.value])


def fit(size: Dim, target: Dim, message: str) -> bool:
    """Requires a size to be 1 or `target`. Says whether only the call can tell which."""
    if is_one(size) or surely(size == target):
        return False
    if not _may_stretch(size, target):
        has_namesakes = isinstance(size, Scalar) and any(len(each) > 1 for each in size.graph.named_sizes.values())
        require(size == target, message + "; sizes that the inputs give one name must be equal" * has_namesakes)
        return False
    if not (isinstance(target, Scalar) and isinstance(size, Scalar) and size.value in _covered(target)):
        require((size == target) | (size == 1), message)
    return True


def _may_stretch(size: Dim, other: Dim) -> bool:
    """Whether a dynamic size may be 1 in a call where the other is not."""
    if isinstance(size, int) or not size.graph.broadcasts_dynamic_sizes or surely(size != 1):
        return False
    facts = size.graph.facts
    own, others, one = (facts.of(ir_size(each)) for each in (size, other, 1))
    with facts.scope():
        # Inputs' sizes of one name are equal. That is only checked where it matters, since files misuse the names.
        for first, *rest in size.graph.named_sizes.values():
            for namesake in rest:
                facts.assume_equal(facts.of(namesake), facts.of(first))
        if facts.proves_equal(own, others):
            return False
        facts.assume_equal(own, one)
        return not facts.proves_equal(others, one)
