from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.dialects import packed, tensor
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I32, is_float
from tensorc.passes.graph.form_block_products.products import multiply_blocks
from tensorc.passes.schedule.block_products import panel_width
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import CPU
from tensorc.target.dot_products import DotProduct, dot_products
from tensorc.target.record import target_of
from tensorc.transforms.quantization.blocks import BLOCK, WeightProduct, dequantized_axis, match_weight_product
from tensorc.transforms.quantization.fields import Fields, Layout, lay_out, look_up_in
from tensorc.transforms.weights import weights_of

_FORMED = "multiplied in integers"


class _Plan(NamedTuple):
    codes: Sequence[Value]
    """The copies of one weight's."""
    scales: Sequence[Value]
    products: list[WeightProduct]
    layout: Layout
    instruction: DotProduct


@dataclass(frozen=True)
class FormBlockProducts(Pass, name="form-block-products", anchor=Op):
    """Has the products of weights from `quantize-weights` run on the CPU's integer dot products.

    The other factor is quantized to 8 bits in blocks too, so `--verify-semantics` doesn't check this pass. Codes and
    scales are stored in panels that serve any number of rows, and lookups read those.
    """

    is_lossy = True

    def run(self, root: Op) -> None:
        plans = []
        for copies in weights_of(root):
            decoders = [user for each in copies for user in each.users if dequantized_axis(user) is not None]
            if decoders and decoders[0].operands[0] in copies:
                plan = _plan(copies, decoders)
                if not isinstance(plan, Declined):
                    plans.append(plan)
                    continue
                for decoder in decoders:
                    report_decline(decoder, self.name, plan.reason, outcome=_FORMED)
        if plans:
            _rewrite(plans)


def _plan(codes: Sequence[Value], decoders: Sequence[Op]) -> _Plan | Declined:
    cpu, type, axis = target_of(decoders[0]), codes[0].type, dequantized_axis(decoders[0])
    choices = [each for each in dot_products(cpu) if not is_float(each.lhs)] if isinstance(cpu, CPU) else []
    if not choices or type.width not in (4, 8):
        return Declined(f"the target has no dot product for codes of {type.element}")
    scales = list(dict.fromkeys(decoder.operands[1] for decoder in decoders))
    users = [user for each in codes for user in each.users if not isinstance(user, tensor.ExtractOp)]
    matches = [match_weight_product(*use) for decoder in decoders for use in decoder.result.uses]
    products = [each for each in matches if not isinstance(each, Declined) and axis in each.reduced_axes]
    columns = set.intersection(*(each.column_axes for each in products)) if products else set()
    is_one_weight = {dequantized_axis(user) for user in users} == {axis} and all(each.type is type for each in codes)
    if axis is None or not is_one_weight or len(products) < len(matches) or not columns:
        return Declined("not every use of the codes is a lookup, or a product along the same blocks and columns")
    instruction, width = choices[0], panel_width(cpu.machine)
    lanes = max(columns, key=lambda each: (type.shape[each] / math.ceil(type.shape[each] / width), each))
    reduced = products[0].reduced_axes
    order = sorted(range(type.rank), key=lambda each: (each == axis, each in reduced, each == lanes))
    # A code that is narrower than its part, or is read as unsigned, can't be negative.
    is_signed = packed.is_signed(instruction.lhs) and type.width == instruction.lhs.width
    zero, words = 0 if is_signed else 1 << type.width - 1, BLOCK * type.width // I32.width
    fields = Fields(axis, type.width, instruction.lhs.width, zero, words)
    return _Plan(codes, scales, products, Layout(tuple(order), (lanes, width), fields), instruction)


def _rewrite(plans: Sequence[_Plan]) -> None:
    from tensorc.transforms.quantization.arrays import array_of, constant_beside

    rewriter, groups = Rewriter(), list[tuple[Sequence[Value], Layout]]()
    same = {each: copies for copies in weights_of(plans[0].products[0].op.outermost) for each in copies}
    for plan in plans:
        shared = {tuple(each for each in same[scales] if each.type is scales.type): None for scales in plan.scales}
        groups += [(plan.codes, plan.layout), *((copies, plan.layout._replace(fields=None)) for copies in shared)]
    stored: dict[tuple[Value, Layout], Value] = {}
    for (copies, layout), array in zip(
        groups, lay_out([(array_of(g[0]), layout) for g, layout in groups]), strict=True
    ):
        for old in copies:
            stored[old, layout] = constant_beside(rewriter, old, array, I32 if layout.fields else old.type.element)
            for lookup in [user for user in old.users if isinstance(user, tensor.ExtractOp)]:
                look_up_in(lookup, stored[old, layout], layout, rewriter)
    for plan in plans:
        for product in plan.products:
            decoder = product.op.inputs[product.weight].defining_op
            assert decoder is not None
            words = stored[decoder.operands[0], plan.layout]
            scales = stored[decoder.operands[1], plan.layout._replace(fields=None)]
            report_rewrite(product.op, _FORMED, f"its weights are now a {words.type}")
            multiply_blocks(product, words, scales, plan.layout, plan.instruction, rewriter.before(product.op))
            rewriter.erase_if_dead(decoder)
            count("products formed")
    rewriter.erase_if_dead(*(value.defining_op for (old, _), new in stored.items() for value in (old, new)))
