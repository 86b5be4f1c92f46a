"""Reads a module of kernels. LLVM parses, verifies and prints it first, so each instruction has one spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tensorc.runtime.gpu.driver import DriverError
from tensorc.system.llvm import binding

NAME = r'(?:[-\w.$]+|"[^"]*")'
_GLOBAL_NAME = re.compile(rf"@{NAME}")
_NVPTX_LAYOUT = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
_PUNCTUATION = re.compile(r'"[^"]*"|[,(\[{<)\]}>]')
_SIMPLE_TYPE = re.compile(rf"ptr addrspace\(\d+\)|\w+|%{NAME}")
_SCALAR_OR_VECTOR = re.compile(r"(?:<(\d+) x )?(?:i(\d+)|(half|bfloat|float|double|ptr)(?: addrspace\(\d+\))?)>?")
_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "ptr": 64}
_FUNCTION = re.compile(rf"^define ([^@\n]*)(@{NAME})(\(.*) \{{\n((?:.*\n)*?)\}}$", re.MULTILINE)
_VARIABLE = re.compile(rf"^(@{NAME}) = ([^\n]*?)\b(global|constant) (.*)$", re.MULTILINE)
_ATTACHMENTS = re.compile(r",? ![\w.]+ !\d+| #\d+\b|^ +#dbg_.*\n| +; preds = .*", re.MULTILINE)


def split_list(text: str) -> list[str]:
    """At the commas outside brackets, up to a closing bracket that the text didn't open."""
    parts, depth, start, end = [], 0, 0, len(text)
    for match in _PUNCTUATION.finditer(text):
        if match[0] == ",":
            if not depth:
                parts.append(text[start : match.start()].strip())
                start = match.end()
        elif match[0] in "([{<":
            depth += 1
        elif match[0] in ")]}>" and (depth := depth - 1) < 0:
            end = match.start()
            break
    return [*parts, last] if (last := text[start:end].strip()) else parts


def split_type(text: str) -> tuple[str, str]:
    """The type that the text starts with, and the rest."""
    if simple := _SIMPLE_TYPE.match(text):
        return simple[0], text[simple.end() :].strip()
    depth = 0
    for match in _PUNCTUATION.finditer(text):
        depth += (match[0] in "([{<") - (match[0] in ")]}>")
        if not depth:
            return text[: match.end()], text[match.end() :].strip()
    raise AssertionError(f"LLVM printed no type in '{text}'")


def address_space(text: str) -> int:
    match = re.search(r"addrspace\((\d+)\)", text)
    return int(match[1]) if match else 0


class Variable(NamedTuple):
    name: str
    space: int
    type: str
    size: int
    alignment: int
    value: str
    """Empty for an external one."""
    is_constant: bool


class Function(NamedTuple):
    name: str
    is_kernel: bool
    prefix: str
    """What comes between `define` and the name."""
    parameters: list[str]
    attributes: str
    body: str

    def thread_limit(self, attribute: str) -> tuple[int, ...] | None:
        """The sizes along x, y and z that `nvvm.reqntid` or `nvvm.maxntid` gives."""
        match = re.search(rf'"nvvm\.{attribute}"="([\d, ]+)"', self.attributes)
        return (*map(int, match[1].split(",")), 1, 1)[:3] if match else None


@dataclass(frozen=True)
class ModuleText:
    types: str
    variables: dict[str, Variable]
    functions: dict[str, Function]

    def stored_bytes(self, type: str) -> int:
        if match := _SCALAR_OR_VECTOR.fullmatch(type):
            return -(-int(match[1] or 1) * int(match[2] or _BITS[match[3]]) // 8)
        return self.allocated_bytes(type)

    def allocated_bytes(self, type: str) -> int:
        return _layout(type, self.types)[0]

    def reached_from(self, function: Function) -> Iterator[Function | Variable]:
        """The function, and all that it names, directly or not."""
        seen, pending = {function.name}, [function]
        while pending:
            yield (function := pending.pop())
            for name in dict.fromkeys(_GLOBAL_NAME.findall(function.body)):
                if name not in seen:
                    seen.add(name)
                    if name in self.functions:
                        pending.append(self.functions[name])
                    elif name in self.variables:
                        yield self.variables[name]


def read_module(source: str) -> ModuleText:
    try:
        with binding.create_context() as context, binding.parse_assembly(source, context) as module:
            module.verify()
            text = str(module)
    except RuntimeError as error:
        raise DriverError(f"the emulator can't read the kernels: {str(error).strip()}") from None
    types = "\n".join(re.findall(r"^%.* = type .*$", text, re.MULTILINE))
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)$", text, re.MULTILINE))
    variables = {match[1]: _variable(match, types) for match in _VARIABLE.finditer(text)}
    functions = {}
    for prefix, name, rest, body in _FUNCTION.findall(text):
        attributes = " ".join(groups.get(group, "") for group in re.findall(r"#\d+", rest))
        parameters, body = split_list(rest[1:]), _ATTACHMENTS.sub("", body)
        functions[name] = Function(name, "ptx_kernel" in prefix.split(), prefix, parameters, attributes, body)
    return ModuleText(types, variables, functions)


def _variable(match: re.Match[str], types: str) -> Variable:
    definition, *options = split_list(match[4])
    type, value = split_type(definition)
    size, alignment = _layout(type, types)
    alignment = next((int(option.split()[1]) for option in options if option.startswith("align ")), alignment)
    return Variable(match[1], address_space(match[2]), type, size, alignment, value, match[3] == "constant")


@lru_cache(maxsize=1024)
def _layout(type: str, types: str) -> tuple[int, int]:
    """The size and the alignment."""
    text = f"{types}\n@sample = external global {type}"
    with (
        binding.create_context() as context,
        binding.parse_assembly(text, context) as module,
        binding.create_target_data(_NVPTX_LAYOUT) as layout,
    ):
        sample = module.get_global_variable("sample").global_value_type
        return layout.get_abi_size(sample), layout.get_abi_alignment(sample)


def loop_depths(body: str) -> dict[str, int]:
    """For each block's label, the number of loops that it is in."""
    successors: dict[str, list[str]] = {(label := ""): []}
    for line in body.splitlines():
        if line and line[0] != " ":
            successors[label := line.rstrip(":")] = []
        successors[label] += re.findall(rf"label %({NAME})", line)
    predecessors: dict[str, list[str]] = {label: [] for label in successors}
    for label, targets in successors.items():
        for target in targets:
            predecessors[target].append(label)
    loops: dict[str, set[str]] = {}
    for latch, header in _back_edges(successors):
        members, pending = loops.setdefault(header, {header}), [latch]
        while pending:
            if (label := pending.pop()) not in members:
                members.add(label)
                pending += predecessors[label]
    depths = dict.fromkeys(successors, 0)
    for members in loops.values():
        for label in members:
            depths[label] += 1
    return depths


def _back_edges(successors: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    entry = next((label for label, targets in successors.items() if targets), "")
    path, seen = {entry: iter(successors[entry])}, {entry}
    while path:
        label = next(reversed(path))
        if (target := next(path[label], None)) is None:
            del path[label]
        elif target in path:
            yield label, target
        elif target not in seen:
            seen.add(target)
            path[target] = iter(successors[target])
