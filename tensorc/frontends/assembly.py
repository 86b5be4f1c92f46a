"""Puts torch-mlir's text together with what that text lacks: the weights, the names and the unsigned types."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tensorc.convention.ports import FRONT_END_KEY, port_attributes
from tensorc.dialects import arith
from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.dialects.func import FuncOp
from tensorc.frontends import ENTRY_POINT
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.diagnostics import Source
from tensorc.ir.types import FunctionType


class Port(NamedTuple):
    """An input or an output of a model."""

    name: str | None
    is_unsigned: bool


def assemble(
    source: Source, front_end: str, inputs: Sequence[Port], outputs: Sequence[Port], weights: Mapping[str, memoryview]
) -> ModuleOp:
    """The function in `source` takes the inputs and then the weights, in order. Those become constants."""
    module = parse_module(source)
    module.attributes[FRONT_END_KEY] = front_end
    function = entry_point(module)
    _bind_weights(function, len(inputs), weights)
    function.arg_attrs = tuple(port_attributes(*port) for port in inputs)
    function.res_attrs = tuple(port_attributes(*port) for port in outputs)
    return module


def entry_point(module: ModuleOp) -> FuncOp:
    return next(op for op in module.body if isinstance(op, FuncOp) and op.sym_name == ENTRY_POINT)


def _bind_weights(function: FuncOp, input_count: int, weights: Mapping[str, memoryview]) -> None:
    body = function.body
    builder = Builder(location=function.location).at_start(body)
    for argument, (name, data) in reversed(list(zip(body.arguments[input_count:], weights.items(), strict=True))):
        if argument.is_used:
            is_splat = len(data) == argument.type.element_bytes
            value = DenseElements(argument.type, bytes(data)) if is_splat else DenseElements(argument.type, data, name)
            argument.replace_uses_with(builder.insert(arith.ConstantOp(value)).output)
        body.erase_argument(argument)
    function.function_type = FunctionType(body.argument_types, function.function_type.results)
