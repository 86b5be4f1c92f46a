"""The table of the functions that import ops, and how they get their arguments.

A function's parameters are named as in the op's schema, with `x` for `self` or `input`, and may include `call`. An
argument that the function has no parameter for is an error unless it has its default.
"""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_SHOWN_BY_RESULT = frozenset({"dtype", "layout", "device", "memory_format", "pin_memory", "non_blocking"})
"""Results are checked against the types that these lead to, and get their strides outside the compiled code."""


@dataclass(frozen=True, eq=False)
class Handler:
    function: Callable[..., Any]
    parameters: Mapping[str, inspect.Parameter]
    ignored: frozenset[str]
    lifts_scalars: bool

    def fits(self, op: Any) -> bool:
        """Whether the function and an overload take each other's required arguments."""
        arguments = {parameter_name(each.name): each for each in op._schema.arguments}
        required = {name for name, each in self.parameters.items() if each.default is each.empty} - {"call"}
        unread = (each for name, each in arguments.items() if name not in self.parameters and name not in self.ignored)
        return required <= arguments.keys() and all(each.has_default_value() for each in unread)

    def __call__(self, call: Call, built: Callable[[Any], Any]) -> Any:
        """`built` gives the array, scalar or plain value for an argument."""
        for argument in call.op._schema.arguments:
            name = parameter_name(argument.name)
            if (
                name not in self.parameters
                and name not in self.ignored
                and not _is_default(argument, call.traced[name])
            ):
                raise ar.BuildError(f"the argument '{argument.name}' is {call.traced[name]}, which is not supported")
        arguments = {name: built(value) for name, value in call.traced.items() if name in self.parameters}
        extra = {"call": call} if "call" in self.parameters else {}
        if not self.lifts_scalars:
            return self.function(**arguments, **extra)
        lifted = {name: ar.unsqueeze(x, 0) for name, x in arguments.items() if isinstance(x, ar.Array) and not x.rank}
        given = self.function(**arguments | lifted, **extra)
        if not isinstance(given, ar.Array):
            return [_lowered(*pair) for pair in zip(given, call.expected, strict=True)]
        return _lowered(given, call.expected)


def _lowered(x: ar.Array, expected: Any) -> ar.Array:
    return ar.reshape(x, []) if x.rank and not expected.dim() else x


def _is_default(argument: Any, value: Any) -> bool:
    return value is None or (type(value) is type(argument.default_value) and value == argument.default_value)


HANDLERS: dict[str, Handler] = {}
"""By the name of an overload such as `aten::view.dtype`, or of an op for all its overloads that the function fits."""


def imports(*ops: str, ignoring: str = "", lifts_scalars: bool = False) -> Callable[[FunctionT], FunctionT]:
    """Registers a function for ops, by default ATen's. It may give `NotImplemented` to have a call decomposed.

    `ignoring` lists arguments that can't change the elements, or that only decide the shape, which `call` knows. With
    `lifts_scalars`, the function sees a tensor of rank 0 as a vector.
    """

    def register(function: FunctionT) -> FunctionT:
        ignored = _SHOWN_BY_RESULT | set(ignoring.split())
        handler = Handler(function, inspect.signature(function).parameters, ignored, lifts_scalars)
        for op in ops:
            name = op if "::" in op else f"aten::{op}"
            assert name not in HANDLERS, f"{op} has two functions"
            HANDLERS[name] = handler
        return function

    return register


def parameter_name(argument: str) -> str:
    return {"self": "x", "input": "x", "from": "start"}.get(argument, argument)


@cache
def handler_of(op: Any) -> Handler | None:
    """An op that changes an argument has none, since PyTorch first turns it into one that doesn't."""
    name = op._schema.name
    candidates = (HANDLERS.get(key) for key in (f"{name}.{op._overloadname}", name))
    return None if op._schema.is_mutable else next((each for each in candidates if each and each.fits(op)), None)


def bound_arguments(op: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    return {
        parameter_name(each.name): args[at] if at < len(args) else kwargs.get(each.name, each.default_value)
        for at, each in enumerate(op._schema.arguments)
    }


def supported_ops() -> dict[str, list[str]]:
    """By family, the ops with functions of their own. Others are supported if PyTorch decomposes them into these."""
    importlib.import_module("tensorc.frontends.torch.ops")
    families: dict[str, set[str]] = {}
    for name, handler in HANDLERS.items():
        family = handler.function.__module__.rpartition(".")[2]
        families.setdefault(family, set()).add(name.partition(".")[0].removeprefix("aten::"))
    return {family: sorted(names) for family, names in sorted(families.items())}
