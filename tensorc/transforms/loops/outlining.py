"""Moves a loop into a function of its own."""

from __future__ import annotations

from tensorc.dialects.func import CallOp, FuncOp, ReturnOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Region
from tensorc.ir.symbols import unused_name
from tensorc.ir.types import INDEX, FunctionType
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter


def outline(op: Op, name: str) -> tuple[FuncOp, CallOp] | Declined:
    """The new function comes before the one that held the op. It has its own copy of each constant index."""
    caller = next((each for each in op.ancestors() if each.is_isolated), None)
    if not isinstance(caller, FuncOp) or not op.regions or op.is_terminator:
        return Declined("the op has no body, or is not in a 'func.func'")
    used = dict.fromkeys(op.used_values())
    constants = [maker for value in used if value.type is INDEX and (maker := value.defining_op) and maker.is_constant]
    arguments = [value for value in used if value.defining_op not in constants]
    body = Block(value.type for value in arguments)
    name = unused_name(name, {getattr(each, "sym_name", "") for each in caller.block})
    type = FunctionType(body.argument_types, op.result_types)
    function = Builder().before(caller).insert(FuncOp(regions=[Region(body)], sym_name=name, function_type=type))
    inside, copies = Builder(body, op.location), dict(zip(arguments, body.arguments, strict=True))
    for constant in constants:
        copies[constant.result] = inside.insert(constant.clone()).result
    inside.insert(ReturnOp(inside.insert(op.clone(copies)).results))
    Rewriter().replace(op, call := CallOp(name, arguments, op.result_types))
    return function, call
