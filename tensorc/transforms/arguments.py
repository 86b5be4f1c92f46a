"""Holds a plugin's arguments to a transform against the transform's annotations, before it changes anything."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import cache, wraps
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, Type

P = ParamSpec("P")
T = TypeVar("T")

_NAMES: dict[object, str] = {
    int: "a 64-bit integer",
    float: "a number",
    bool: "a bool",
    str: "a str",
    NoneType: "None",
    Op: "an op",
    StructuredOp: "a structured op",
    Value: "an index value",
    Type: "a type",
}
_MISFIT = object()


class ArgumentError(Error, TypeError):
    """A transform was called with a value of the wrong kind, or with an op that is gone."""


def checked(transform: Callable[P, T], *, rewrites: bool = False) -> Callable[P, T]:
    """The same function, which also takes NumPy's numbers and arrays. One that `rewrites` needs its ops in blocks."""
    hints, signature = cache(lambda: get_type_hints(transform)), cache(lambda: inspect.signature(transform))

    @wraps(transform)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        bound = signature().bind(*arguments, **keywords)
        for name, given in bound.arguments.items():
            bound.arguments[name] = value = _fitted(given, hints()[name])
            where = f"the argument '{name}' of {transform.__name__}"
            if value is _MISFIT:
                raise ArgumentError(f"{where} is {given!r}, but must be {_describe(hints()[name])}")
            if rewrites and isinstance(value, Op) and value.parent is None and not value.is_symbol_table:
                raise ArgumentError(f"{where} is {given!r}, but it was erased, or never inserted")
        return transform(*bound.args, **bound.kwargs)

    return call


def _fitted(value: Any, hint: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return next((each for part in parts if (each := _fitted(value, part)) is not _MISFIT), _MISFIT)
    if origin is type:
        return value if isinstance(value, type) and issubclass(value, parts[0]) else _MISFIT
    if origin is Mapping:
        if not isinstance(value, Mapping):
            return _MISFIT
        keys, values = _all_fitted(value, parts[0]), _all_fitted(value.values(), parts[1])
        return _MISFIT if keys is _MISFIT or values is _MISFIT else dict(zip(keys, values, strict=True))
    if origin is not None:
        # A set has no order, so it does only where none is asked for. An array without axes has no elements to list.
        is_listed = isinstance(value, Collection) and not isinstance(value, (str, Mapping))
        is_ordered = origin is Collection or hasattr(value, "__getitem__")
        has_axes = getattr(value, "shape", None) != ()
        return _all_fitted(value, parts[0]) if is_listed and is_ordered and has_axes else _MISFIT
    if hint is int:
        is_integer = not isinstance(value, bool) and isinstance(value, Integral)
        return int(value) if is_integer and abs(int(value)) < 2**63 else _MISFIT
    if hint is float:
        return int(value) if isinstance(value, Integral) else float(value) if isinstance(value, Real) else _MISFIT
    if hint is Value:
        return value if isinstance(value, Value) and value.type is INDEX else _MISFIT
    return value if hint is Any or isinstance(value, hint) else _MISFIT


def _all_fitted(values: Collection[Any], hint: Any) -> Any:
    fitted = tuple(_fitted(value, hint) for value in values)
    return _MISFIT if any(value is _MISFIT for value in fitted) else fitted


def _describe(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return " or ".join(map(_describe, parts))
    if origin is type:
        return "a class of ops"
    if origin is Mapping:
        return f"a dict whose keys are each {_describe(parts[0])}, and whose values are each {_describe(parts[1])}"
    if origin is not None:
        return f"a list whose items are each {_describe(parts[0])}"
    return "anything" if hint is Any else _NAMES.get(hint) or f"a {hint.__name__}"
