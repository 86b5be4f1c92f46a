"""Prints through the C library, straight to the file of the standard output, so that nothing waits in a buffer."""

from __future__ import annotations

from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.linking import symbol_beside
from tensorc.backend.llvm.operands import INT32, POINTER, Operand, constant, listed, quoted
from tensorc.dialects.runner import SIGNED_FORMS, RunnerPrintOp

_STANDARD_OUTPUT = constant(INT32, 1)
_CONVERSIONS = {
    None: "",
    "signed": "%lld",
    "layout": "%lld",
    "size": "%lld",
    "unsigned": "%llu",
    "float": "%g",
    "character": "%c",
    "address": "%#llx",
}


@translates(RunnerPrintOp)
def _print(frame: Frame, op: RunnerPrintOp) -> None:
    b, arguments = frame.b, [_STANDARD_OUTPUT, _c_string(frame, op.text.replace("%", "%%") + _CONVERSIONS[op.form])]
    if op.value is not None and op.form == "float":
        arguments.append(b.cast("fpext", frame.operand(op.value), "double"))
    elif op.value is not None:
        width = 32 if op.form == "character" else 64
        arguments.append(b.resize(frame.operand(op.value), width, is_signed=op.form in SIGNED_FORMS))
    frame.unit.listing.declarations["dprintf"] = "declare i32 @dprintf(i32, ptr, ...)"
    b.emit(INT32, f"call i32 (i32, ptr, ...) @dprintf({listed(arguments)})")


def _c_string(frame: Frame, text: str) -> Operand:
    definitions, data = frame.unit.listing.definitions, text.encode(errors="surrogateescape") + b"\0"
    name = f"@{quoted(symbol_beside(frame.name, f'text{len(definitions)}'))}"
    escaped = "".join(f"\\{byte:02X}" for byte in data)
    definitions.append(f'{name} = private constant [{len(data)} x i8] c"{escaped}"')
    return Operand(POINTER, name)
