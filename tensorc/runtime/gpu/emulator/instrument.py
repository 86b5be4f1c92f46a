"""Turns a kernel's LLVM text into text for the host. Each instruction stays, after a check where it may fault."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tensorc.runtime.gpu.driver import DriverError
from tensorc.runtime.gpu.emulator import abi
from tensorc.runtime.gpu.emulator.intrinsics import Signature, meaning_of
from tensorc.runtime.gpu.emulator.products import Product
from tensorc.runtime.gpu.emulator.text import (
    NAME,
    Function,
    ModuleText,
    Variable,
    address_space,
    split_list,
    split_type,
)

ENTRY = "emulated.entry"

_SPACES = {0: 0, 1: abi.GLOBAL, 3: abi.SHARED, 4: abi.CONSTANT, 5: 0}
_WIDEST_ACCESS = 16
_INSTRUCTION = re.compile(rf"  (?:(%{NAME}) = )?(?:tail |musttail |notail )?(\w+) ?(.*)")
_CALL = re.compile(rf"(.*?) ?([@%]{NAME})\((.*)")
_ACCESS_WORDS = re.compile(r'^(?:(?:atomic|volatile|weak) )+| syncscope\("[^"]*"\)')
_ORDERINGS = re.compile(r"(?: (?:unordered|monotonic|acquire|release|acq_rel|seq_cst))+$")
_ATTRIBUTES = re.compile(
    r"(?<![-\w.$%@\"])(?:noalias|noundef|nonnull|nofree|readonly|readnone|writeonly|immarg|align \d+"
    r"|(?:captures|range|nofpclass|dereferenceable|dereferenceable_or_null)\([^)]*\)) "
)
_FREEDOMS = re.compile(
    r' (?:addrspace\(\d+\)|syncscope\("[^"]*"\)|fast|nnan|ninf|nsz|arcp|contract|afn|reassoc)(?=[ ,>)\]\n]|$)'
)
_UNDEFINED = re.compile(r"(?<= )(?:undef|poison)(?=[ ,>)\]\n]|$)")
_IGNORED = re.compile(r"llvm\.(assume|lifetime\.|experimental\.noalias\.|donothing|prefetch|sideeffect)")
_PORTABLE = re.compile(
    r"llvm\.(abs|[su](min|max|cmp)|[su](add|sub|shl)\.sat|[su](add|sub|mul)\.with\.overflow|ct(lz|tz|pop)|bswap"
    r"|bitreverse|fsh[lr]|fabs|copysign|sqrt|fma|floor|ceil|trunc|rint|nearbyint|round|roundeven|(min|max)(num|imum)"
    r"|(min|max)imumnum|canonicalize|is\.fpclass|fpto[su]i\.sat|exp2|ldexp|expect|ptrmask|vector\.reduce\.\w+"
    r"|vector\.(extract|insert))\."
)
"""LLVM's own intrinsics that it compiles for a GPU, and for every host."""


class Site(NamedTuple):
    """An instruction that may fault or wait."""

    function: str
    block: str
    text: str
    kind: str = ""
    """For an access: `load`, `store`, `atomic`, `ldmatrix` or `cp.async`."""
    space: int = 0
    alignment: int = 1


@dataclass
class HostKernel:
    text: str = ""
    sites: list[Site] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    products: set[Product] = field(default_factory=set)
    needs_own_stacks: bool = False


def instrument(module: ModuleText, kernel: Function) -> HostKernel:
    result, wrappers, parts = HostKernel(), dict[str, str](), [module.types]
    for item in module.reached_from(kernel):
        if isinstance(item, Variable):
            result.variables.append(item)
            parts.append(f"{item.name} = external global i8")
        else:
            parts.append(_FunctionWriter(module, item, result, wrappers).write())
    parts += [f"declare void @{product.symbol}(i32)" for product in sorted(result.products)]
    text = "\n".join([*parts, _entry(kernel)])
    # A value that the text leaves open must be the same in each run, or it would look like a race.
    text = _UNDEFINED.sub("zeroinitializer", _FREEDOMS.sub("", text))
    result.text = "\n".join([re.sub(r"(?<= )addrspacecast(?= )", "bitcast", text), *wrappers.values()])
    return result


