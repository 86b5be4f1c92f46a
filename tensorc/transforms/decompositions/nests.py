"""`custom_op` as its body, and `exp_reduction` as generics."""

from __future__ import annotations

from tensorc.dialects import arith, math, tensor
from tensorc.dialects.linalg.scalars import compute, convert
from tensorc.dialects.linalg_ext import CustomOp, ExpReductionOp, IndexOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.transforms.building import Indexed, loop_over, map_into, reduce_into, working_type
from tensorc.transforms.input.assertions import require_equal


def decompose_custom(builder: Builder, op: CustomOp) -> list[Value]:
    for argument, operand in zip(op.body.arguments, op.operands, strict=True):
        argument.replace_uses_with(tensor.cast(builder, operand, argument.type))
    # The ops are moved and not copied, so that composite ones among them still get their turn.
    for inner in op.body.without_terminator():
        if isinstance(inner, IndexOp):
            inner.output.replace_uses_with(arith.index_value(builder, 0))
        else:
            builder.insert(inner.detach())
    results = list(op.body.terminator.operands)
    for result, init in zip(results, op.inits, strict=True):
        for sizes in zip(sizes_of(builder, result), sizes_of(builder, init), strict=True):
            require_equal(builder, *sizes, f"'{op.name}' op yields other sizes than its init has")
    return results


def decompose_exp_reduction(builder: Builder, op: ExpReductionOp) -> list[Value]:
    operands = [Indexed(value, map.projected_dims) for value, map in zip(op.operands, op.maps, strict=True)]
    inputs, inits = operands[: len(op.inputs)], operands[len(op.inputs) :]
    source, old, element = inputs[0], inits[0], working_type(op.inputs[0], op.inits[0])

    def weight(value: Value, top: Value) -> Value:
        difference = compute(builder, "sub", convert(builder, value, element), convert(builder, top, element))
        return builder.emit(math.Exp2Op(difference))

    def rescale(value: Value, old_top: Value, top: Value) -> Value:
        wide = working_type(value, top)
        return compute(builder, "mul", convert(builder, value, wide), convert(builder, weight(old_top, top), wide))

    def like(operand: Indexed) -> Indexed:
        sizes = sizes_of(builder, operand.value)
        return Indexed(builder.emit(tensor.EmptyOp(sizes, operand.value.type.element)), operand.loops)

    inits[0] = maximum = reduce_into(builder, old, arith.MaximumFOp, source)
    inputs[0] = map_into(builder, like(source), weight, source, maximum)
    for index in op.rescaled:
        inits[index] = map_into(builder, like(inits[index]), rescale, inits[index], old, maximum)
    return [_reduce(builder, op, [*inputs, *inits], result) for result in range(len(inits))]


def _reduce(builder: Builder, op: ExpReductionOp, operands: list[Indexed], result: int) -> Value:
    own, (ops, needed) = len(op.inputs) + result, op.needed_by(result)

    def body(*scalars: Value) -> list[Value]:
        mapping = {op.body.arguments[operand]: scalar for operand, scalar in zip([*needed, own], scalars, strict=True)}
        for inner in ops:
            builder.insert(inner.clone(mapping))
        yielded = op.body.terminator.operands[result]
        return [mapping.get(yielded, yielded)]

    return loop_over(builder, [operands[operand] for operand in needed], [operands[own]], body)[0].value
