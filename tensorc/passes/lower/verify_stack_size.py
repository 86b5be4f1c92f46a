from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import memref, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.bufferization.scratch import most_bytes
from tensorc.transforms.size_guards import is_in_tile_loop, recorded_limit, with_cause

_DEFAULT_LIMIT = 32 << 10


@dataclass(frozen=True)
class VerifyStackSize(
    Pass, name="verify-stack-size", anchor=FunctionLike, aliases=["iree-llvmcpu-check-ir-before-llvm-conversion"]
):
    """Fails where a function's stack buffers are unbounded or too large, and names the op that needs the largest."""

    fail_on_out_of_bounds: bool = option(True, help="Do the check; with false, the pass accepts everything.")
    limit: int = option(0, help="The most bytes. With 0 it is the target's max_stack_allocation_size, or else 32768.")
    check_tiles: bool = option(False, help="Also count each tensor.empty in a loop as a stack buffer.")

    def run(self, function: FunctionLike) -> None:
        if not self.fail_on_out_of_bounds:
            return
        limit = self.limit or recorded_limit(function, "max_stack_allocation_size", _DEFAULT_LIMIT)
        buffers: list[memref.AllocaOp | tensor.EmptyOp] = list(function.find(memref.AllocaOp))
        buffers += filter(is_in_tile_loop, function.find(tensor.EmptyOp)) if self.check_tiles else ()
        sizes: dict[Op, int] = {op: _bytes_of(op) for op in buffers}
        if (total := sum(sizes.values())) > limit:
            worst = max(sizes, key=sizes.__getitem__)
            error = function.error(f"needs {total} bytes of stack, against a stack allocation limit of {limit}")
            error.note(worst.location, f"'{worst.name}' of {worst.result.type} takes {sizes[worst]} of those bytes")
            raise with_cause(error, worst.results)


def _bytes_of(op: memref.AllocaOp | tensor.EmptyOp) -> int:
    size = most_bytes(op.sizes, op.output.type.element_bytes)
    if size is None:
        error = op.error(f"is on the stack, but the sizes of {op.output.type} have no bound")
        raise with_cause(error, op.results)
    alignment = op.properties.get("alignment") or 1
    return -(-size // alignment) * alignment
