"""Translates the region of a `gpu.launch` to a kernel, and what it captures to the words that the host passes."""

from __future__ import annotations

import re
from collections import ChainMap
from typing import NamedTuple

import tensorc.backend.nvidia.ops  # noqa: F401
from tensorc.analysis.alignment import alignment_of
from tensorc.analysis.integers.queries import known_factor
from tensorc.backend.cpu.abi import FAILURE_BITS
from tensorc.backend.cpu.frame import TRANSLATIONS, Frame, Unit
from tensorc.backend.cpu.lanes import Vector, points_of
from tensorc.backend.cpu.values import Translated, View, register_type
from tensorc.backend.linking import FAILURES_BEFORE
from tensorc.backend.llvm.operands import INT64, LLVMType, Operand, index, listed, zero
from tensorc.backend.nvidia import abi
from tensorc.backend.nvidia.builder import GLOBAL
from tensorc.backend.nvidia.frame import KERNEL_TRANSLATIONS, KernelFrame
from tensorc.backend.nvidia.ptx import emit_ptx, module_text
from tensorc.dialects import arith
from tensorc.dialects.gpu.attributes import AXES
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.ir.operation import Value
from tensorc.ir.types import INDEX
from tensorc.target.gpu import ACCESS_BYTES, GPU, STATIC_SHARED_BYTES

_STATUS, _EARLIER, _WORDS = Operand(GLOBAL, "%status"), Operand(INT64, "%earlier"), Operand(GLOBAL, "%words")
_REGISTERS = ("ctaid", "tid", "nctaid", "ntid")
"""In the order of the region's arguments."""


class TranslatedKernel(NamedTuple):
    kernel: abi.Kernel
    words: list[Operand]
    """The host's values for the kernel's parameters."""
    shared_bytes: int
    """Of dynamic shared memory, ahead of those that the launch asks for."""


def translate_kernel(host: Frame, op: LaunchOp, gpu: GPU) -> TranslatedKernel:
    if "clusters" in op.sizes or op.tokens or op.is_cooperative or len(op.region.blocks) > 1:
        raise op.error("has clusters, tokens, branches or is cooperative, but the back end takes only plain launches")
    kernels, failures = host.unit.listing.kernels, host.unit.failures
    spelt = re.sub(r"[^0-9A-Za-z_]", lambda found: f"_x{ord(found[0]):x}_", host.name.removeprefix("func."))
    unit = Unit(gpu, host.unit.symbols, failures=failures, translations=ChainMap(KERNEL_TRANSLATIONS, TRANSLATIONS))
    frame, failures_before = KernelFrame(unit, f"k{len(kernels)}_{spelt}", gpu, op), len(failures)
    parameters = _Parameters(host, frame)
    first_failure = parameters.scalar(host.linked_number(FAILURES_BEFORE, 0))
    for value in [*op.captured_values(), *filter(None, [op.shared_bytes])]:
        frame.values[value] = parameters.capture(value)
    signature = parameters.signature()
    _skip_after_failure(frame)
    _bind_ids(frame)
    shared_bytes = _bind_buffers(frame)
    frame.translate(op.region.block)
    frame.b.end_block("ret void")
    if frame.exit.edges:
        _report_failure(frame, first_failure)
    sizes = [arith.constant_int(size) for size in op.sizes["threads"]]
    threads = f' "nvvm.reqntid"="{",".join(map(str, sizes))}"' if all(sizes) else ""
    # Shared memory leaves room for few such blocks, so `ptxas` mustn't spill registers to fit more of them.
    is_large = (
        sum(each.type.count * each.type.element_bytes for each in op.attributions) > gpu.machine.shared_bytes // 5
    )
    blocks = ' "nvvm.minctasm"="1"' * is_large
    header = f"define ptx_kernel void @{frame.name}({listed(signature)}) nounwind{threads}{blocks}"
    unit.listing.definitions.append(frame.b.definition(header))
    kernels.append(unit.listing)
    text, may_fail = module_text([unit.listing]), len(failures) > failures_before
    kernel = abi.Kernel(frame.name, len(parameters.passed), may_fail, text, emit_ptx(text, gpu))
    return TranslatedKernel(kernel, list(parameters.passed), shared_bytes)


