"""Turns `iree.abi.output` on an argument into a `hal.tensor.alias` of the result."""

from __future__ import annotations

from collections.abc import Mapping

from tensorc.convention.storage import OUTPUT_KEY, stored_results
from tensorc.dialects import arith, func
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.iree import hal
from tensorc.dialects.sizes import size_of
from tensorc.ir.attributes import DictAttr
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.symbols import symbol_table, unused_name
from tensorc.ir.types import INDEX, FunctionType, TensorType


def alias_stored_results(module: ModuleOp) -> None:
    """Only a call from outside stores them, so the module's own calls go to a private copy of the function."""
    functions = [op for op in module.body if isinstance(op, func.FunctionLike) and not op.is_declaration]
    storing = {function: stored for function in functions if (stored := stored_results(function))}
    if not storing:
        return
    called, taken, copies = {call.callee for call in module.find(func.CallLike)}, set(symbol_table(module)), {}
    for function, stored in storing.items():
        function.arg_attrs = tuple(
            DictAttr({key: value for key, value in entries.items() if key != OUTPUT_KEY})
            for entries in function.arg_attrs
        )
        if function.sym_name in called:
            copy = function.clone()
            copy.sym_name, copy.visibility = unused_name(function.sym_name, taken), "private"
            Builder().after(function).insert(copy)
            copies[function.sym_name] = copy.sym_name
            taken.add(copy.sym_name)
        _alias(function, stored)
    for call in module.find(func.CallLike):
        call.callee = copies.get(call.callee, call.callee)


def _alias(function: func.FunctionLike, stored: Mapping[int, int]) -> None:
    body = function.body
    for position, result in stored.items():
        storage = body.arguments[position]
        if isinstance(storage.type, TensorType):
            _import(storage, Builder(location=storage.location).at_start(body))
        builder, source = Builder(location=function.location).before(body.terminator), body.terminator.operands[result]
        sizes = [arith.index_value(builder, size_of(builder, source, axis)) for axis in source.type.dynamic_axes]
        builder.insert(hal.TensorAliasOp([source, sizes, storage, None], [source.type]))
    function.function_type = FunctionType(body.argument_types, function.function_type.results)


def _import(argument: Value, builder: Builder) -> None:
    """Makes a tensor argument a buffer view."""
    type, tensor = argument.type, Value(argument.type)
    argument.replace_uses_with(tensor)
    argument.type = hal.BUFFER_VIEW
    sizes = [builder.insert(hal.BufferViewDimOp([argument], [INDEX], axis=axis)).output for axis in type.dynamic_axes]
    imported = builder.insert(hal.TensorImportOp([argument, sizes, None, None], [type], encoding=type))
    tensor.replace_uses_with(imported.output)
