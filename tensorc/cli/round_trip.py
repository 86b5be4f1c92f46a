"""`--verify-roundtrip`: what is printed, in the custom and the generic form, must read back as the same IR."""

from __future__ import annotations

from itertools import zip_longest

from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.ir.diagnostics import DiagnosticError, Source, error_at
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir

_IN_FULL = PrintOptions(generic=True, local_scope=True)


def verify_round_trip(module: ModuleOp, *, allow_unregistered: bool) -> None:
    expected = print_ir(module, _IN_FULL).splitlines()
    for form in ("custom", "generic"):
        text = Source(print_ir(module, PrintOptions(generic=form == "generic")), f"<{form} form>")
        try:
            again = parse_module(text, allow_unregistered=allow_unregistered)
        except DiagnosticError as error:
            cause = error.diagnostics[0]
            failure = error_at(module.location, f"the round trip fails: the {form} form can't be read back")
            raise failure.note(cause.location, cause.message) from None
        for before, after in zip_longest(expected, print_ir(again, _IN_FULL).splitlines(), fillvalue=""):
            if before != after:
                failure = error_at(module.location, f"the round trip fails: the {form} form reads back as other IR")
                failure.note(module.location, f"before: {before.strip()}")
                raise failure.note(module.location, f"after: {after.strip()}")
