"""Functions and calls. A function returns a structure of its status and its results."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.backend.abi import Failure
from tensorc.backend.frame import Frame, Unit, require_representable, translates
from tensorc.backend.llvm.operands import INT64, LLVMType, Operand, index, listed, quoted, structure
from tensorc.backend.ops.buffers import stack_bytes
from tensorc.backend.profiling import profiled
from tensorc.dialects import func, memref
from tensorc.ir.diagnostics import printable
from tensorc.ir.types import MemRefType

_STACK_BUDGET = 4_000_000
"""About half of a thread's usual stack."""
_FRAME_BYTES = 4000
"""The least that a call is taken to need, which allows 1,000 nested ones, as in the interpreter."""
_LINKAGE_BYTES = 256


def _symbol(function: func.FuncOp) -> str:
    # The prefix keeps a function called `memcpy` or `llvm.fma` apart from those.
    name = function.sym_name
    # LLVM would copy other control characters, and bytes that aren't UTF-8, into assembly.
    is_plain = printable(name, kept="\n") == name
    return f"func.{name}" if is_plain else f"hex.{name.encode(errors='surrogateescape').hex()}"


def _returned_types(unit: Unit, function: func.FuncOp) -> list[LLVMType]:
    return [INT64, *unit.carrier_types(function.function_type.results)]


def translate_function(unit: Unit, function: func.FuncOp, may_recurse: bool) -> None:
    signature = function.function_type
    require_representable(function, (*signature.inputs, *signature.results))
    if len(function.region.blocks) > 1:
        raise function.error(f"has {len(function.region.blocks)} blocks, but the back end takes only one")
    frame, returned = Frame(unit, _symbol(function)), structure(_returned_types(unit, function))
    b = frame.b
    arguments = [b.fresh(type) for type in unit.carrier_types(signature.inputs)]
    parameters = [frame.call, frame.stack_used, *arguments]
    if may_recurse:
        _limit_depth(frame, function)
    frame.bind(function.body.arguments, arguments)
    with profiled(frame, function):
        frame.translate(function.body)
    b.leave(b.aggregate(returned, [index(0), *frame.carriers(function.body.terminator.operands)]))
    if frame.exit.edges:
        b.leave(b.aggregate(returned, [frame.enter_exit()]))
    frame.define(returned, parameters)


def _limit_depth(frame: Frame, function: func.FuncOp) -> None:
    buffers = sum(stack_bytes(op) or 0 for op in function.find(memref.AllocaOp))
    values = (value for op in function.walk() for value in op.results if value.type.is_static)
    # At worst every value is spilled. This doesn't depend on the target, so neither does the limit.
    spills = sum(8 if isinstance(v.type, MemRefType) else v.type.count * v.type.element_bytes for v in values)
    size = max(_FRAME_BYTES, buffers + spills + _LINKAGE_BYTES)
    frame.stack_used = frame.b.add(frame.stack_used, size)
    message = f"calls to @{function.sym_name} nest too deeply; the recursion limit is {_STACK_BUDGET // size} calls"
    frame.require(frame.b.compare("sle", frame.stack_used, _STACK_BUDGET), Failure(function.location, message))


def call(frame: Frame, callee: func.FuncOp, arguments: Sequence[Operand]) -> list[Operand]:
    b, types = frame.b, _returned_types(frame.unit, callee)
    operands = listed([frame.call, frame.stack_used, *arguments])
    returned = b.emit(structure(types), f"call {structure(types)} @{quoted(_symbol(callee))}({operands})")
    status, *results = (b.member(returned, position, type) for position, type in enumerate(types))
    frame.propagate(status)
    return results


@translates(func.CallOp)
def _call(frame: Frame, op: func.CallOp) -> None:
    callee = frame.unit.symbols[op.callee]
    if not isinstance(callee, func.FuncOp) or callee.is_declaration:
        raise op.error(f"calls @{op.callee}, which has no body")
    frame.bind(op.results, call(frame, callee, frame.carriers(op.arguments)))
