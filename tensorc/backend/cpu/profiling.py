"""Lets the runtime time each dispatch. While nobody profiles, that costs a load and a branch in two calls."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tensorc.backend.cpu import abi
from tensorc.backend.cpu.frame import Frame
from tensorc.backend.linking import FIRST_ROW
from tensorc.backend.llvm.operands import INT64, VOID, Operand, index
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree.work import Polynomial, work_of
from tensorc.ir.types import MemRefType, spell_size


@contextmanager
def profiled(frame: Frame, function: FuncOp) -> Iterator[None]:
    """Holds the translation of a function's body. Only a function with an estimate of its work is timed."""
    work = work_of(function)
    if work is None:
        yield
        return
    types = (type for type in function.function_type.inputs if isinstance(type, MemRefType))
    buffers = tuple("x".join([*map(spell_size, type.shape), str(type.element)]) for type in types)
    number, is_counted = len(frame.unit.dispatches), None not in (work.operations, work.bytes)
    location = function.location.detached()
    frame.unit.dispatches.append(abi.Dispatch(function.sym_name, location, work.loops, buffers, is_counted))
    start = frame.b.call_external("tensorc_begin_dispatch", INT64, frame.call)
    yield
    counts = (_evaluate(frame, function, terms or ()) for terms in (work.operations, work.bytes))
    frame.b.call_external("tensorc_end_dispatch", VOID, frame.linked_number(FIRST_ROW, number), start, *counts)


def _evaluate(frame: Frame, function: FuncOp, terms: Polynomial) -> Operand:
    total = index(0)
    for factor, *positions in terms:
        sizes = frame.operands(function.body.arguments[position] for position in positions)
        total = frame.b.add(total, frame.b.product([index(factor), *sizes]))
    return total
