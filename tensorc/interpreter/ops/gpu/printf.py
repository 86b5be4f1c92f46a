"""`gpu.printf`, with the conversions of C."""

from __future__ import annotations

import re
from typing import Any

from tensorc.dialects.gpu.kernels import PrintfOp
from tensorc.interpreter.elements import signed_reader, unsigned_reader, widen
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.interpreter.watch import active_watch
from tensorc.ir.types import Type, is_float, is_integer, to_signed, to_unsigned

_CONVERSION = re.compile(r"%(?P<form>[-+ #0]*\d{0,4}(?:\.\d{0,4})?)(?P<length>hh|h|ll|l|z|j|t)?(?P<kind>.?)", re.DOTALL)
_WIDTHS = {None: 32, "hh": 8, "h": 16}
_ON_INTEGERS, _ON_FLOATS = frozenset("diuoxXc"), frozenset("eEfFgG")


def _converted(conversion: re.Match[str], value: Any, type: Type) -> str:
    form, kind, width = conversion["form"], conversion["kind"], _WIDTHS.get(conversion["length"], 64)
    if kind in _ON_FLOATS:
        return f"%{form}{kind}" % float(widen(value))
    # As in C, a narrow integer is passed as an `int`, and a boolean as 0 or 1.
    number = int((unsigned_reader if type.width == 1 else signed_reader)(type)(value))
    number = to_signed(number, width) if kind in "di" else to_unsigned(number, 8 if kind == "c" else width)
    if "#" in form and (kind == "o" or not number):
        digits = f"0{number:o}" if number else "0"
        return f"%{form.replace('#', '').partition('.')[0]}s" % digits
    return f"%{form}{kind}" % number


@interprets(PrintfOp)
def _printf(op: PrintfOp) -> Kernel:
    wanted, types = [m for m in _CONVERSION.finditer(op.format) if m[0] != "%%"], [x.type for x in op.arguments]
    if len(wanted) > len(types):
        raise Trap(f"has {len(wanted)} conversions in its format, but {len(types)} values")
    for conversion, type in zip(wanted, types, strict=False):
        if conversion["kind"] not in (_ON_FLOATS if is_float(type) else _ON_INTEGERS if is_integer(type) else ()):
            raise Trap(f"can't print {type} with '{conversion[0]}'")

    def printf(*values: Any) -> None:
        given = zip(values, types, strict=True)
        active_watch().print(
            [_CONVERSION.sub(lambda m: "%" if m[0] == "%%" else _converted(m, *next(given)), op.format)]
        )

    return printf
