from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import CallLike, FuncOp
from tensorc.dialects.memref import AllocOp
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.bufferization.scratch import (
    bound_allocation,
    hoist_out_of_loop,
    make_lifetimes_explicit,
    move_to_stack,
)


@dataclass(frozen=True)
class HoistAllocations(Pass, name="hoist-allocations", anchor=ModuleOp):
    """Gives bounded scratch buffers a static size, and moves the small ones out of their loops and onto the stack.

    A buffer that has no bound leaves the loops in which its unbounded sizes stay the same.
    """

    stack_bytes: int = option(16 << 10, help="The most that one function's buffers take on the stack.")
    largest_bound: int = option(4 << 20, help="A buffer whose bound is more bytes than this keeps its dynamic size.")

    def run(self, module: ModuleOp) -> None:
        calls = list(module.find(CallLike))
        callers, callees = {call.enclosing(FuncOp) for call in calls}, {call.callee for call in calls}
        for function in (op for op in module.body if isinstance(op, FuncOp)):
            make_lifetimes_explicit(function)
            for alloc in function.find(AllocOp):
                if alloc.dynamic_sizes and (declined := bound_allocation(alloc, self.largest_bound)):
                    storage = hoist_out_of_loop(alloc)
                    if storage is None:
                        report_decline(alloc, self.name, declined.reason, outcome="hoisted")
                    while storage is not None:
                        storage = hoist_out_of_loop(storage)
            may_recurse = function in callers and function.sym_name in callees
            if not may_recurse:
                move_to_stack(function, self.stack_bytes)
