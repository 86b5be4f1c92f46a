"""Writes IR so that a tool reads it.

The custom syntax of ops changes between versions of MLIR, and the generic form seldom does. So an op that the tool
can't parse is written in the generic form from then on.
"""

from __future__ import annotations

import re

from tensorc.foreign.commands import Command
from tensorc.foreign.messages import Complaint, death_of, first_complaint
from tensorc.foreign.tools import Tool, tool_of
from tensorc.ir.operation import Op
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir
from tensorc.system.floats import default_float_mode
from tensorc.system.subprocesses import Finished

_CUSTOM_OP = re.compile(r"\s*(?:%[^=]*= )?(\w+\.[\w.]+)")


def spell_for(tool: Tool, module: Op, generic_ops: frozenset[str] = frozenset()) -> str:
    with default_float_mode():
        return print_ir(module, PrintOptions(generic_ops=tool.generic_ops | generic_ops)) + "\n"


def op_at(text: str, complaint: Complaint) -> str | None:
    """The op in custom syntax that the complaint is about: on its line, or whose region ends there."""
    lines = text.split("\n")[: complaint.line or 0]
    if lines and lines[-1].lstrip().startswith("}"):
        indent = lines[-1].partition("}")[0]
        lines = [line for line in lines if re.match(rf"{indent}[%\w\"]", line)]
    found = _CUSTOM_OP.match(lines[-1]) if lines else None
    return found[1] if found else None


def respell(command: Command, module: Op) -> tuple[str, Finished]:
    """The text that the command gets furthest with, and what it makes of that. The tool remembers what helped."""
    tool, tried = tool_of(command), frozenset[str]()
    text = spell_for(tool, module)
    finished = command.run(text)
    while finished.status and not death_of(finished):
        name = op_at(text, first_complaint(finished))
        if name is None or name in tried:
            break
        tried |= {name}
        respelt = spell_for(tool, module, tried)
        again = command.run(respelt)
        if again.status != 0 and not _is_past(name, respelt, again):
            break
        tool.generic_ops |= {name}
        text, finished = respelt, again
    return text, finished


def _is_past(name: str, text: str, finished: Finished) -> bool:
    """Whether the tool now complains of something else, and not of the op in its new form."""
    complaint = first_complaint(finished)
    if complaint.line is None:
        return False
    return f'"{name}"' not in "".join(text.split("\n")[complaint.line - 1 : complaint.line])
