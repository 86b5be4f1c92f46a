"""How a program's functions look in C. The header and the object's wrappers are both written from this."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.convention.signature import Signature
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.ir.types import DYNAMIC, F32, F64, I64, ComplexType, IntegerType, TensorType, Type, is_float, is_scalar

HELPERS = ("error_message", "free", "set_threads")
"""The functions that every library has, after its name and an underscore."""

_RESERVED = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield compl
    complex concept const const_cast consteval constexpr constinit continue decltype default delete do double
    dynamic_cast else enum errno explicit export extern false float for friend goto I if inline int linux long mutable
    namespace new noexcept not not_eq NULL nullptr operator or or_eq private protected public register reinterpret_cast
    requires restrict return short signed sizeof static static_assert static_cast stderr stdin stdout struct switch
    template this thread_local throw true try typedef typeid typename typeof union unix unsigned using virtual void
    volatile wchar_t while xor xor_eq
"""
"""The keywords of C and C++, and common macros."""


class Port(NamedTuple):
    """An input or a result: one C parameter, followed by one for each dynamic size."""

    name: str
    element: str
    """The C type of an element."""
    scalar: str | None
    """The LLVM type of a number that travels by itself and not in a buffer."""
    shape: tuple[int, ...]
    sizes: dict[int, str]
    """The name of the parameter for each dynamic axis."""
    is_written: bool
    description: str
    default: tuple[int, ...] = ()
    """The 32-bit elements that a null pointer stands for."""


@dataclass(frozen=True)
class Function:
    symbol: str
    symbol_on_instance: str
    instance: str
    """The name of that function's first parameter."""
    signature: Signature
    inputs: list[Port]
    """In the order that the entry point takes them."""
    results: list[Port]


def identifier(name: str) -> str:
    text = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
    return text if text[:1].isalpha() else f"model_{text}".rstrip("_")


class Interface(NamedTuple):
    functions: list[Function]
    lifecycle: dict[str, str]
    """The symbols that `create`, `reset` and `destroy` an instance."""


def c_interface(library: str, signatures: Collection[Signature]) -> Interface:
    """The model's own functions have the first choice of names, after the helpers."""
    symbols = _Names(f"{library}_{helper}" for helper in HELPERS)
    own = [symbols.take(f"{library}_{signature.name}") for signature in signatures]
    lifecycle = {verb: symbols.take(f"{library}_{verb}_instance") for verb in ("create", "reset", "destroy")}
    pairs = zip(own, signatures, strict=True)
    return Interface([_function(symbol, symbols.take(f"{symbol}_on"), each) for symbol, each in pairs], lifecycle)


class _Names:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {*_RESERVED.split(), *taken}

    def take(self, wanted: str) -> str:
        name = identifier(wanted)
        name += "_" * name.endswith("_t")
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


def _function(symbol: str, symbol_on_instance: str, signature: Signature) -> Function:
    names = _Names()

    def port(given: str | None, default: str, type: Type, is_written: bool = False) -> Port:
        name = names.take(given if given and re.match(r"[\W_]*[A-Za-z]", given) else default)
        if type is BUFFER_VIEW:
            return Port(name, "void", None, (), {}, False, "a buffer that the function doesn't look into")
        sizes = {axis: names.take(f"{name}_size{axis}") for axis in type.dynamic_axes}
        return Port(name, _element(type), _scalar(type), type.shape, sizes, is_written, str(type))

    inputs = [port(p.name, f"input{n}", p.type, p.is_written) for n, p in enumerate(signature.arguments)]
    for binding in signature.bindings:
        name = names.take(str(binding))
        sizes = {0: names.take(f"{name}_bytes")}
        inputs.append(Port(name, "void", None, (DYNAMIC,), sizes, binding.is_written, "memory that is 8-byte aligned"))
    if signature.constant_count:
        inputs.append(port(None, "constants", TensorType([signature.constant_count], IntegerType(32, "ui"))))
    if signature.workgroups:
        known = () if None in signature.workgroups else tuple(count or 1 for count in signature.workgroups)
        note = "the counts along x, y and z" + f", or NULL for {', '.join(map(str, known))}" * bool(known)
        counts = port(None, "workgroups", TensorType([len(signature.workgroups)], IntegerType(32, "ui")))
        inputs.append(counts._replace(description=note, default=known))
    results = []
    for number, type in enumerate(signature.results):
        given = signature.result_names[number] if signature.result_names else None
        result = port(given, f"result{number}", I64 if type is BUFFER_VIEW else type)
        is_passed_on = type is BUFFER_VIEW
        results.append(result._replace(description="the position of the input to return") if is_passed_on else result)
    return Function(symbol, symbol_on_instance, names.take("instance"), signature, inputs, results)


def _element(type: Type) -> str:
    """C has no narrow floats, so those are bit patterns. A complex number is two floats."""
    element = type.element.part if isinstance(type.element, ComplexType) else type.element
    if element in (F32, F64):
        return "float" if element is F32 else "double"
    if element.element_bytes > 8:
        return "void"
    is_unsigned = is_float(element) or element.width == 1 or getattr(element, "prefix", "") == "ui"
    return f"{'u' * is_unsigned}int{8 * element.element_bytes}_t"


def _scalar(type: Type) -> str | None:
    if not is_scalar(type) or isinstance(type, ComplexType) or type.element_bytes > 8:
        return None
    return _element(type) if type in (F32, F64) else f"i{8 * type.element_bytes}"
