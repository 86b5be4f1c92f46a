"""Calls, and the functions that they run."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.gpu import kernels
from tensorc.dialects.runner import library_print
from tensorc.dialects.scf_regions import ExecuteRegionOp
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.machine import Context, Frame, Routine
from tensorc.interpreter.micro_kernels import call_micro_kernel, is_known_micro_kernel
from tensorc.interpreter.ops.printing import library_kernel
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.interpreter.threads.accesses import attributed_buffers
from tensorc.interpreter.threads.branches import Branching
from tensorc.interpreter.threads.lockstep import running
from tensorc.interpreter.threads.values import Varying
from tensorc.ir.operation import Region, Value
from tensorc.ir.types import MemRefType

MOST_NESTED_CALLS = 1000
_PYTHON_FRAMES_A_CALL = 16


@contextmanager
def room_for_nested_calls() -> Iterator[None]:
    """For runs in several threads: the limit on recursion is the process's, so neither may lower it under the other."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 2 * MOST_NESTED_CALLS * _PYTHON_FRAMES_A_CALL))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def region_runner(region: Region) -> Callable[[Frame, Sequence[Any]], list[Any]]:
    """Runs a region from its entry block to a terminator that has no successors.

    The kernel of a branch gives the position of the successor to go to, and that block's arguments.
    """
    routines = {block: Routine(block) for block in region.blocks}
    branches = {block: kernel_of(block.terminator) for block in region.blocks if block.terminator.successors}
    branching = cache(lambda: Branching(region, routines, branches))

    def run(frame: Frame, values: Sequence[Any]) -> list[Any]:
        if branches and frame.context.lockstep:
            return branching().run(frame, values)
        block = region.block
        while block in branches:
            successor, values = branches[block](*routines[block].run(frame, values))
            block = block.terminator.successors[successor]
        return routines[block].run(frame, values)

    return run


@interprets(ExecuteRegionOp, frame=True)
def _execute_region(op: ExecuteRegionOp) -> Kernel:
    run = region_runner(op.region)
    return lambda frame: packed(run(frame, ()))


def _function_runner(function: FunctionLike) -> Callable[[Frame, Sequence[Any]], list[Any]]:
    run_body = region_runner(function.region)
    read_only = {
        value.index: f"argument {value.index} of @{function.sym_name}"
        for value in function.parameters
        if isinstance(value.type, MemRefType)
        and function.argument_attributes(value.index).get("bufferization.writable") is False
    }

    def run(frame: Frame, arguments: Sequence[Any]) -> list[Any]:
        guard = frame.context.watch.read_only
        given = [
            guard(x, read_only[i]) if i in read_only and not isinstance(x, Varying) else x
            for i, x in enumerate(arguments)
        ]
        buffers = attributed_buffers(function, running(frame)) if isinstance(function, kernels.FuncOp) else []
        return run_body(frame, [*given, *buffers])

    return run if read_only or isinstance(function, kernels.FuncOp) else run_body


def call_function(context: Context, function: FunctionLike, arguments: Sequence[Any]) -> list[Any]:
    prepared = context.memory.functions
    if function not in prepared:
        type = function.function_type
        if function.is_declaration and is_known_micro_kernel(function.sym_name):
            return call_micro_kernel(function.sym_name, type.inputs, arguments, type.results)
        if function.is_declaration and context.watch.stands_in:
            return context.watch.stand_in(
                f"@{function.sym_name}", list(map(Value, type.inputs)), arguments, type.results
            )
        if function.is_declaration:
            raise Trap(f"calls @{function.sym_name}, which has no body")
        prepared[function] = _function_runner(function)
    if context.depth >= MOST_NESTED_CALLS:
        raise Trap(f"nests calls more than {MOST_NESTED_CALLS} deep")
    context.depth += 1
    limit, needed = sys.getrecursionlimit(), 2 * context.depth * _PYTHON_FRAMES_A_CALL
    if limit < needed:
        sys.setrecursionlimit(needed)
    try:
        return prepared[function](Frame(context), arguments)
    except RecursionError:
        raise Trap(f"nests calls {context.depth} deep, which overflows the stack") from None
    finally:
        context.depth -= 1
        if limit < needed:
            sys.setrecursionlimit(limit)


@interprets(CallLike, frame=True)
def _call(op: CallLike) -> Kernel:
    callee = op.function
    if known := library_print(callee):
        print = library_kernel(known, callee.function_type.inputs)
        return lambda frame, *arguments: print(*arguments)

    def call(frame: Frame, *arguments: Any) -> Any:
        return packed(call_function(frame.context, callee, arguments))

    return call
