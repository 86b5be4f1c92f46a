"""Reads from a function's IR how it is called."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensorc.convention.entry_points import entry_points
from tensorc.convention.grids import grid_of
from tensorc.convention.ports import is_narrow_port, port_name, port_type
from tensorc.convention.signature import Binding, Parameter, Signature
from tensorc.convention.storage import contents_of, stored_results
from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike, reachable_ops
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, DispatchTensorType
from tensorc.dialects.iree.executable import STREAM_BINDING, StreamSubspanOp
from tensorc.dialects.iree.hal import (
    BUFFER_VIEW,
    DEVICE,
    FENCE,
    TensorExportOp,
)
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp, WorkgroupOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType, Type

HANDLES = (FENCE, DEVICE)
"""The types that a caller neither passes nor gets: there is one device, and a call returns when its work is done."""


def signatures_of(module: Op) -> dict[str, Signature]:
    """Of each entry point. Where no op needs it, no calls are followed, which would repeat along a chain."""
    is_dispatch = any(isinstance(op, (SubspanOp, ConstantLoadOp, WorkgroupOp)) for op in module.walk())
    return {
        name: signature_of(function) if is_dispatch else _signature(function, ())
        for name, function in entry_points(module).items()
    }


def signature_of(function: FunctionLike) -> Signature:
    return _signature(function, list(reachable_ops(function)))


def _signature(function: FunctionLike, ops: Sequence[Op]) -> Signature:
    """`ops` hold those that the function reaches and that ask for a binding, a constant or a workgroup."""
    written: dict[tuple[int, int], bool] = {}
    for op in ops:
        if isinstance(op, SubspanOp):
            written[op.slot] = written.get(op.slot, False) or not is_read_only_subspan(op)
    for slot, binding in stream_bindings(function).items():
        views = (user.output.type for user in binding.users if isinstance(user, StreamSubspanOp))
        written[slot] = any(isinstance(type, DispatchTensorType) and type.access != READ_ONLY for type in views)
    arguments = [value for value in function.parameters if value.type not in (*HANDLES, STREAM_BINDING)]
    results = [index for index, type in enumerate(function.function_type.results) if type not in HANDLES]
    result_names = tuple(port_name(function.res_attrs, index) for index in results)
    grid, stored = grid_of(function, ops), stored_results(function)
    return Signature(
        function.sym_name,
        tuple(_parameter(function, value, stored) for value in arguments),
        tuple(
            port_type(function.res_attrs, index, _exported_type(function, index).without_encoding) for index in results
        ),
        tuple(Binding(slot, written[slot]) for slot in sorted(written)),
        max((op.ordinal + 1 for op in ops if isinstance(op, ConstantLoadOp)), default=0),
        result_names if any(result_names) else (),
        grid.defaults if grid else (),
        tuple(at for at, i in enumerate(results) if is_narrow_port(function.res_attrs, i, _exported_type(function, i))),
        lacks_workload=grid is not None and grid.lacks_workload,
    )


def stream_bindings(function: FunctionLike) -> dict[tuple[int, int], Value]:
    """The `!stream.binding` arguments, which are the bindings of set 0 in their order."""
    arguments = (value for value in function.parameters if value.type is STREAM_BINDING)
    return {(0, binding): value for binding, value in enumerate(arguments)}


def is_read_only_subspan(op: SubspanOp) -> bool:
    type = op.output.type
    return type.access == READ_ONLY if isinstance(type, DispatchTensorType) else "ReadOnly" in op.flags


def _parameter(function: FunctionLike, argument: Value, stored: Mapping[int, int]) -> Parameter:
    type, name = argument.type, port_name(function.arg_attrs, argument.index)
    if isinstance(type, DispatchTensorType):
        return Parameter(MemRefType(type.shape, type.element), type.access != READ_ONLY, name)
    is_writable = function.argument_attributes(argument.index).get("bufferization.writable") is not False
    result = function.function_type.results[stored[argument.index]] if argument.index in stored else None
    contents = contents_of(argument, result)
    seen = port_type(function.arg_attrs, argument.index, contents.type.without_encoding)
    if contents.is_storage:
        return Parameter(MemRefType(seen.shape, seen.element), True, name, contents.is_room)
    return Parameter(seen, isinstance(type, MemRefType) and is_writable, name)


def _exported_type(function: FunctionLike, index: int) -> Type:
    """The type of a result; for a buffer view, that of the export or the argument that gives it."""
    seen = set()
    while (type := function.function_type.results[index]) is BUFFER_VIEW and (function, index) not in seen:
        seen.add((function, index))
        value = next((op.values[index] for op in function.find(ReturnLike)), None)
        source = value and value.defining_op
        if isinstance(source, TensorExportOp):
            return source.encoding
        if value and value in function.parameters:
            result = stored_results(function).get(value.index)
            return contents_of(value, None if result is None else function.function_type.results[result]).type
        if value and isinstance(source, CallLike):
            function, index = source.function, value.index
    return type