class _Parameters:
    """Each takes one word. A constant of the host takes none."""

    def __init__(self, host: Frame, kernel: KernelFrame) -> None:
        self.host, self.kernel = host, kernel
        self.passed: dict[Operand, Operand] = {}
        """For each word of the host, the kernel's parameter."""

    def capture(self, value: Value) -> Translated:
        b, given = self.kernel.b, self.host.values[value]
        if isinstance(given, View):
            pointer = b.multiple_of(self._word(given.pointer), alignment_of(value))
            sizes, strides = ([*map(self.scalar, numbers)] for numbers in (given.sizes, given.strides))
            return View(given.element, pointer, sizes, strides, given.base and self._word(given.base))
        if isinstance(given, Vector):
            layout = self.kernel.layout(value.type.shape)
            segments = [zero(register_type(value.type.element).with_lanes(layout.width))] * layout.segment_count
            for point in points_of(layout.shape):
                (number, lane), element = layout.place(point), self.host.b.extract_lane(*given.lane(point))
                segments[number] = b.insert_lane(segments[number], self.scalar(element), lane)
            return Vector(layout, segments)
        own = self.scalar(given)
        return b.multiple_of(own, known_factor(value)) if value.type is INDEX and not own.is_constant else own

    def scalar(self, value: Operand) -> Operand:
        host, b, type = self.host.b, self.kernel.b, value.type
        if value.is_constant:
            return value
        if type.lanes:
            parts = zero(type)
            for lane in range(type.lanes):
                parts = b.insert_lane(parts, self.scalar(host.extract_lane(value, lane)), lane)
            return parts
        word = self._word(host.resize(host.cast("bitcast", value, f"i{type.width}"), 64, is_signed=False))
        return b.cast("bitcast", b.resize(word, type.width, is_signed=False), type.element)

    def _word(self, value: Operand) -> Operand:
        if value not in self.passed:
            self.passed[value] = self.kernel.b.fresh(GLOBAL if value.type.is_pointer else INT64)
        return self.passed[value]

    def signature(self) -> list[Operand]:
        """Call this before the kernel's first instruction is written."""
        if len(self.passed) <= abi.MOST_WORDS:
            return [_STATUS, _EARLIER, *self.passed.values()]
        for position, parameter in enumerate(self.passed.values()):
            self.kernel.b.load_as(parameter, self.kernel.b.advance(_WORDS, INT64, position), alignment=8)
        return [_STATUS, _EARLIER, _WORDS]


def _skip_after_failure(frame: KernelFrame) -> None:
    """All threads agree on this, since a failure of their own launch writes no number below `earlier`."""
    b = frame.b
    failed_launch = b.choose(
        [INT64],
        [(b.compare("ne", _EARLIER, 0), lambda: [b.emit(INT64, f"load volatile i64, {_STATUS}, align 8")])],
        lambda: [index(-1)],
    )[0]
    skipped, body = b.new_block("skipped"), b.new_block("body")
    b.branch(b.compare("ult", failed_launch, _EARLIER), skipped, body)
    b.enter(skipped)
    b.end_block("ret void")
    b.enter(body)


def _bind_ids(frame: KernelFrame) -> None:
    for position, argument in enumerate(frame.launch.region.block.arguments[: 3 * len(_REGISTERS)]):
        if argument.is_used:
            frame.values[argument] = frame.launch_register(_REGISTERS[position // 3], position % 3)


def _bind_buffers(frame: KernelFrame) -> int:
    """Gives the bytes of dynamic shared memory that the workgroup's buffers take."""
    b, op = frame.b, frame.launch
    for buffer in op.attributions:
        if not buffer.type.is_static or getattr(buffer.type, "layout", None):
            raise op.error(f"has a buffer of {buffer.type}, but needs static sizes and no layout")
    sizes = [buffer.type.count * buffer.type.element_bytes for buffer in op.attributions]
    sizes = [max(size + -size % ACCESS_BYTES, ACCESS_BYTES) for size in sizes]
    if (total := sum(sizes[: op.shared_count])) > frame.gpu.machine.shared_bytes:
        raise op.error(f"needs {total} bytes of shared memory, but a block of {frame.gpu.name} has fewer")
    is_dynamic = total > STATIC_SHARED_BYTES
    rest = frame.shared_buffer("dynamic", None) if is_dynamic or op.shared_bytes else None
    for position, (buffer, size) in enumerate(zip(op.attributions, sizes, strict=True)):
        if position >= op.shared_count:
            pointer = b.stack_slot(LLVMType("i8"), size, ACCESS_BYTES)
        elif is_dynamic and rest:
            pointer, rest = rest, b.advance(rest, LLVMType("i8"), size)
        else:
            pointer = frame.shared_buffer(f"shared{position}", size)
        frame.values[buffer] = View.contiguous(b, buffer.type.element, pointer, frame.operands(buffer.type.shape))
    frame.dynamic_shared = rest
    return total * is_dynamic


def _report_failure(frame: KernelFrame, first_failure: Operand) -> None:
    b, status = frame.b, frame.enter_exit()

    def report() -> list[Operand]:
        position = index(0)
        for ids, counts in (("ctaid", "nctaid"), ("tid", "ntid")):
            for axis in reversed(range(len(AXES))):
                scaled = b.multiply(position, frame.launch_register(counts, axis))
                position = b.add(scaled, frame.launch_register(ids, axis))
        key = b.binary("or", b.binary("shl", position, FAILURE_BITS), b.add(status, first_failure))
        for address, word in ((_STATUS, _EARLIER), (b.advance(_STATUS, INT64, 1), key)):
            b.emit(INT64, f'atomicrmw umin {address}, {word} syncscope("device") monotonic, align 8')
        return []

    # A thread that only leaves with the others has nothing to report.
    b.choose([], [(b.compare("ne", status, 0), report)], lambda: ())
    b.end_block("ret void")
