"""What a memref's type says about where its elements lie."""

from __future__ import annotations

from tensorc.ir.affine import AffineMap, Binary, dim
from tensorc.ir.operation import Value
from tensorc.ir.types import (
    DYNAMIC,
    MemRefType,
    StridedLayout,
    row_major_strides,
)


def memref_type(value: Value) -> MemRefType:
    assert isinstance(value.type, MemRefType), f"{value.type} is not a memref"
    return value.type


def admits_row_major(type: MemRefType) -> bool:
    """Whether every row-major array of the type's shape has the strides that the type states."""
    return all(
        stride in (dense, DYNAMIC) for stride, dense in zip(type.strides, row_major_strides(type.shape), strict=True)
    )


def axes_by_stride(type: MemRefType) -> list[int]:
    """The order in which the copy of an argument nests its axes, from the inside: the dynamic strides come last."""
    return sorted(range(type.rank), key=lambda axis: (type.strides[axis] == DYNAMIC, type.strides[axis], -axis))


def address_map(type: MemRefType) -> AffineMap:
    """The layout as a map, whose symbols an allocation binds. A dynamic offset's comes before those of the strides."""
    if type.mapping is not None:
        return type.mapping
    return type.layout.as_map() if type.layout else AffineMap.identity(type.rank)


def why_layout_cannot_run(type: MemRefType) -> str | None:
    """A map without strides runs as if row-major, which no op can tell apart unless elements share a place."""
    map = type.mapping
    if map is None or type.layout is not None:
        return None
    known = {result - result.constant for result in map.results}
    for atom, _ in (term for result in map.results for term in result.terms):
        if isinstance(atom, Binary) and {atom.lhs // atom.rhs, atom.lhs % atom.rhs} <= known:
            known.add(atom.lhs)
    if all(dim(axis) in known for axis in range(type.rank)):
        return None
    return f"can't run with the layout {map}, which is neither strided, a permutation nor a tiling"


def type_to_allocate(type: MemRefType) -> MemRefType | None:
    """The type of a new buffer that can be cast to `type` without anyone choosing its strides, if there is one."""
    if type.layout is None or (admits_row_major(type) and type.offset in (0, DYNAMIC)):
        return type.with_shape(type.shape)
    if DYNAMIC in type.strides:
        return None
    layout = StridedLayout(type.strides, 0 if type.offset == DYNAMIC else type.offset)
    return MemRefType(type.shape, type.element, layout, type.space)
