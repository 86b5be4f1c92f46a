"""Removes ops, and finds other values for those that used them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tensorc.dialects import linalg, tensor
from tensorc.dialects.func import FunctionLike, ReturnLike
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import TensorType, VectorType, is_scalar
from tensorc.reducer import functions
from tensorc.reducer.edits import Edit, is_scalar_constant, plain_constant, written_ops


def _is_preparation(op: Op) -> bool:
    """Whether the op only makes what others need, such as a size or an init, and so goes when they go."""
    if op.is_constant or isinstance(op, (tensor.EmptyOp, linalg.FillOp)) or not op.results:
        return bool(op.results)
    has_data = any(isinstance(value.type, (TensorType, VectorType)) for value in op.operands)
    return (
        op.effects() is not Effect.WRITE and not op.regions and (not has_data or all(map(is_scalar, op.result_types)))
    )


def _remove(op: Op, function: FunctionLike | None) -> None:
    """Cuts the results into arguments of `function`, and returns what only this op used, so that all else counts."""
    if op.parent is None or (function is None and op.is_used):
        return
    used = dict.fromkeys(op.used_values())
    for result in op.results if function else ():
        assert function is not None
        if len(exits := functions.returns(function)) == 1:
            functions.erase_results(function, [index for index, it in enumerate(exits[0].values) if it is result])
        if result.is_used:
            result.replace_uses_with(functions.add_argument(function, result.type))
    op.erase()
    for value in used:
        if function and _would_be_lost(value, function):
            functions.add_result(function, value)


def _would_be_lost(value: Value, function: FunctionLike) -> bool:
    producer = value.defining_op
    if producer is None or producer.parent is not function.body or _is_preparation(producer):
        return False
    return isinstance(value.type, TensorType) and not value.is_used and isinstance(function.body.last, ReturnLike)


def _removals(module: Op, ops: list[Op]) -> list[Edit]:
    free = set(functions.free_functions(module))
    owners = ((op, op.enclosing(FunctionLike)) for op in ops if not op.is_terminator)
    return [partial(_remove, op, owner if owner in free else None) for op, owner in owners if owner]


def remove_layers(module: Op) -> list[Edit]:
    """Any run of a function's ops can go and leave the rest at work, so halving finds the few that matter."""
    ops = [op for function in functions.defined_functions(module) for op in function.children()]
    return _removals(module, [op for op in ops if not _is_preparation(op)])


def remove_any_op(module: Op) -> list[Edit]:
    return _removals(module, [op for op in written_ops(module) if not (is_scalar_constant(op) and op.is_used)])


def erase_dead_ops(module: Op) -> list[Edit]:
    return _removals(module, [op for op in written_ops(module) if op.is_dead])


def _stand_ins(result: Value) -> list[Value]:
    """The operands that could replace a result. An empty tensor would only make the program meaningless."""
    assert result.defining_op is not None
    operands = dict.fromkeys(result.defining_op.operands)
    return [value for value in operands if value.type is result.type and not value.defined_by(tensor.EmptyOp)]


def bypass_ops(module: Op, choice: int) -> list[Edit]:
    """Replaces each result by one of the operands that have its type."""

    def bypass(result: Value) -> None:
        op = result.defining_op
        if op and op.parent and (stand_ins := _stand_ins(result)[choice:]):
            result.replace_uses_with(stand_ins[0])
            if not op.is_used:
                op.erase()

    results = [result for op in written_ops(module) for result in op.results if result.is_used]
    return [partial(bypass, result) for result in results if len(_stand_ins(result)) > choice]


def use_constants(module: Op) -> list[Edit]:
    def replace(result: Value) -> None:
        if result.defining_op and result.defining_op.parent:
            result.replace_uses_with(plain_constant(result.defining_op, result.type))

    results = [result for op in written_ops(module) if not op.is_constant for result in op.results if result.is_used]
    return [partial(replace, it) for it in results if is_scalar(it.type) or isinstance(it.type, VectorType)]


def drop_operands(module: Op) -> list[Edit]:
    """Drops one of a list of operands, for the ops that stay valid then."""

    def drop(op: Op, field: str, index: int) -> None:
        setattr(op, field, [value for position, value in enumerate(getattr(op, field)) if position != index])

    return [
        partial(drop, op, field.name, index)
        for op in written_ops(module)
        if not (op.regions or op.is_terminator)
        for field in op.schema.operands
        if isinstance(listed := getattr(op, field.name), list) and listed == field.values(op)
        for index in range(len(listed))
    ]


@contextmanager
def tidying(module: Op) -> Iterator[None]:
    """Afterwards erases the ops and arguments that became unused. A test may want those that were so before."""
    dead = {op for op in written_ops(module) if op.is_dead}
    unused = {value for it in functions.defined_functions(module) for value in it.body.arguments if not value.is_used}
    yield
    for op in reversed(written_ops(module)):
        if op.is_dead and op not in dead:
            op.erase()
    for function in functions.free_functions(module):
        for argument in function.body.arguments[::-1]:
            if not argument.is_used and argument not in unused:
                functions.erase_argument(function, argument)
