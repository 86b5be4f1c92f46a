"""A compiled module whose functions are called from Python."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from tensorc.backend.executable import Executable, NativeProgram
from tensorc.convention.calls import Call, Workgroups, push_constants, workgroup_counts
from tensorc.convention.names import NamedResults, ordered_inputs
from tensorc.convention.program import HalfWrittenError, Program, Unpicklable
from tensorc.convention.signature import BUFFER_VIEW, Signature
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import I1, is_scalar
from tensorc.runtime.container import Container, RefusedFileError
from tensorc.runtime.devices import driver_for
from tensorc.runtime.failures import error_of
from tensorc.runtime.globals import Constants
from tensorc.runtime.library import Library, UnrunnableError, require_host_runs
from tensorc.runtime.native import native_runtime
from tensorc.runtime.plans import converted_plan, direct_plan
from tensorc.runtime.profile import DispatchCounts, count_dispatches
from tensorc.runtime.saved import read_program, save_program
from tensorc.runtime.state import State
from tensorc.system.forks import inside_tensorc
from tensorc.system.limits import usable_cores
from tensorc.system.turns import Turns

if TYPE_CHECKING:
    from tensorc.runtime.gpu.program import GPUProgram

_MOST_THREADS = 256


class CompiledFunction(Unpicklable):
    def __init__(self, signature: Signature, symbol: str, instance: _Instance) -> None:
        self.signature = signature
        self._instance, self._image = instance, (image := instance.image)
        self._call = native_runtime().call
        settings = signature, image.library.address(symbol), instance.state.address, image.threads
        self._plans = direct, converted = direct_plan(*settings), converted_plan(*settings)
        has_bools = any(parameter.type.element is I1 for parameter in signature.arguments)
        may_overlap = len(set(signature.written)) > 1
        program = image.program
        always_converts = (has_bools and program.needs_plain_bools) or (may_overlap and program.needs_inputs_apart)
        self._direct_plan = None if direct is None or always_converts else ctypes.addressof(direct)
        self._converted_plan = ctypes.addressof(converted)
        self._takes_words = bool(signature.constant_count or signature.workgroups)
        self._scalar_results = [position for position, type in enumerate(signature.results) if is_scalar(type)]

    def __repr__(self) -> str:
        return f"<compiled {self.signature}>"

    def __call__(
        self, /, *inputs: object, constants: Sequence[object] = (), workgroups: Workgroups = None, **named: object
    ) -> Any:
        # Each line here is a measurable part of a small call, so native code does the checking.
        signature = self.signature
        if named or (inputs and type(inputs[-1]) is dict):
            inputs = ordered_inputs(signature, inputs, named)
        has_words = self._takes_words or type(constants) is not tuple or constants or workgroups is not None
        given = inputs + self._word_inputs(constants, workgroups) if has_words else inputs
        results = self._direct_plan and self._call(self._direct_plan, given)
        if type(results) is not tuple:
            if results is None:
                return self._call_with_conversions(inputs, constants, workgroups)
            raise self._error(results, given)
        if self._scalar_results:
            values = list(results)
            for position in self._scalar_results:
                values[position] = values[position][()]
            results = tuple(values)
        if len(results) == 1:
            return results[0]
        return NamedResults(results, signature.result_names) if signature.result_names else results or None

    def profile(self, run: Callable[[], object]) -> list[DispatchCounts]:
        """Counts and times the dispatches of the calls that `run` makes on this instance."""
        return count_dispatches(self._image.program.dispatches, self._instance.state.address, run)

    def _word_inputs(self, constants: Sequence[object], workgroups: Workgroups) -> tuple[object, ...]:
        words, counts = push_constants(self.signature, constants), workgroup_counts(self.signature, workgroups)
        taken = [words] * bool(self.signature.constant_count) + [counts] * bool(counts)
        return tuple(np.array(numbers, np.uint32) for numbers in taken)

    @inside_tensorc()
    def _call_with_conversions(
        self, inputs: Sequence[object], constants: Sequence[object], workgroups: Workgroups
    ) -> Any:
        call = Call(self.signature, ordered_inputs(self.signature, inputs, {}), constants, workgroups)
        arrays = (*call.arguments, *call.bindings)
        results = self._call(self._converted_plan, arrays + self._word_inputs(constants, workgroups))
        if type(results) is int:
            raise self._error(results, arrays)
        pairs = zip(results, self.signature.results, strict=True)
        return call.finish([arrays[array].copy() if type is BUFFER_VIEW else array for array, type in pairs])

    def _error(self, status: int, inputs: Sequence[Any]) -> Error:
        return error_of(status, self._image.program.failures, self.signature, inputs)


class _StatefulFunction(CompiledFunction):
    def __call__(self, /, *inputs: object, **named: Any) -> Any:
        return self._instance.turns.run(self._in_turn, inputs, named)

    def _in_turn(self, inputs: Sequence[object], named: dict[str, Any]) -> Any:
        if self._instance.state.is_half_written:
            raise HalfWrittenError
        return super().__call__(*inputs, **named)


class _Image:
    """The code and weights that all instances of a program share. Each of them keeps it alive."""

    def __init__(self, program: Executable, threads: int, in_place: bool) -> None:
        require_host_runs(program.cpu)
        self.threads = threads
        self.constants = Constants(program.globals, in_place)
        self.program = replace(NativeProgram.of(program), globals=self.constants.globals)
        self.library = Library(self.program.code, program.entries, native_runtime().services)


class _Instance:
    """What the functions of one instance share. Each of them keeps it alive."""

    def __init__(self, image: _Image) -> None:
        self.image, self.turns = image, Turns()
        self.state = State(image.program.globals, image.constants.addresses)


class CompiledProgram(Program[CompiledFunction]):
    def __init__(self, program: Executable, threads: int | None = None, *, in_place: bool = False) -> None:
        """With `in_place`, the weights of a saved program are not copied."""
        self._start(_Image(program, thread_count(threads), in_place))

    def _start(self, image: _Image) -> None:
        self.cpu, self.threads = image.program.cpu, image.threads
        self._image, self._instance = image, (instance := _Instance(image))
        kind, entries = _StatefulFunction if image.program.has_state else CompiledFunction, image.program.entries
        super().__init__({signature.name: kind(signature, symbol, instance) for symbol, signature in entries.items()})

    @inside_tensorc()
    def instantiate(self) -> Self:
        other = object.__new__(type(self))
        other._start(self._image)
        return other

    @inside_tensorc()
    def reset(self) -> None:
        self._instance.turns.run(self._instance.state.reset)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file for `tensorc.load`. Mutable globals get their initial values, not their present ones."""
        save_program(self._image.program, path)


def loaded(
    program: Executable, threads: int | None, device: str | None = None, *, in_place: bool = False
) -> CompiledProgram | GPUProgram:
    if (driver := driver_for(program.gpu, device)) is None:
        return CompiledProgram(program, threads, in_place=in_place)
    # A program for a CPU needn't wait for this to load.
    from tensorc.runtime.gpu.program import GPUProgram

    return GPUProgram(program, driver)


def load_program(container: Container, threads: int | None, device: str | None = None) -> CompiledProgram | GPUProgram:
    # This is done first, while another thread reads the file.
    native_runtime()
    try:
        return loaded(read_program(container), threads, device, in_place=True)
    except UnrunnableError as error:
        raise RefusedFileError(container.name, str(error)) from None


def thread_count(threads: object) -> int:
    """The threads that a call may use, the caller's included. None stands for the CPUs that the process may use."""
    if threads is None:
        threads = usable_cores()
    if isinstance(threads, bool) or not isinstance(threads, (int, np.integer)) or threads < 1:
        raise Error(f"the number of threads is {threads!r}, but must be a positive integer")
    return min(int(threads), _MOST_THREADS)
