"""Words of narrow parts, and their dot products: by the CPU's instruction, or else part by part."""

from __future__ import annotations

from functools import partial, reduce

from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.lanes import Lane, Vector, collect
from tensorc.backend.cpu.ops.elementwise import elementwise
from tensorc.backend.cpu.values import register_type
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import LLVMType, Operand, listed, zero
from tensorc.dialects import packed, vector
from tensorc.ir.types import Type, is_float
from tensorc.target.cpu import CPU
from tensorc.target.dot_products import LANE_BITS, DotProduct, dot_products


def _reinterpret(b: InstructionBuilder, value: Operand, element: str, width: int) -> Operand:
    """A vector's bits as elements of that width."""
    type = LLVMType(element, value.type.lanes * value.type.width // width)
    return value if type == value.type else b.pure(type, f"bitcast {value} to {type}")


@translates(vector.BitCastOp)
def _join_lanes(frame: Frame, op: vector.BitCastOp) -> Vector:
    source, layout, word = frame.vector(op.source), frame.layout(op.output.type.shape), op.output.type
    count, left_over = divmod(word.width, op.source.type.width)
    if left_over or op.source.type.width % 8:
        raise op.error("splits lanes or has parts of bytes, but the back end only joins whole bytes")
    segments = []
    for span in layout.spans():
        parts = [source.lane((*span.row, span.start * count + lane)) for lane in range(span.length * count)]
        joined = collect(frame.b, parts, layout.width * count)
        type = register_type(word.element)
        if layout.width == 1:
            # If the parts were loaded as one scalar, this gives that back.
            segments.append(frame.b.splat(frame.b.pure(type, f"bitcast {joined} to {type}"), 1))
        else:
            segments.append(_reinterpret(frame.b, joined, type.element, word.width))
    return Vector(layout, segments)


@elementwise(packed.JoinOp)
def _join(frame: Frame, op: packed.JoinOp, *parts: Operand) -> Operand:
    b, width = frame.b, op.output.type.width
    placed = (b.binary("shl", b.resize(part, width, False), at * part.type.width) for at, part in enumerate(parts))
    return reduce(partial(b.binary, "or"), placed)


@elementwise(packed.DotOp, packed.DotAddOp)
def _dot(frame: Frame, op: packed.DotLike, lhs: Operand, rhs: Operand, addend: Operand | None = None) -> Operand:
    b, lanes = frame.b, lhs.type.lanes
    addend = addend or zero(register_type(op.output.type.element).with_lanes(lanes))
    factors = [(lhs, op.lhs_part), (rhs, op.rhs_part)]
    choices = [
        (instruction, ordered)
        for instruction in (dot_products(frame.cpu) if isinstance(frame.cpu, CPU) else ())
        for ordered in (factors, factors[::-1])
        if instruction.parts == op.count
        and all(map(packed.part_fits, (part for _, part in ordered), (instruction.lhs, instruction.rhs)))
    ]
    if not choices or not lanes:
        return _part_by_part(b, op, lhs, rhs, addend)
    # The widest that the lanes fill, or else the narrowest.
    sizes = [instruction.vector_bytes for instruction, _ in choices]
    size = max((size for size in sizes if size * 8 <= lanes * LANE_BITS), default=min(sizes))
    instruction, factors = choices[sizes.index(size)]
    step, sums = size * 8 // LANE_BITS, list[Lane]()
    for start in range(0, lanes, step):
        piece = partial(_piece, b, start=start, lanes=step)
        words = [_as_parts(b, piece(word), part, instruction.lhs.width) for word, part in factors]
        total = _call(b, instruction, words, piece(addend))
        sums += [Lane(total, lane) for lane in range(min(step, lanes))]
    return collect(b, sums, lanes)


def _piece(b: InstructionBuilder, value: Operand, start: int, lanes: int) -> Operand:
    return b.shuffle(value, value, [(start + lane) % value.type.lanes for lane in range(lanes)])


def _as_parts(b: InstructionBuilder, words: Operand, part: Type, width: int) -> Operand:
    """The parts as lanes of their own, extended to `width`."""
    if is_float(part):
        return _reinterpret(b, words, "bfloat", width)
    return b.resize(_reinterpret(b, words, f"i{part.width}", part.width), width, packed.is_signed(part))


def _call(b: InstructionBuilder, instruction: DotProduct, factors: list[Operand], addend: Operand) -> Operand:
    arguments = [addend, *factors] if instruction.accumulates else factors
    b.declare(instruction.intrinsic, addend.type, arguments)
    result = b.pure(addend.type, f"call {addend.type} @{instruction.intrinsic}({listed(arguments)})")
    return result if instruction.accumulates else b.add(addend, result)


def _part_by_part(b: InstructionBuilder, op: packed.DotLike, lhs: Operand, rhs: Operand, total: Operand) -> Operand:
    multiply, add = ("fmul contract", "fadd contract") if total.type.is_float else ("mul", "add")
    for position in range(op.count):
        factors = _part(b, lhs, position, op.lhs_part), _part(b, rhs, position, op.rhs_part)
        total = b.binary(add, total, b.binary(multiply, *factors))
    return total


def _part(b: InstructionBuilder, word: Operand, position: int, type: Type) -> Operand:
    """As an i32 or f32. A bf16 is the upper half of the equal f32."""
    bits = b.resize(b.binary("lshr", word, position * type.width), type.width, is_signed=False)
    wide = b.resize(bits, LANE_BITS, packed.is_signed(type))
    return b.cast("bitcast", b.binary("shl", wide, type.width), "float") if is_float(type) else wide
