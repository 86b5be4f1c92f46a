"""One dispatch of a program as a module of its own, which runs alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype, to_memory
from tensorc.dialects import arith, tensor
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import CallOp, FuncOp, ReturnOp
from tensorc.dialects.iree import check, util
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.sizes import dim_op
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.symbols import lookup_symbol, referenced_symbols, unused_name
from tensorc.ir.types import FunctionType, TensorType, Type, is_float, is_integer, is_scalar
from tensorc.target.record import TARGET_KEY


class LoneDispatch:
    """A call of a dispatch, cut out of its function."""

    def __init__(self, call: DispatchOp) -> None:
        self.call = call
        self._sizes: dict[Value, tuple[Value, int]] = {}
        """The operands that are a size of a tensor operand, which `@main` takes from there."""
        sizes = iter(call.argument_sizes)
        for argument in call.arguments:
            for axis in argument.type.dynamic_axes:
                self._sizes.setdefault(next(sizes), (argument, axis))
        self.inputs = [x for x in dict.fromkeys(call.operands) if x not in self._sizes and not _is_scalar_constant(x)]
        """The operands that `@main` takes."""

    def module(self) -> ModuleOp:
        """The dispatch, and a `@main` that passes its arguments to it."""
        module, main, builder = self._start([value.type for value in self.inputs])
        self._finish(builder, main.body.arguments)
        return module

    def module_with(self, inputs: Sequence[Array], expected: Sequence[tuple[Array, float]]) -> ModuleOp:
        """`@main` holds its inputs, and `@check` holds each result that it should give, with how far it may be off."""
        module, main, builder = self._start([])
        values = [_opaque(builder, array, value.type) for array, value in zip(inputs, self.inputs, strict=True)]
        self._finish(builder, values)
        test = module.body.insert(FuncOp.with_entry_block(self._name("check"), FunctionType((), ())))
        builder.at_end(test.body)
        results = builder.emit_all(CallOp(main.sym_name, [], self.call.result_types))
        for result, (array, tolerance) in zip(results, expected, strict=True):
            wanted = dense_elements(array, result.type)
            if tolerance == 0 and is_integer(result.type):
                builder.insert(check.ExpectEqConstOp([result], expected=wanted))
            elif tolerance < np.finfo(np.float32).max and is_float(result.type):
                builder.insert(
                    check.ExpectAlmostEqConstOp([result], expected=wanted, atol=float(np.float32(tolerance)))
                )
        builder.insert(ReturnOp([]))
        return module

    def _name(self, wanted: str) -> str:
        return unused_name(wanted, {self.call.callee})

    def _start(self, argument_types: Sequence[Type]) -> tuple[ModuleOp, FuncOp, Builder]:
        module, home = ModuleOp.create(regions=[Region(Block())]), self.call.outermost
        module.attributes.update((key, value) for key, value in home.attributes.items() if key == TARGET_KEY)
        for symbol in _symbols_for(self.call):
            module.body.insert(symbol.clone())
        type = FunctionType(argument_types, self.call.result_types)
        main = module.body.insert(FuncOp.with_entry_block(self._name("main"), type))
        main.location = self.call.location
        return module, main, Builder(main.body, self.call.location)

    def _finish(self, builder: Builder, inputs: Sequence[Value]) -> None:
        mapping = dict(zip(self.inputs, inputs, strict=True))
        for value in dict.fromkeys(self.call.operands):
            if value.defining_op and _is_scalar_constant(value):
                builder.insert(value.defining_op.clone(mapping))
            elif value in self._sizes:
                source, axis = self._sizes[value]
                mapping[value] = builder.insert(dim_op(mapping[source], arith.index_value(builder, axis))).output
        builder.insert(ReturnOp(builder.insert(self.call.clone(mapping)).results))


def lone_dispatches(module: Op) -> Iterator[LoneDispatch]:
    """Each dispatch of a module, at its first call."""
    calls: dict[Op, DispatchOp] = {}
    for call in module.find(DispatchOp):
        calls.setdefault(call.function, call)
    return map(LoneDispatch, calls.values())


def _is_scalar_constant(value: Value) -> bool:
    return is_scalar(value.type) and isinstance(value.defining_op, arith.ConstantOp)


def _symbols_for(call: DispatchOp) -> list[Op]:
    """The callee, and all that it names."""
    found: list[Op] = [call.function]
    for symbol in found:
        named = (lookup_symbol(call, name) for op in symbol.walk() for name in referenced_symbols(op))
        found += [other for other in dict.fromkeys(named) if other is not None and other not in found]
    return found


def dense_elements(array: Any, type: Type) -> DenseElements:
    data = to_memory(np.asarray(array), type).astype(memory_dtype(type)).tobytes()
    first = data[: type.element_bytes]
    return DenseElements(TensorType(np.shape(array), type.element), first if data == first * np.size(array) else data)


def _opaque(builder: Builder, array: Array, type: Type) -> Value:
    """A constant that the compiler treats as it would an argument."""
    dense = dense_elements(array, type)
    if is_scalar(type):
        value = builder.insert(arith.ConstantOp.of_bits(dense.bits_at(0), type)).output
    else:
        value = builder.insert(arith.ConstantOp(dense)).output
        value = value if value.type is type else builder.insert(tensor.CastOp(value, type)).output
    return builder.insert(util.OptimizationBarrierOp([value])).result
