"""Constants, and the ops that move values of any element type without computing on them."""

from __future__ import annotations

from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.lanes import Vector, flat_position
from tensorc.backend.cpu.ops.elementwise import elementwise
from tensorc.backend.cpu.values import Translated, carrier_types, register_type
from tensorc.backend.llvm.operands import Operand, constant_bits, constant_vector, zero
from tensorc.dialects import arith, complex, ub
from tensorc.ir.attributes import DenseElements, FloatAttr
from tensorc.ir.operation import Op
from tensorc.ir.types import VectorType


@translates(arith.ConstantOp)
def _constant(frame: Frame, op: arith.ConstantOp) -> Translated:
    value, element = op.value, register_type(op.output.type.element)
    if not isinstance(value, DenseElements):
        return constant_bits(element, value.bits if isinstance(value, FloatAttr) else value.value)
    if value.data is None or not isinstance(value.type, VectorType):
        raise op.error(f"has the type {value.type}, but the back end takes only scalars, and vectors with their data")
    layout = frame.layout(value.type.shape)
    if value.is_splat:
        return Vector(
            layout, [constant_bits(element.with_lanes(layout.width), value.bits_at(0))] * layout.segment_count
        )
    segments = []
    for span in layout.spans():
        lanes = [constant_bits(element, value.bits_at(flat_position(point, layout.shape))) for point in span.points]
        segments.append(constant_vector(lanes + lanes[-1:] * (layout.width - span.length)))
    return Vector(layout, segments)


@translates(ub.PoisonOp)
def _poison(frame: Frame, op: Op) -> None:
    frame.bind(op.results, map(zero, carrier_types(op.result.type, frame.cpu)))


@translates(arith.SelectOp)
def _select(frame: Frame, op: arith.SelectOp) -> None:
    chosen, other = frame.carriers([op.true_value]), frame.carriers([op.false_value])
    is_lanewise = isinstance(op.condition.type, VectorType)
    conditions = frame.carriers([op.condition]) * (1 if is_lanewise else len(chosen))
    frame.bind(op.results, list(map(frame.b.select, conditions, chosen, other)))


@elementwise(arith.BitcastOp)
def _bitcast(frame: Frame, op: Op, value: Operand) -> Operand:
    return frame.b.cast("bitcast", value, register_type(op.result.type.element).element)


@translates(complex.ConstantOp)
def _complex_constant(frame: Frame, op: complex.ConstantOp) -> Operand:
    return constant_vector([constant_bits(register_type(part.type), part.bits) for part in op.value])


@elementwise(complex.CreateOp)
def _create_complex(frame: Frame, op: Op, real: Operand, imaginary: Operand) -> Operand:
    return frame.b.insert_lane(frame.b.insert_lane(zero(real.type.with_lanes(2)), real, 0), imaginary, 1)


@elementwise(complex.ReOp, complex.ImOp)
def _complex_part(frame: Frame, op: complex.ReOp | complex.ImOp, value: Operand) -> Operand:
    return frame.b.extract_lane(value, op.part_index)
