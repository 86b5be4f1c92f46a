"""Writes the header of `tensorc-compile --emit=header`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import printable
from tensorc.runtime.c.interface import Function, Port, c_functions
from tensorc.target.cpu import CPU
from tensorc.version import __version__

_HEADER = """\
/* Written by tensorc {version}. Link its object file with -pthread -lm.
 *
{target}
 *
 * A tensor is a pointer to its elements, in row-major order and aligned for their type, followed by its dynamic sizes.
 * Functions may be called from several threads at once, and take turns if the model has mutable globals. Each gives 0,
 * or else a status for {name}_error_message, and then sets no result. The caller owns each tensor that it gets, and
 * releases it with {name}_free.
 *
 * An input that is only read may overlap one that is written in place: the call then works on a copy of it. Written
 * memrefs may overlap each other too, but no byte that the call writes through one binding may be used through another
 * written binding.
 */
#ifndef TENSORC_LIBRARY_{name}_H
#define TENSORC_LIBRARY_{name}_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

/* What went wrong, and at which line of the source. The text lives as long as the program. */
const char *{name}_error_message(int status);

/* Releases a result. A null pointer is ignored. */
void {name}_free(void *result);

/* The most threads that later calls use, the caller's included. 0, the default, is one for each usable CPU. */
void {name}_set_threads(int threads);
{functions}
#ifdef __cplusplus
}}
#endif

#endif
"""


def header_text(name: str, signatures: Iterable[Signature], cpu: CPU) -> str:
    target = f"The code is for {cpu.name} ({cpu.triple}), and needs a CPU with {', '.join(sorted(cpu.features))}."
    return _HEADER.format(
        version=__version__,
        target=textwrap.fill(_in_comment(target), 120, initial_indent=" * ", subsequent_indent=" * "),
        name=name,
        functions="".join(f"\n{_declaration(function)}\n" for function in c_functions(name, signatures)),
    )


def _declaration(function: Function) -> str:
    rows = [(_input(port), port.description + ", written in place" * port.is_written) for port in function.inputs]
    rows += [(_result(port), f"gives {port.description}") for port in function.results]
    lines = [f"    {text}{',' * (n + 1 < len(rows))} /* {_in_comment(note)} */" for n, (text, note) in enumerate(rows)]
    parameters = "\n".join(["", *lines, ""]) if lines else "void"
    return f"/* @{_in_comment(function.signature.name)} */\nint {function.symbol}({parameters});"


def _input(port: Port) -> str:
    type = f"{port.element} " if port.scalar else f"{'' if port.is_written else 'const '}{port.element} *"
    return ", ".join([type + port.name, *(f"int64_t {size}" for size in port.sizes.values())])


def _result(port: Port) -> str:
    type = f"{port.element} {'*' if port.scalar else '**'}"
    return ", ".join([type + port.name, *(f"int64_t *{size}" for size in port.sizes.values())])


def _in_comment(text: str) -> str:
    return printable(text).encode("ascii", "backslashreplace").decode().replace("*/", "* /").replace("/*", "/ *")
