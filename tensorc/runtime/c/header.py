"""Writes the header of `tensorc-compile --emit=header`."""

from __future__ import annotations

import textwrap
from collections.abc import Collection

from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import printable
from tensorc.runtime.c.interface import Function, Port, c_interface
from tensorc.target.cpu import CPU
from tensorc.version import __version__

_HEADER = """\
/* Written by tensorc {version}. Link its object file with -pthread -lm.
 *
{target}
 *
 * A tensor is a pointer to its elements, in row-major order and aligned for their type, followed by its dynamic sizes.
 * Functions may be called from several threads at once. Each gives 0, or else a status for {name}_error_message, and
 * then sets no result. The caller owns each tensor that it gets, and releases it with {name}_free.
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

/* An instance has mutable globals of its own, if the model has any, and then its calls take turns. A function whose
 * name ends in _on takes one. The others, and a null pointer, mean the default instance. */
struct {name}_instance;

/* Gives a null pointer if there is no memory. */
struct {name}_instance *{create}(void);

/* Gives the globals their initial values again. An instance that a failed call has left half written needs this. */
void {reset}(struct {name}_instance *instance);

/* No call on it may be running. A null pointer is ignored. */
void {destroy}(struct {name}_instance *instance);
{functions}
#ifdef __cplusplus
}}
#endif

#endif
"""


def header_text(name: str, signatures: Collection[Signature], cpu: CPU) -> str:
    interface = c_interface(name, signatures)
    target = f"The code is for {cpu.name} ({cpu.triple}), and needs a CPU with {', '.join(sorted(cpu.features))}."
    return _HEADER.format(
        version=__version__,
        target=textwrap.fill(_in_comment(target), 120, initial_indent=" * ", subsequent_indent=" * "),
        name=name,
        functions="".join(f"\n{_declarations(name, function)}\n" for function in interface.functions),
        **interface.lifecycle,
    )


def _declarations(name: str, function: Function) -> str:
    rows = [(_input(port), port.description + ", written in place" * port.is_written) for port in function.inputs]
    rows += [(_result(port), f"gives {port.description}") for port in function.results]
    lines = [f"    {text}{',' * (n + 1 < len(rows))} /* {_in_comment(note)} */" for n, (text, note) in enumerate(rows)]
    parameters = "\n".join(["", *lines, ""]) if lines else "void"
    all_parameters = ", ".join([f"struct {name}_instance *{function.instance}", *(text for text, _ in rows)])
    on_instance = textwrap.fill(
        f"int {function.symbol_on_instance}({all_parameters});", 120, subsequent_indent="    ", break_long_words=False
    )
    return f"/* @{_in_comment(function.signature.name)} */\nint {function.symbol}({parameters});\n{on_instance}"


def _input(port: Port) -> str:
    type = f"{port.element} " if port.scalar else f"{'' if port.is_written else 'const '}{port.element} *"
    return ", ".join([type + port.name, *(f"int64_t {size}" for size in port.sizes.values())])


def _result(port: Port) -> str:
    type = f"{port.element} {'*' if port.scalar else '**'}"
    return ", ".join([type + port.name, *(f"int64_t *{size}" for size in port.sizes.values())])


def _in_comment(text: str) -> str:
    return printable(text).encode("ascii", "backslashreplace").decode().replace("*/", "* /").replace("/*", "/ *")
