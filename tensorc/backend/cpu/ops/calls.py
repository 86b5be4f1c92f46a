"""Functions and calls. A function returns a structure of its status and, unless they are many, its results."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.backend.cpu.abi import Failure
from tensorc.backend.cpu.frame import Frame, Unit, require_representable, translates
from tensorc.backend.cpu.ops.buffers import stack_bytes
from tensorc.backend.cpu.profiling import profiled
from tensorc.backend.linking import FAILURES_BEFORE, function_symbol
from tensorc.backend.llvm.operands import INT64, POINTER, LLVMType, Operand, index, listed, quoted, structure
from tensorc.dialects import func, memref, scf
from tensorc.ir.types import MemRefType, VectorType

_STACK_BUDGET = 4_000_000
"""About half of a thread's usual stack."""
_FRAME_BYTES = 4000
"""The least that a call is taken to need, which allows 1,000 nested ones, as in the interpreter."""
_LINKAGE_BYTES = 256
_MOST_RETURNED = 16
"""More results than this go through memory, since building a structure spells its whole type for each member."""
_SLOTS = Operand(POINTER, "%slots")


def _result_types(unit: Unit, function: func.FuncOp) -> tuple[list[LLVMType], list[LLVMType]]:
    """The types that the function returns, from its status on, and those that it stores in its caller's slots."""
    types = unit.carrier_types(function.function_type.results)
    is_stored = len(types) > _MOST_RETURNED and not any(type.lanes for type in types)
    return ([INT64], types) if is_stored else ([INT64, *types], [])


def translate_function(unit: Unit, function: func.FuncOp, may_recurse: bool) -> None:
    signature = function.function_type
    require_representable(function, (*signature.inputs, *signature.results))
    if len(function.region.blocks) > 1:
        raise function.error(f"has {len(function.region.blocks)} blocks, but the back end takes only one")
    types, stored = _result_types(unit, function)
    frame, returned = Frame(unit, function_symbol(function.sym_name)), structure(types)
    b = frame.b
    arguments = [b.fresh(type) for type in unit.carrier_types(signature.inputs)]
    parameters = [frame.call, frame.stack_used, *arguments, *[_SLOTS] * bool(stored)]
    if may_recurse:
        _limit_depth(frame, function)
    frame.bind(function.body.arguments, arguments)
    with profiled(frame, function):
        frame.translate(function.body)
    results = frame.carriers(function.body.terminator.operands)
    for position, result in enumerate(results if stored else ()):
        b.store(result, b.advance(_SLOTS, INT64, position))
    b.leave(b.aggregate(returned, [index(0), *results][: len(types)]))
    if frame.exit.edges:
        status = frame.enter_exit()
        b.leave(b.aggregate(returned, [b.add(status, frame.linked_number(FAILURES_BEFORE, 0))]))
    frame.define(returned, parameters, "hidden" if unit.numbers else "internal", is_glue=_is_glue(function))


def _is_glue(function: func.FuncOp) -> bool:
    """Whether the function leaves the work to those that it calls: it has no vectors, and no loop without a call."""
    ops = function.walk()[1:]
    loops = (op for op in ops if isinstance(op, (scf.ForOp, scf.ForallOp, scf.WhileOp)))
    has_vectors = any(isinstance(value.type, VectorType) for op in ops for value in op.operands)
    return not has_vectors and all(any(loop.find(func.CallOp)) for loop in loops)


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
    b, (types, stored) = frame.b, _result_types(frame.unit, callee)
    slots = [b.stack_slot(INT64, len(stored))] if stored else []
    operands = [frame.call, frame.stack_used, *arguments, *slots]
    head, imports = f"{structure(types)} @{quoted(function_symbol(callee.sym_name))}", frame.unit.listing.imports
    if callee.sym_name in frame.unit.linked_functions and head not in imports:
        imports[head] = f"declare hidden {head}({listed(operand.type for operand in operands)}) #0"
    returned = b.emit(structure(types), f"call {head}({listed(operands)})")
    status, *results = (b.member(returned, position, type) for position, type in enumerate(types))
    frame.propagate(status)
    return results + [b.load(type, b.advance(slots[0], INT64, position)) for position, type in enumerate(stored)]


@translates(func.CallOp)
def _call(frame: Frame, op: func.CallOp) -> None:
    callee = frame.unit.symbols[op.callee]
    if not isinstance(callee, func.FuncOp) or (callee.is_declaration and op.callee not in frame.unit.linked_functions):
        raise op.error(f"calls @{op.callee}, which has no body")
    frame.bind(op.results, call(frame, callee, frame.carriers(op.arguments)))
