"""A module whose functions are called from Python, and run by the interpreter."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from tensorc.convention.calls import Call, Workgroups
from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.convention.entry_points import entry_points
from tensorc.convention.functions import HANDLES, signature_of, stream_bindings
from tensorc.convention.grids import Grid, grid_of
from tensorc.convention.names import ordered_inputs
from tensorc.convention.program import Program, Unpicklable
from tensorc.convention.signature import Signature
from tensorc.convention.storage import stored_results
from tensorc.dialects import memref
from tensorc.dialects.func import FunctionLike, reachable_ops
from tensorc.dialects.globals import GlobalStoreLike
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.dialects.iree.util import InitializerOp
from tensorc.interpreter.buffers import as_buffer
from tensorc.interpreter.elements import scalar_of
from tensorc.interpreter.machine import Context, Frame, Routine
from tensorc.interpreter.ops.func import call_function, region_runner
from tensorc.interpreter.ops.hal import write_to_storage
from tensorc.interpreter.registry import Trap
from tensorc.interpreter.runnable import runnable
from tensorc.interpreter.state import Memory
from tensorc.interpreter.strides import StridedCopies
from tensorc.interpreter.threads.launches import launch_of, run_grid, run_workgroup
from tensorc.interpreter.threads.team import Launch
from tensorc.interpreter.watch import active_watch
from tensorc.ir.diagnostics import Error
from tensorc.ir.encodings import refuse_unknown_encodings
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType, Type, is_scalar
from tensorc.system.floats import default_float_mode
from tensorc.system.forks import inside_tensorc
from tensorc.system.turns import Turns


class InterpretedFunction(Unpicklable):
    def __init__(self, function: FunctionLike, program: InterpretedProgram) -> None:
        self._function, self._program = function, program

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self._function)

    def __repr__(self) -> str:
        return f"<interpreted {self.signature}>"

    def __call__(
        self, /, *inputs: object, constants: Sequence[object] = (), workgroups: Workgroups = None, **named: object
    ) -> Any:
        return self._program.run(lambda: self._call(inputs, named, constants, workgroups))

    @cached_property
    def _grid(self) -> Grid | None:
        return grid_of(self._function, list(reachable_ops(self._function)))

    @cached_property
    def _launch(self) -> Launch | None:
        return launch_of(self._function)

    @cached_property
    def _stored_results(self) -> dict[int, int]:
        return stored_results(self._function)

    def _call(
        self, inputs: Sequence[object], named: Mapping[str, object], constants: Sequence[object], workgroups: Workgroups
    ) -> Any:
        signature, function = self.signature, self._function
        call = Call(signature, ordered_inputs(signature, inputs, named), constants, workgroups)
        pairs = zip(signature.bindings, call.bindings, strict=True)
        bindings = {binding.slot: _guarded(memory, binding.is_written, str(binding)) for binding, memory in pairs}
        passed = (
            scalar_of(array, port.type)
            if is_scalar(port.type)
            else _guarded(array, port.is_written, f"argument {index}")
            for index, (port, array) in enumerate(zip(signature.arguments, call.arguments, strict=True))
        )
        implied: dict[Value, Any] = {value: None for value in function.parameters if value.type in HANDLES}
        implied |= {value: bindings[slot] for slot, value in stream_bindings(function).items()}
        arguments = [implied[value] if value in implied else next(passed) for value in function.parameters]
        copies = StridedCopies(function.parameters, arguments, bindings.values())
        storages, arguments = arguments, list(copies.arguments)
        for position in self._stored_results:
            if isinstance(function.parameters[position].type, TensorType):
                arguments[position] = _guarded(storages[position].copy(), False, f"argument {position}")
        with np.errstate(all="ignore"), (memory := self._program.memory).in_call():
            context = Context(memory, bindings, call.constants, workgroup_counts=call.workgroups or (1, 1, 1))
            values = _run(context, function, arguments, self._grid, self._launch)
        copies.write_back()
        context.packed.write_back()
        for position, result in self._stored_results.items():
            try:
                write_to_storage(np.asarray(values[result]), function.function_type.results[result], storages[position])
            except Trap as trap:
                raise function.error(str(trap)) from None
        results = [v for v, type in zip(values, function.function_type.results, strict=True) if type not in HANDLES]
        return call.finish([_new_array(value, type) for value, type in zip(results, signature.results, strict=True)])


class InterpretedProgram(Program[InterpretedFunction]):
    """The module must not change while the program is in use."""

    def __init__(self, module: Op) -> None:
        refuse_unknown_encodings(module, "which the interpreter doesn't know")
        module = runnable(module)
        self._start(module, {}, any(map(_is_state, module.walk())))

    def _start(self, module: Op, prepared: dict[Op, Callable[..., list[Any]]], has_state: bool) -> None:
        self._module, self._prepared, self._turns = module, prepared, Turns() if has_state else None
        super().__init__({name: InterpretedFunction(op, self) for name, op in entry_points(module).items()})

    def instantiate(self) -> Self:
        other = object.__new__(type(self))
        other._start(self._module, self._prepared, self.has_state)
        return other

    def reset(self) -> None:
        self.run(lambda: self.__dict__.pop("memory", None))

    @property
    def has_state(self) -> bool:
        return self._turns is not None

    def run(self, call: Callable[[], Any]) -> Any:
        """Makes a call from outside, in its turn if the program has state."""
        with inside_tensorc(), default_float_mode():
            return self._turns.run(call) if self._turns else call()

    @cached_property
    def memory(self) -> Memory:
        """This instance's globals. The first call to need them runs the initializers."""
        context = Context(Memory(functions=self._prepared))
        for initializer in self._module.find(InitializerOp):
            region_runner(initializer.region)(Frame(context), ())
        context.memory.is_half_written = False
        return context.memory


def _run(
    context: Context, function: FunctionLike, arguments: Sequence[Any], grid: Grid | None, launch: Launch | None
) -> list[Any]:
    if grid:
        grid.check(function)
        context.workgroup_size = grid.workgroup_size
        context.workgroup_counts = list(map(int, Routine(grid.counts).run(Frame(context), arguments)))
        if grid.defaults and 0 in context.workgroup_counts and not function.function_type.results:
            return []
    if launch:
        context.workgroup_size = launch.workgroup_size
    call = partial(call_function, context, function, arguments)
    if not (grid and grid.has_many):
        return run_workgroup(context, launch, function, call) if launch else call()
    run_grid(context, launch, arguments, call)
    return []


def _is_state(op: Op) -> bool:
    if isinstance(op, memref.GlobalOp):
        return not op.is_read_only
    return isinstance(op, (GlobalStoreLike, InitializerOp))


def _guarded(array: Array, is_written: bool, name: str) -> Array:
    view = as_buffer(array)
    if is_written:
        return view
    view.flags.writeable = False
    return active_watch().read_only(view, name)


def _new_array(value: Any, type: Type) -> Array:
    try:
        return np.array(value, None if type is BUFFER_VIEW else memory_dtype(type), order="C")
    except MemoryError:
        raise Error(f"can't allocate a result of type {type}") from None
