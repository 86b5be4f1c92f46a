"""Finds where a call starts to change its instance's state, so that the runtime can tell what a failure has left."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tensorc.dialects import memref, scf
from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike
from tensorc.dialects.globals import ENDS_INITIALIZERS, NEVER_HALF_WRITTEN, GlobalLoadLike, GlobalStoreLike
from tensorc.dialects.gpu.launches import LaunchLike
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType
from tensorc.transforms.gpu.accesses import accesses_of


def state_marks(functions: Iterable[Op], symbols: Mapping[str, Op]) -> dict[Op, bool]:
    """True for each op that may write state, and False for one that ends the initializers, which leave it whole."""
    marks: dict[Op, bool] = {}
    buffers: list[Value] = []
    calls: dict[str, list[Op]] = defaultdict(list)
    for op in (op for function in functions for op in function.walk()):
        if isinstance(op, CallLike):
            calls[op.callee].append(op)
        elif isinstance(op, (memref.GetGlobalOp, GlobalLoadLike, GlobalStoreLike)):
            variable = symbols[op.symbol]
            if ENDS_INITIALIZERS in variable.attributes:
                stores = (user for user in op.result.users if isinstance(user, memref.StoreOp))
                marks |= {store: False for store in stores if _on_calling_thread(store) is store}
            elif _may_be_half_written(variable):
                buffers += op.results
                marks |= {_on_calling_thread(op): True} if isinstance(op, GlobalStoreLike) else {}
    return marks | dict.fromkeys(map(_on_calling_thread, _writers(buffers, calls, symbols)), True)


def _may_be_half_written(variable: Op) -> bool:
    is_constant = isinstance(variable, memref.GlobalOp) and variable.is_read_only
    return not is_constant and NEVER_HALF_WRITTEN not in variable.attributes


def _on_calling_thread(op: Op) -> Op:
    """The op, or the parallel loop or kernel that holds it."""
    return [op, *(holder for holder in op.ancestors() if isinstance(holder, (scf.ForallOp, LaunchLike)))][-1]


def _writers(buffers: list[Value], calls: Mapping[str, list[Op]], symbols: Mapping[str, Op]) -> Iterator[Op]:
    """The ops that may write to one of the buffers, under any name that it gets."""
    seen = set(buffers)
    while buffers:
        buffer = buffers.pop()
        for user, position in buffer.uses:
            if isinstance(user, CallLike):
                callee = symbols[user.callee]
                assert isinstance(callee, FunctionLike)
                if callee.argument_attributes(position).get("bufferization.writable") is not False:
                    yield user
            elif any(access.is_write and access.buffer is buffer for access in accesses_of(user)):
                yield user
            names = [name for name in _names_from(user, calls) if isinstance(name.type, MemRefType)]
            buffers += (name for name in names if name not in seen)
            seen.update(names)


def _names_from(user: Op, calls: Mapping[str, list[Op]]) -> list[Value]:
    """The values under which an op may pass an operand on."""
    op = user.parent_op if user.is_terminator and user.parent_op else user
    if isinstance(user, ReturnLike) and isinstance(op, FunctionLike):
        return [result for call in calls[op.sym_name] for result in call.results]
    return [*op.results, *(value for region in op.regions for block in region.blocks for value in block.arguments)]
