"""The ops and library functions that print, in the format of MLIR's runner libraries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import runner, vector
from tensorc.interpreter.buffers import address_of, buffer_of, offset_of, stated_strides
from tensorc.interpreter.elements import signed_reader, unsigned_reader
from tensorc.interpreter.printing import Number, Printed
from tensorc.interpreter.registry import Kernel, Role, interprets, interprets_threads
from tensorc.interpreter.watch import active_watch
from tensorc.ir.fields import ANY_MEMREF
from tensorc.ir.operation import Op
from tensorc.ir.types import MemRefType, Type, VectorType, row_major_strides

_ELEMENTS_A_STEP = 10


def _elements(value: Any, type: Type, form: str) -> Iterator[Printed]:
    """What is printed for each element, in row-major order."""
    array = np.asarray(value, memory_dtype(type)).reshape(-1)
    active_watch().spend(array.size // _ELEMENTS_A_STEP)
    if array.dtype.kind == "c":
        return (("(", Number(form, z.real), ",", Number(form, z.imag), ")") for z in array.tolist())
    if form == "float":
        array = array.astype(np.float64)
    else:
        array = (signed_reader if form in runner.SIGNED_FORMS else unsigned_reader)(type)(array)
    return ((Number(form, number),) for number in array.tolist())


def _nested(
    elements: Iterator[Printed], shape: Sequence[int], brackets: Sequence[str], separator: Callable[[int], str]
) -> Iterator[str | Number]:
    """`separator` gets the number of axes further in."""
    if not shape:
        yield from next(elements)
        return
    yield brackets[0]
    for position in range(shape[0]):
        if position:
            yield separator(len(shape) - 1)
        yield from _nested(elements, shape[1:], brackets, separator)
    yield brackets[1]


@interprets(runner.RunnerPrintOp)
def _runner_print(op: runner.RunnerPrintOp) -> Kernel:
    text, form = op.text, op.form
    if op.value is None or form is None:
        return lambda: active_watch().print([text])
    type = op.value.type
    return lambda value: active_watch().print([text, *next(_elements(value, type, form))])


@interprets(vector.PrintOp)
def _vector_print(op: vector.PrintOp) -> Kernel:
    ending = op.ending
    if op.source is None:
        return lambda: active_watch().print([ending])
    type, form = op.source.type, runner.form_of(op.source.type.element)

    def print(value: Any) -> None:
        shape = np.shape(value) or ([1] if isinstance(type, VectorType) else [])
        active_watch().print([*_nested(_elements(value, type, form), shape, ("( ", " )"), lambda _: ", "), ending])

    return print


def library_kernel(known: runner.LibraryPrint, inputs: Sequence[Type]) -> Kernel:
    if not inputs:
        return lambda: active_watch().print([known.text])
    (type,) = inputs
    if not known.is_array:
        return lambda value: active_watch().print(next(_elements(value, type, known.form)))

    def print(array: Array) -> None:
        rank, pieces = array.ndim, [known.text, *_metadata(array, type)]
        if known.shows_data:
            elements = _elements(array, type, known.form)
            data = _nested(
                elements,
                array.shape or [1],
                "[]",
                lambda inner: ", " + "\n" * bool(inner) + " " * (max(rank, 1) - inner),
            )
            pieces += [" data = \n", *data]
        active_watch().print([*pieces, "\n"])

    return print


def _metadata(array: Array, type: Type) -> Iterator[str | Number]:
    """A tensor shows as a new buffer would."""
    start, offset, strides = address_of(array), 0, list(row_major_strides(array.shape))
    if ANY_MEMREF.accepts(type):
        ranked = type if isinstance(type, MemRefType) else None
        start, offset, strides = buffer_of(array, ranked).start, offset_of(array, ranked), stated_strides(array, ranked)
    yield from ("base@ = ", Number("address", start), f" rank = {array.ndim} offset = ", Number("layout", offset))
    for name, form, numbers in (("sizes", "size", array.shape), ("strides", "layout", strides)):
        yield f" {name} = "
        yield from _nested(((Number(form, number),) for number in numbers), [array.ndim], "[]", lambda _: ", ")


@interprets_threads(runner.RunnerPrintOp, role=Role.OWN)
def _in_each_thread(op: Op) -> None:
    return None