def _entry(kernel: Function) -> str:
    lines, arguments = [f"define void @{ENTRY}(ptr %parameters) {{"], []
    for number, parameter in enumerate(kernel.parameters):
        type = split_type(parameter)[0]
        if "byval(" in parameter or not re.fullmatch(r"ptr.*|i(1|8|16|32|64)|half|bfloat|float|double", type):
            raise DriverError(f"the kernel {kernel.name} takes '{parameter}', which is no scalar of up to 64 bits")
        lines.append(f"  %at{number} = getelementptr i64, ptr %parameters, i64 {number}")
        lines.append(f"  %value{number} = load {type}, ptr %at{number}")
        arguments.append(f"{type} %value{number}")
    return "\n".join([*lines, f"  call void {kernel.name}({', '.join(arguments)})", "  ret void", "}"])


class _FunctionWriter:
    def __init__(self, module: ModuleText, function: Function, kernel: HostKernel, wrappers: dict[str, str]) -> None:
        self._module, self._function, self._kernel, self._wrappers = module, function, kernel, wrappers
        self._lines: list[str] = []
        self._block = self._line = ""
        self._locals: dict[str, tuple[str, int]] = {}
        """For each pointer into a local variable, that variable and its size."""
        self._local_bytes = 0

    def write(self) -> str:
        function = self._function
        result = _result_type(_ATTRIBUTES.sub("", function.prefix))
        parameters = ", ".join(_ATTRIBUTES.sub("", parameter) for parameter in function.parameters)
        self._lines.append(f"define internal {result} {function.name}({parameters}) nounwind {{")
        is_first = True
        for line in function.body.splitlines():
            self._line = line.strip()
            if not (match := _INSTRUCTION.fullmatch(line)):
                self._block = line.rstrip(":") if line[:1].strip() else self._block
                self._lines.append(line)
                continue
            if is_first:
                self._emit(f"call void @emulator_check_stack(i32 {self._site()})")
                is_first = False
            if (replacement := self._instruction(match[1], match[2], match[3])) is None:
                self._lines.append(line)
            elif replacement:
                self._emit(f"{match[1]} = {replacement}" if match[1] else replacement)
        return "\n".join([*self._lines, "}"])

    def _instruction(self, name: str, opcode: str, rest: str) -> str | None:
        """Emits the checks. Gives what replaces the instruction, or None to keep it."""
        match opcode:
            case "load" | "store" | "atomicrmw" | "cmpxchg":
                return self._memory(opcode, rest)
            case "call":
                return self._call(rest)
            case "getelementptr" | "addrspacecast" | "bitcast" if self._locals:
                source = split_list(rest)[1] if opcode == "getelementptr" else rest.rpartition(" to ")[0]
                if origin := self._locals.get(source.rpartition(" ")[2]):
                    self._locals[name] = origin
            case "alloca":
                return self._alloca(name, rest)
            case "sdiv" | "udiv" | "srem" | "urem":
                self._check_division(opcode, rest)
            case "unreachable":
                self._trap()
            case "fence":
                return ""
            case "frem":
                raise self._refusal("LLVM makes it inexact on a GPU")
            case "invoke" | "callbr" | "indirectbr" | "va_arg":
                raise self._refusal("it has no such instruction")
        return None

    def _memory(self, opcode: str, rest: str) -> str:
        operands = split_list(_ACCESS_WORDS.sub("", rest))
        if opcode in ("load", "store"):
            value, pointer, kind = operands[0], operands[1], "atomic" if rest.startswith("atomic ") else opcode
        else:
            pointer, value, kind = operands[0][operands[0].index("ptr ") :], operands[1], "atomic"
        # A GPU asks for no more alignment than its widest access has, and neither may the host.
        alignment = min(int(operands[-1].removeprefix("align ")), _WIDEST_ACCESS)
        size = self._module.stored_bytes(split_type(value)[0])
        type, address = split_type(_ORDERINGS.sub("", pointer))
        site, how = self._access(kind, type, alignment, writes=opcode != "load")
        if origin := self._locals.get(address):
            variable = f"ptr {origin[0]}, i64 {origin[1]}"
            self._emit(f"call void @emulator_access_local({site}, i32 {how}, ptr {address}, i64 {size}, {variable})")
        elif size:
            self._emit(f"call void @emulator_access({site}, i32 {how | abi.TRACED}, ptr {address}, i64 {size})")
        return f"{opcode} {rest.rpartition(', align ')[0]}, align {alignment}"

    def _access(self, kind: str, pointer_type: str, alignment: int, writes: bool) -> tuple[str, int]:
        """Its site as an argument, and its description."""
        if (space := _SPACES.get(address_space(pointer_type))) is None:
            raise self._refusal("it has no such address space")
        how = space | abi.aligned_to(alignment) | abi.ATOMIC * (kind == "atomic")
        if writes:
            how |= abi.WRITABLE | abi.JOURNALED * (space != abi.SHARED)
        return f"i32 {self._site(kind, space, alignment)}", how

    def _alloca(self, name: str, rest: str) -> str:
        type, *options = split_list(rest)
        counts = [option.split()[1] for option in options if re.match(r"i\d+ ", option)] or ["1"]
        if not counts[0].isdecimal():
            raise self._refusal("its size isn't constant")
        size = self._module.allocated_bytes(type) * int(counts[0])
        self._local_bytes += size
        if self._local_bytes > abi.MOST_LOCAL_BYTES:
            raise self._refusal(f"a thread has at most {abi.MOST_LOCAL_BYTES} bytes of local memory")
        self._locals[name] = name, size
        slot = self._value("alloca " + re.sub(r", addrspace\(\d+\)", "", rest))
        return f"call ptr @emulator_local(ptr {slot}, i64 {size})"

    def _check_division(self, opcode: str, rest: str) -> None:
        first, divisor = split_list(rest.removeprefix("exact "))
        type, dividend = split_type(first)
        if re.fullmatch(r"[1-9]\d*|splat \(i\d+ [1-9]\d*\)", divisor):
            return
        lanes, bits = re.findall(r"(?:(\d+) x )?i(\d+)", type)[0]
        flags = f"<{lanes} x i1>" if lanes else "i1"
        fails = self._value(f"icmp eq {type} {divisor}, zeroinitializer")
        if opcode[0] == "s":
            lowest, minus_one = (f"splat (i{bits} {n})" if lanes else n for n in (-(1 << int(bits) - 1), -1))
            is_lowest = self._value(f"icmp eq {type} {dividend}, {lowest}")
            negates = self._value(f"icmp eq {type} {divisor}, {minus_one}")
            fails = self._value(f"or {flags} {fails}, {self._value(f'and {flags} {is_lowest}, {negates}')}")
        if lanes:
            fails = self._value(f"call i1 @llvm.vector.reduce.or.v{lanes}i1({flags} {fails})")
        self._emit(f"call void @emulator_fail_if(i32 {self._site()}, i64 {abi.Fault.BAD_DIVISION}, i1 {fails})")

    def _trap(self) -> None:
        self._emit(f"call void @emulator_fail(i32 {self._site()}, i64 {abi.Fault.TRAP}, i64 0, i64 0)")

    def _call(self, rest: str) -> str:
        if re.match(r'[^"@]* asm ', rest):
            raise self._refusal("it reads no inline assembly")
        if not (match := _CALL.fullmatch(_ATTRIBUTES.sub("", rest))) or match[2][0] == "%":
            raise self._refusal("its callee isn't known")
        result, name, arguments = _result_type(match[1]), match[2][1:], split_list(match[3])
        if name.startswith("llvm.nvvm."):
            return self._nvvm(name.removeprefix("llvm.nvvm."), result, arguments)
        if _IGNORED.match(name):
            return ""
        if name in ("llvm.trap", "llvm.debugtrap"):
            self._trap()
            return ""
        # A GPU always fuses.
        name = re.sub(r"^llvm\.fmuladd\.", "llvm.fma.", name)
        if re.match(r"llvm\.mem(cpy|move|set)\.", name):
            self._check_ranges(arguments)
        elif masked := re.match(r"llvm\.masked\.(load|store|gather|scatter)\.", name):
            self._check_lanes(masked[1], result, arguments)
        elif match[2] not in self._module.functions and not _PORTABLE.match(name):
            raise self._refusal(f"it doesn't know @{name}")
        if name.startswith("llvm."):
            name = re.sub(r"(\.|\.v\d+)p\d+\b", r"\1p0", name)
        return f"call {result} @{name}({', '.join(arguments)})"

    def _check_ranges(self, arguments: list[str]) -> None:
        is_wide = arguments[2].startswith("i64 ")
        size = arguments[2] if is_wide else f"i64 {self._value(f'zext {arguments[2]} to i64')}"
        for kind, (type, address) in zip(("store", "load"), map(split_type, arguments), strict=False):
            if type.startswith("ptr"):
                site, how = self._access(kind, type, 1, writes=kind == "store")
                self._emit(f"call void @emulator_access_range({site}, i32 {how}, ptr {address}, {size})")

    def _check_lanes(self, family: str, result: str, arguments: list[str]) -> None:
        """A GPU has no masked accesses, so each lane is one of its own."""
        writes = family in ("store", "scatter")
        pointers, mask = arguments[writes], arguments[writes + 1]
        lanes, element = re.findall(r"<(\d+) x (.*)>", split_type(arguments[0])[0] if writes else result)[0]
        size = self._module.stored_bytes(element)
        for lane in range(int(lanes)):
            site, how = self._access("store" if writes else "load", split_type(pointers)[0], size, writes)
            if family in ("load", "store"):
                address = self._value(f"getelementptr {element}, {pointers}, i32 {lane}")
            else:
                address = self._value(f"extractelement {pointers}, i32 {lane}")
            touched = self._value(f"select i1 {self._value(f'extractelement {mask}, i32 {lane}')}, i64 {size}, i64 0")
            self._emit(
                f"call void @emulator_access_range({site}, i32 {how | abi.TRACED}, ptr {address}, i64 {touched})"
            )

    def _nvvm(self, name: str, result: str, arguments: list[str]) -> str:
        operands = [split_type(argument) for argument in arguments]
        signature = Signature(result, tuple(re.sub(r" addrspace\(\d+\)", "", type) for type, _ in operands))
        if (meaning := meaning_of(name, signature)) is None:
            raise self._refusal(f"it doesn't know @llvm.nvvm.{name}")
        self._kernel.needs_own_stacks |= meaning.needs_own_stack
        if meaning.product:
            self._kernel.products.add(meaning.product)
        site, *_ = (self._site(*access) for access in meaning.accesses or [("", 0, 1)])
        if meaning.body:
            if name not in self._wrappers:
                parameters = "".join(f", {type} %a{number}" for number, type in enumerate(signature.parameters))
                header = f"define internal {result} @emulated.{name}(i32 %site{parameters}) nounwind {{"
                self._wrappers[name] = "\n".join([header, *meaning.body, f"ret {result} %result", "}"])
            return f"call {result} @emulated.{name}({', '.join([f'i32 {site}', *arguments])})"
        values = {"%site": str(site)} | {f"%a{number}": value for number, (_, value) in enumerate(operands)}
        return meaning.call and f"call {result} " + re.sub(r"%\w+", lambda match: values[match[0]], meaning.call)

    def _site(self, kind: str = "", space: int = 0, alignment: int = 1) -> int:
        self._kernel.sites.append(Site(self._function.name, self._block, self._line, kind, space, alignment))
        return len(self._kernel.sites) - 1

    def _emit(self, instruction: str) -> None:
        self._lines.append(f"  {instruction}")

    def _value(self, instruction: str) -> str:
        name = f"%emulated.{len(self._lines)}"
        self._emit(f"{name} = {instruction}")
        return name

    def _refusal(self, reason: str) -> DriverError:
        return DriverError(f"the emulator can't run {self._function.name}, since {reason}: {self._line}")


def _result_type(prefix: str) -> str:
    """The type that ends the words before a function's name."""
    start = re.search(r"\b(?:void|ptr|i\d+|half|bfloat|float|double)\b|[<{\[%]", prefix)
    assert start, prefix
    return split_type(prefix[start.start() :])[0]
