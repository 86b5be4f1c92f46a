"""The form in which a value passes a branch or a loop, which only arrays and scalars can.

Where paths meet, each must give the same form: the `joined` one of all. That is only known once they are built, so
they are built again for as long as it widens.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Value
from tensorc.frontends.onnx.values.optionals import Optional
from tensorc.frontends.onnx.values.sequences import Listed, Packed, Sizes, TensorSequence, common_sizes
from tensorc.ir.operation import Block


@dataclass(frozen=True, eq=False)
class TensorForm:
    dtype: ar.DType
    sizes: Sizes


@dataclass(frozen=True, eq=False)
class ListForm:
    dtype: ar.DType | None
    elements: tuple[TensorForm, ...]


@dataclass(frozen=True, eq=False)
class PackedForm:
    dtype: ar.DType
    sizes: Sizes


@dataclass(frozen=True, eq=False)
class OptionalForm:
    element: Form | None


Form = TensorForm | ListForm | PackedForm | OptionalForm


class MismatchError(ar.BuildError):
    """Two values have no form in common."""


def sizes_outside(sizes: Sizes, block: Block | None) -> Sizes:
    return tuple(None if isinstance(size, ar.Scalar) and size.value.block is block else size for size in sizes)


def form_of(value: Value, inside: Block | None = None) -> Form:
    """Sizes that are computed in the block `inside` don't count as known."""
    if isinstance(value, Optional):
        return OptionalForm(None if value.element is None else form_of(value.element, inside))
    if isinstance(value, Listed):
        return ListForm(value.dtype, tuple(TensorForm(x.dtype, sizes_outside(x.shape, inside)) for x in value.elements))
    if isinstance(value, TensorSequence):
        assert value.dtype is not None and value.sizes is not None
        return PackedForm(value.dtype, sizes_outside(value.sizes, inside))
    return TensorForm(value.dtype, sizes_outside(value.shape, inside))


def joined(first: Form, second: Form) -> Form:
    """This is `first` itself if the second fits in it. The builder keeps track of the sizes of tensors."""
    if isinstance(first, OptionalForm) or isinstance(second, OptionalForm):
        a, b = (form.element if isinstance(form, OptionalForm) else form for form in (first, second))
        element = joined(a, b) if a and b else a or b
        return first if isinstance(first, OptionalForm) and element is a else OptionalForm(element)
    if isinstance(first, TensorForm) or isinstance(second, TensorForm):
        is_tensor = isinstance(first, TensorForm) and isinstance(second, TensorForm)
        if not is_tensor or first.dtype is not second.dtype or _ranks(first) != _ranks(second):
            raise MismatchError(f"{_spelt(first)} and {_spelt(second)}")
        return first
    dtype = first.dtype or second.dtype
    if second.dtype not in (None, dtype):
        raise MismatchError(f"{_spelt(first)} and {_spelt(second)}")
    if isinstance(first, ListForm) and isinstance(second, ListForm) and _ranks(first) == _ranks(second):
        return first if dtype is first.dtype else replace(first, dtype=dtype)
    sizes = None
    for form in (first, second):
        for each in form.elements if isinstance(form, ListForm) else [form]:
            sizes = common_sizes(sizes, each.sizes)
    assert dtype is not None and sizes is not None
    is_same = isinstance(first, PackedForm) and all(a is b for a, b in zip(first.sizes, sizes, strict=True))
    return first if is_same else PackedForm(dtype, sizes)


def _ranks(form: TensorForm | ListForm | PackedForm) -> list[int]:
    return [len(each.sizes) for each in (form.elements if isinstance(form, ListForm) else [form])]


def _spelt(form: TensorForm | ListForm | PackedForm) -> str:
    if not isinstance(form, TensorForm):
        return f"a sequence of {form.dtype}"
    return f"{form.dtype}[{', '.join('?' if size is None else str(size) for size in form.sizes)}]"


def as_items(graph: ar.Graph, values: Sequence[Value], forms: Sequence[Form]) -> list[ar.Item]:
    return [item for value, form in zip(values, forms, strict=True) for item in _items(graph, value, form)]


def _items(graph: ar.Graph, value: Value | None, form: Form) -> list[ar.Item]:
    """None gives a filler."""
    match form:
        case OptionalForm(None):
            return []
        case OptionalForm(element) if element is not None:
            optional = Optional.of(value)
            return [ar.scalar(graph, optional.is_present, ar.BOOL), *_items(graph, optional.element, element)]
        case PackedForm(dtype, sizes):
            return Packed.of(Listed(graph, dtype) if value is None else value, dtype, sizes).items()
        case ListForm(_, elements):
            return as_items(graph, [None] * len(elements) if value is None else value.elements, elements)
    assert isinstance(form, TensorForm)
    return [ar.full(graph, [0 if n is None else n for n in form.sizes], 0, form.dtype) if value is None else value]


def from_items(graph: ar.Graph, items: Iterator[ar.Item], forms: Sequence[Form]) -> list[Value]:
    return [_value(graph, items, form) for form in forms]


def _value(graph: ar.Graph, items: Iterator[ar.Item], form: Form) -> Value:
    match form:
        case OptionalForm(None):
            return Optional(False, None)
        case OptionalForm(element) if element is not None:
            is_present = next(items)
            assert isinstance(is_present, ar.Scalar)
            return Optional(is_present, _value(graph, items, element))
        case PackedForm(_, sizes):
            return Packed.from_items(sizes, list(islice(items, 4)))
        case ListForm(dtype, elements):
            return Listed(graph, dtype, tuple(from_items(graph, items, elements)))
    return next(items)
