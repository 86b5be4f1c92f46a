"""A program that is interpreted under the sanitizer, and the search for what an unreliable result depends on."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np

from tensorc.convention.calls import Workgroups
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import entry_points
from tensorc.convention.foreign import from_foreign
from tensorc.convention.names import ordered_inputs
from tensorc.convention.outputs import Output, differing_elements, outputs_of
from tensorc.convention.overlaps import copied_together, overlapping_groups
from tensorc.convention.program import Program, Unpicklable
from tensorc.convention.signature import Signature
from tensorc.dialects import memref
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.poison.detector import Detector, Origin
from tensorc.interpreter.poison.tracker import UndefinedBehavior, tracked_by
from tensorc.interpreter.poison.twins import blame, differing_bits, follow, undefined_by_poison
from tensorc.interpreter.program import InterpretedProgram
from tensorc.interpreter.races import Race
from tensorc.interpreter.registry import RunError
from tensorc.interpreter.runnable import runnable
from tensorc.interpreter.sanitizer import PLAIN, UNUSUAL, Choices, Sanitizer
from tensorc.interpreter.watch import ThreadRaces, watched_by
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError
from tensorc.ir.operation import Op

_ORDER = "the order in which the iterations of an scf.forall run"

_Twins = tuple[InterpretedProgram, InterpretedProgram]
"""For the leader and the follower that find poison."""


class SanitizerError(DiagnosticError):
    """A fault that a plain run would pass over in silence, so that no other input makes up for it."""


def find_cause(choices: Choices, suspects: Sequence[Op], changes: Callable[[Choices], bool]) -> tuple[str, Op | None]:
    """What a result that `choices` change depends on, and the op that leaves it undefined where there is just one."""
    if choices.backwards and changes(Choices(backwards=True)):
        return _ORDER, None
    while len(suspects) > 1:
        halves = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        suspects = next((half for half in halves if changes(choices._replace(only=set(half)))), ())
    return "undefined contents", suspects[0] if suspects else None


def origin_note(op: Op) -> Diagnostic:
    if isinstance(op, (memref.DeallocOp, memref.ReallocOp)):
        message = "they are read after their buffer is freed here"
    elif isinstance(op, DispatchOp):
        message = f"@{op.callee} doesn't write all of its results"
    else:
        message = f"they come from this '{op.name}'"
    return Diagnostic(op.location, message, "note")


class SanitizedFunction(Unpicklable):
    """Each call runs once as a plain one does, and again under each of the other choices."""

    def __init__(
        self, function: FunctionLike, module: Op, programs: dict[Choices, InterpretedProgram], twins: _Twins | None
    ) -> None:
        self._function, self._module, self._programs, self._twins = function, module, programs, twins

    @property
    def signature(self) -> Signature:
        return self._programs[PLAIN][self._function.sym_name].signature

    def __repr__(self) -> str:
        return f"<sanitized {self.signature}>"

    def __call__(
        self, /, *inputs: object, constants: Sequence[object] = (), workgroups: Workgroups = None, **named: object
    ) -> Any:
        given, launch = (
            ordered_inputs(self.signature, inputs, named),
            {"constants": constants, "workgroups": workgroups},
        )
        # All the runs share one turn, so that every set of globals sees the calls in one order.
        return self._programs[PLAIN].run(lambda: self._call(given, launch))

    def _call(self, given: Sequence[Any], launch: Mapping[str, Any]) -> Any:
        originals, plain = self._with_own_buffers(given), Sanitizer(thread_races=ThreadRaces.REPORT)
        plain.echoes = True
        detector = Detector() if self._twins else None
        try:
            with watched_by(plain), tracked_by(detector):
                returned = self._programs[PLAIN][self._function.sym_name](*given, **launch)
        except UndefinedBehavior as error:
            # Like an index out of range, this and poison may only mean that the inputs don't suit the function.
            raise DiagnosticError([replace(error.diagnostics[0], notes=[self._portability_note()])]) from None
        except RunError as error:
            if isinstance(error.__context__, Race):
                raise SanitizerError(error.diagnostics) from None
            raise
        expected = outputs_of(self.signature, self._with_own_buffers(given), returned) + plain.transcript.outputs()
        difference = partial(self._difference, originals, launch, expected)
        # All run before any is reported, so that their globals stay in step.
        found = {choices: difference(self._programs[choices], choices) for choices in UNUSUAL}
        poison = self._poison(originals, launch, expected, detector) if detector else None
        for choices, what in found.items():
            if what:
                cause, origin = find_cause(
                    choices,
                    list(plain.choosers),
                    lambda fewer: bool(difference(InterpretedProgram(self._module), fewer)),
                )
                notes = [origin_note(origin)] if origin else []
                raise SanitizerError([Diagnostic(self._function.location, f"{what} depends on {cause}", notes=notes)])
        if poison:
            raise DiagnosticError([poison])
        return returned

    def _portability_note(self) -> Diagnostic:
        message = "tensorc gives the result that docs/numbers.md lists, but another compiler may give any"
        return Diagnostic(self._function.location, message, "note")

    def _poison(
        self, inputs: Sequence[Any], launch: Mapping[str, Any], expected: Sequence[Output], detector: Detector
    ) -> Diagnostic | None:
        """Says what depends on poison. A global may hold some from an earlier call."""
        assert self._twins is not None
        if not detector.origins and not self._twins[0].has_state:
            return None
        name = self._function.sym_name

        def call(program: InterpretedProgram) -> list[Output]:
            own = self._with_own_buffers(inputs)
            with watched_by(sanitizer := Sanitizer()):
                return outputs_of(self.signature, own, program[name](*own, **launch)) + sanitizer.transcript.outputs()

        def effect(twins: _Twins, only: Collection[Origin] | None = None) -> Diagnostic | None:
            try:
                outputs = follow(partial(call, twins[0]), partial(call, twins[1]), only)
            except RunError as error:
                return (undefined_by_poison(error, None) or error).diagnostics[0]
            what = _first_difference(outputs, expected, differing_bits)
            return Diagnostic(self._function.location, f"{what} of @{name} depends on poison") if what else None

        if not (found := effect(self._twins)):
            return None

        def suffice(only: Collection[Origin]) -> bool:
            other = effect(_new_twins(self._module), only)
            return other is not None and other.message == found.message

        origin = blame(list(detector.origins), suffice)
        return replace(found, notes=[*([origin.note()] if origin else []), self._portability_note()])

    def _with_own_buffers(self, inputs: Sequence[Any]) -> list[Any]:
        """Copies those that a call may change. What isn't an array is left for the call to reject."""
        written, copies = self.signature.written, list(inputs)
        if len(inputs) != len(written) or not any(written):
            return copies
        arrays = {}
        for position, value in enumerate(inputs):
            with suppress(AttributeError, BufferError, RuntimeError, TypeError, ValueError):
                array = value if isinstance(value, np.ndarray) else from_foreign(value)
                if not array.dtype.hasobject:
                    arrays[position] = array
        positions = list(arrays)
        overlapping = {positions[member] for group in overlapping_groups(list(arrays.values())) for member in group}
        changing = [position for position in positions if written[position] or position in overlapping]
        for position, copy in zip(changing, copied_together([arrays[n] for n in changing]), strict=True):
            copies[position] = copy
        return copies

    def _difference(
        self,
        inputs: Sequence[Any],
        launch: Mapping[str, Any],
        expected: Sequence[Output],
        program: InterpretedProgram,
        choices: Choices,
    ) -> str | None:
        name, inputs = self._function.sym_name, self._with_own_buffers(inputs)
        try:
            with watched_by(sanitizer := Sanitizer(choices)):
                outputs = outputs_of(self.signature, inputs, program[name](*inputs, **launch))
        except RunError as error:
            return f"whether '{error.op.name}' at {error.op.location} fails"
        except DiagnosticError:
            return f"whether @{name} fails"
        what = _first_difference(outputs + sanitizer.transcript.outputs(), expected, differing_elements)
        return what and f"{what} of @{name}"


