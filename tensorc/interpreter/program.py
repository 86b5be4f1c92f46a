"""A module whose functions are called from Python, and run by the interpreter."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from tensorc.convention.calls import Call
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import entry_points, unknown_function
from tensorc.convention.signature import BUFFER_VIEW, FENCE, Signature
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.interpreter.elements import dtype_of, scalar_of
from tensorc.interpreter.machine import Context, Memory
from tensorc.interpreter.ops.func import call_function
from tensorc.ir.types import Type, is_scalar


class InterpretedFunction:
    def __init__(self, function: FunctionLike, memory: Memory) -> None:
        self._function, self._memory = function, memory

    @cached_property
    def signature(self) -> Signature:
        return Signature.of(self._function)

    def __call__(self, *inputs: object, constants: Sequence[object] = ()) -> Any:
        signature, type = self.signature, self._function.function_type
        call = Call(signature, inputs, constants)
        pairs = zip(signature.bindings, call.bindings, strict=True)
        bindings = {binding.slot: _guarded(memory, binding.is_written) for binding, memory in pairs}
        passed = (
            scalar_of(array, parameter.type) if is_scalar(parameter.type) else _guarded(array, parameter.is_written)
            for parameter, array in zip(signature.arguments, call.arguments, strict=True)
        )
        arguments = [None if input is FENCE else next(passed) for input in type.inputs]
        with np.errstate(all="ignore"):
            values = call_function(Context(self._memory, bindings, call.constants), self._function, arguments)
        results = [value for value, result in zip(values, type.results, strict=True) if result is not FENCE]
        return call.finish([_new_array(value, type) for value, type in zip(results, signature.results, strict=True)])


class InterpretedProgram:
    """Gives each public function by its name. The module must not change while the program is in use."""

    def __init__(self, module: ModuleOp) -> None:
        memory = Memory()
        self._functions = {name: InterpretedFunction(op, memory) for name, op in entry_points(module).items()}

    @property
    def functions(self) -> list[str]:
        return list(self._functions)

    def __getitem__(self, name: str) -> InterpretedFunction:
        if name not in self._functions:
            raise unknown_function(name, self.functions)
        return self._functions[name]


def _guarded(array: Array, is_written: bool) -> Array:
    view = array.view()
    if not is_written:
        view.flags.writeable = False
    return view


def _new_array(value: Any, type: Type) -> Array:
    return np.array(value, None if type is BUFFER_VIEW else dtype_of(type), order="C")
