"""The printing functions of MLIR's runner libraries, and the one op that `lower-prints` makes of every print."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.vector.printing import PUNCTUATION
from tensorc.ir import kinds
from tensorc.ir.fields import Attr, OptionalOperand
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import (
    BF16,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    ComplexType,
    MemRefType,
    TensorType,
    Type,
    is_float,
    is_integer,
    is_scalar,
)

FORMS = ("signed", "unsigned", "float", "character", "address", "layout", "size")
"""How a number is shown. The last two are signed: an offset or stride, which a compiler may change, and a size."""
SIGNED_FORMS = ("signed", "layout", "size")


class RunnerPrintOp(Op, name="runner.print"):
    """Prints a text to the standard output, and then a number in some form. Floats show as with `%g`."""

    value = OptionalOperand()
    text = Attr(kinds.STRING)
    form = Attr(kinds.optional(kinds.enum(*FORMS)), None)
    syntax = "$text ($form^ $value `:` type($value))? attr-dict"

    def __init__(self, text: str, form: str | None = None, value: Value | None = None) -> None:
        super().__init__([value], text=text, form=form)

    def verify(self) -> None:
        if (self.value is None) != (self.form is None) or "\0" in self.text:
            raise self.error("needs a text with no NUL, and either both a form and a value or neither")
        if self.value is None:
            return
        type = self.value.type
        if not (type in (F32, F64) if self.form == "float" else is_scalar(type) and is_integer(type)):
            raise self.error(f"can't show {type} as '{self.form}'")


def form_of(element: Type) -> str:
    """The form in which `vector.print` shows an element."""
    if is_float(element):
        return "float"
    return "unsigned" if element.width == 1 or element is INDEX or element.text.startswith("u") else "signed"


class LibraryPrint(NamedTuple):
    """What a function of the libraries prints."""

    text: str = ""
    element: Type | None = None
    """That of the argument, if there is one."""
    form: str = ""
    """That of each element, or of each part of a complex one."""
    is_array: bool = False
    rank: int | None = None
    """None for an unranked array."""
    shows_data: bool = True

    def accepts(self, type: Type) -> bool:
        """As in C, only the bits count."""
        if self.is_array:
            is_array = not type.is_ranked or isinstance(type, (MemRefType, TensorType))
            if not is_array or self.rank != (type.rank if type.is_ranked else None):
                return False
        elif not is_scalar(type):
            return False
        wanted, found = self.element, I8 if self.is_array and type.element is I1 else type.element
        assert wanted is not None
        return found is wanted or (
            is_scalar(found) and is_integer(found) and is_integer(wanted) and found.width == wanted.width
        )


def _library() -> dict[str, LibraryPrint]:
    floats = {"F16": F16, "BF16": BF16, "F32": F32, "F64": F64}
    elements: dict[str, tuple[Type, str]] = {
        **{name: (type, "float") for name, type in floats.items()},
        **{f"C{part.width}": (ComplexType(part), "float") for part in (F32, F64)},
        **{f"I{type.width}": (type, "signed") for type in (I16, I32, I64)},
        "I8": (I8, "character"),
        "Ind": (INDEX, "unsigned"),
    }
    functions = {
        f"print{name.title()}": LibraryPrint(PUNCTUATION[name]) for name in ("newline", "comma", "open", "close")
    }
    functions |= {f"print{name}": LibraryPrint("", *elements[name]) for name in (*floats, "I64")}
    functions["printU64"] = LibraryPrint("", I64, "unsigned")
    for name, (element, form) in elements.items():
        whole = functions[f"printMemref{name}"] = LibraryPrint("Unranked Memref ", element, form, is_array=True)
        # Its name until 2022.
        functions[f"print_memref_{name.lower()}"] = whole
        functions[f"printMemrefShape{name}"] = whole._replace(shows_data=False)
        functions |= {f"printMemref{rank}d{name}": whole._replace(text="Memref ", rank=rank) for rank in range(5)}
    return functions


_LIBRARY = _library()


def library_print(function: FunctionLike) -> LibraryPrint | None:
    """What a function prints, if it is only declared and has the name and the type of one in the libraries."""
    known = _LIBRARY.get(function.sym_name.removeprefix("_mlir_ciface_")) if function.is_declaration else None
    if known is None:
        return None
    type = function.function_type
    fits = len(type.inputs) == (known.element is not None) and all(map(known.accepts, type.inputs))
    return known if fits and not type.results else None
