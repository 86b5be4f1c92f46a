"""Drops functions, and their arguments and results."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike
from tensorc.ir.attributes import DictAttr
from tensorc.ir.operation import Op, Value
from tensorc.ir.symbols import referenced_symbols, symbol_name
from tensorc.ir.types import FunctionType, Type
from tensorc.reducer.edits import Edit


def used_symbols(module: Op) -> set[str]:
    return {name for op in module.walk() for name in referenced_symbols(op)}


def defined_functions(module: Op) -> list[FunctionLike]:
    return [function for function in module.find(FunctionLike) if not function.is_declaration]


def free_functions(module: Op) -> list[FunctionLike]:
    """Those that nothing calls, whose signatures may therefore change."""
    # An export names its function, but doesn't pass it anything.
    called = {name for op in module.walk() if op.operands or op.results for name in referenced_symbols(op)}
    called |= {call.callee for call in module.find(CallLike)}
    return [function for function in defined_functions(module) if function.sym_name not in called]


def returns(function: FunctionLike) -> list[ReturnLike]:
    return [block.last for block in function.region.blocks if isinstance(block.last, ReturnLike)]


def update_type(function: FunctionLike) -> None:
    exits = returns(function)
    results = [value.type for value in exits[0].values] if exits else function.function_type.results
    function.function_type = FunctionType(function.body.argument_types, results)


def add_argument(function: FunctionLike, type: Type) -> Value:
    argument = function.body.add_argument(type)
    function.arg_attrs = (*function.arg_attrs, DictAttr()) if function.arg_attrs else ()
    update_type(function)
    return argument


def add_result(function: FunctionLike, value: Value) -> None:
    for exit in returns(function):
        exit.values = [*exit.values, value]
    function.res_attrs = (*function.res_attrs, DictAttr()) if function.res_attrs else ()
    update_type(function)


def erase_argument(function: FunctionLike, argument: Value) -> None:
    function.arg_attrs = tuple(entry for index, entry in enumerate(function.arg_attrs) if index != argument.index)
    function.body.erase_argument(argument)
    update_type(function)


def erase_results(function: FunctionLike, positions: Collection[int]) -> None:
    for exit in returns(function):
        exit.values = [value for index, value in enumerate(exit.values) if index not in positions]
    function.res_attrs = tuple(entry for index, entry in enumerate(function.res_attrs) if index not in positions)
    update_type(function)


def _calls_of(module: Op, function: FunctionLike) -> list[CallLike]:
    return [call for call in module.find(CallLike) if call.callee == function.sym_name]


def drop_symbols(module: Op) -> list[Edit]:
    """What only a dropped function called becomes public, so that it can be tested alone."""

    def drop(op: Op) -> None:
        if op.parent is None:
            return
        own, table, following = used_symbols(op), op.block, op.next
        op.detach()
        used = used_symbols(module)
        if symbol_name(op) in used:
            table.insert(op, following)
            return
        for function in defined_functions(module):
            if function.sym_name in own - used:
                function.visibility = None

    tables = [op for op in module.walk() if op.is_symbol_table]
    members, used = [op for table in tables for op in table.children() if not op.is_terminator], used_symbols(module)
    return [partial(drop, op) for op in sorted(members, key=lambda op: symbol_name(op) in used)]


def drop_results(module: Op) -> list[Edit]:
    def drop(function: FunctionLike, position: int) -> None:
        calls = _calls_of(module, function)
        if any(call.results[position].is_used for call in calls):
            return
        erase_results(function, [position])
        for call in calls:
            del call.results[position]
            for index, result in enumerate(call.results):
                result.index = index

    # From the last on, so that the positions of those to come hold.
    return [
        partial(drop, function, position)
        for function in defined_functions(module)
        for position in reversed(range(len(function.function_type.results)))
    ]


def drop_arguments(module: Op) -> list[Edit]:
    def drop(function: FunctionLike, argument: Value) -> None:
        for call in _calls_of(module, function):
            call.arguments = [value for index, value in enumerate(call.arguments) if index != argument.index]
        erase_argument(function, argument)

    return [
        partial(drop, function, argument)
        for function in defined_functions(module)
        for argument in function.body.arguments
        if not argument.is_used
    ]