def _first_difference(
    outputs: Sequence[Output], expected: Sequence[Output], differs: Callable[[Array, Array], Array]
) -> str | None:
    for output, plain in zip(outputs, expected, strict=True):
        if output.array.shape != plain.array.shape:
            return f"the shape of {output.label}"
        if len(places := np.argwhere(differs(output.array, plain.array))):
            element = f"element {spell_list(places[0].tolist())} of " if output.array.ndim else ""
            return f"{element}{output.label}"
    return None


def _new_twins(module: Op) -> _Twins:
    return InterpretedProgram(module), InterpretedProgram(module)


class SanitizedProgram(Program[SanitizedFunction]):
    """The module must not change while the program is in use."""

    def __init__(self, module: Op, allows_poison: bool = False) -> None:
        """With `allows_poison`, what tensorc defines and MLIR doesn't is no fault."""

        self._module, self._allows_poison = (module := runnable(module)), allows_poison
        # Each has globals of its own, so what one call leaves undefined is still found when a later one returns it.
        programs = {choices: InterpretedProgram(module) for choices in (PLAIN, *UNUSUAL)}
        twins = None if allows_poison else _new_twins(module)
        self._plain, self._all = programs[PLAIN], [*programs.values(), *(twins or ())]
        functions = entry_points(module).items()
        super().__init__({name: SanitizedFunction(op, module, programs, twins) for name, op in functions})

    def instantiate(self) -> Self:
        return type(self)(self._module, self._allows_poison)

    def reset(self) -> None:
        def reset_all() -> None:
            for program in self._all:
                program.reset()

        self._plain.run(reset_all)
