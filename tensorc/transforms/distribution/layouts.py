"""Layouts, axis by axis. A thread's part has the batch axes, then the outer ones, then those of the elements."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import NamedTuple

from tensorc.dialects.iree.vector_layouts import NestedLayout
from tensorc.ir.types import Shape


class Axis(NamedTuple):
    subgroups: int = 1
    batches: int = 1
    outers: int = 1
    threads: int = 1
    elements: int = 1
    subgroup_stride: int = 0
    thread_stride: int = 0

    @property
    def size(self) -> int:
        return math.prod(self[:5])

    @property
    def local(self) -> Shape:
        return self.batches, self.outers, self.elements


Layout = tuple[Axis, ...]


class Factor(NamedTuple):
    """A digit of an element's row-major position: a subgroup's, a thread's, or one within a thread."""

    holder: str
    size: int
    stride: int = 0


def axes_of(layout: NestedLayout) -> Layout:
    return tuple(Axis(*column) for column in zip(*astuple(layout), strict=True))


def part_shape(layout: Layout) -> Shape:
    return tuple(axis.local[level] for level in range(3) for axis in layout)


def part_axes(axes: Sequence[int], rank: int) -> list[int]:
    """Where some axes of a vector are in a thread's part."""
    return [level * rank + axis for level in range(3) for axis in axes]


def basis_of(digits: Iterable[tuple[int, int]]) -> tuple[list[int], list[int | None]] | None:
    """The sizes that split an id into digits of these sizes and strides, and which coordinate each digit is.

    Coordinate 0 is what lies above them all. There is no basis where digits overlap.
    """
    listed, basis, covered = list(digits), list[int](), 1
    depths: dict[int, int] = {}
    for position, (size, stride) in sorted(enumerate(listed), key=lambda entry: entry[1][1]):
        if size == 1:
            continue
        if stride < covered or stride % covered:
            return None
        basis += [stride // covered] * (stride > covered)
        depths[position], covered = len(basis), size * stride
        basis.append(size)
    return basis[::-1], [len(basis) - depths[at] if at in depths else None for at in range(len(listed))]


def thread_digits(layout: Layout) -> list[tuple[int, int]]:
    return [(axis.threads, axis.thread_stride) for axis in layout]


def subgroup_digits(layout: Layout, subgroup_size: int) -> list[tuple[int, int]]:
    return [(axis.subgroups, axis.subgroup_stride * subgroup_size) for axis in layout]


def has_distinct_holders(layout: Layout) -> bool:
    return None not in (basis_of(thread_digits(layout)), basis_of(subgroup_digits(layout, 1)))


def factors_of(layout: Layout) -> list[Factor]:
    """Equal for layouts, of any shapes, that give each thread the same elements in the same order."""
    merged: list[Factor] = []
    for axis in layout:
        for factor in (
            Factor("subgroup", axis.subgroups, axis.subgroup_stride),
            Factor("local", axis.batches * axis.outers),
            Factor("thread", axis.threads, axis.thread_stride),
            Factor("local", axis.elements),
        ):
            if merged and merged[-1].holder == factor.holder and merged[-1].stride == factor.size * factor.stride:
                merged[-1] = factor._replace(size=merged[-1].size * factor.size)
            elif factor.size > 1:
                merged.append(factor)
    return merged


def reshaped(layout: Layout, shape: Shape) -> Layout | None:
    """The layout of a shape cast that moves nothing between threads."""
    pending, axes = factors_of(layout), list[Axis]()
    for size in reversed(shape):
        axis = Axis()
        while size > 1:
            holder, whole, stride = pending.pop()
            taken = math.gcd(size, whole)
            if taken not in (size, whole) or axis.subgroups > 1:
                return None
            pending += [Factor(holder, whole // taken, stride * taken)] * (taken < whole)
            size //= taken
            if holder == "subgroup":
                axis = axis._replace(subgroups=taken, subgroup_stride=stride)
            elif holder == "local":
                axis = axis._replace(batches=taken) if axis.threads > 1 else axis._replace(elements=taken)
            elif axis.threads == 1:
                axis = axis._replace(threads=taken, thread_stride=stride)
            else:
                return None
        axes.append(axis)
    return tuple(reversed(axes))
