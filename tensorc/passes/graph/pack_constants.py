from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import panel_of
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.passes.schedule.weight_layouts import Use, Wishes, choose_weight_layout
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.packing import read_packed, write_packed
from tensorc.transforms.quantization.decoding import decode_in_panels, is_decoder, why_not_in_panels
from tensorc.transforms.weights import weights_of

_PACKED = "given packed weights"


@dataclass(frozen=True)
class PackConstants(Pass, name="pack-constants", anchor=Op):
    """Lays a contraction's weights out in the panels that its register tile reads, for `evaluate-constants` to fold.

    A weight gets one layout for all its uses in the module, lookups included. Failing that, it keeps its own. Where
    an op decodes the weights from constants, those are laid out, and it gives the panels.
    """

    def run(self, root: Op) -> None:
        wishes, weights = Wishes(), weights_of(root)
        for copies in [*weights, *([each] for each in _decoded(weights))]:
            uses = [Use(*use) for weight in copies for use in weight.uses]
            products = [use.op for use in uses if isinstance(use.op, GenericOp) and is_contraction(use.op)]
            if not products:
                continue
            layouts = choose_weight_layout(uses, machine_of(products[0]), wishes)
            if not isinstance(layouts, Declined) and (decoder := copies[0].defined_by(GenericOp)):
                layouts = why_not_in_panels(decoder, (panel_of(layouts[uses[0]]) or (0, 1))[0]) or layouts
            if isinstance(layouts, Declined):
                for op in products:
                    report_decline(op, self.name, layouts.reason, outcome=_PACKED)
            else:
                _pack(layouts)


def _decoded(weights: list[list[Value]]) -> list[Value]:
    """The decoded weights whose largest input nothing else reads, so that packing it stores nothing twice."""
    found = []
    for copies in weights:
        users = [user for each in copies for user in each.users]
        if len(users) == 1 and is_decoder(op := users[0]) and max(op.inputs, key=lambda x: x.type.count) in copies:
            found.append(op.result)
    return found


def _pack(layouts: dict[Use, AffineMap]) -> None:
    rewriter, packed = Rewriter(), dict[tuple[Value, AffineMap], Value]()
    for (op, position), layout in layouts.items():
        weight = op.operands[position]
        if (weight, layout) not in packed:
            rewriter.before(min(filter(None, map(weight.block.ancestor_of, weight.users)), key=lambda user: user.order))
            decoder = weight.defined_by(GenericOp)
            packed[weight, layout] = (
                decode_in_panels(decoder, layout, rewriter)
                if decoder
                else write_packed(weight, layout, rewriter)[0].result
            )
        if isinstance(op, GenericOp):
            report_rewrite(op, _PACKED, f"they are now a {packed[weight, layout].type}")
            read_packed(op, position, packed[weight, layout], layout, rewriter)
        else:
            assert isinstance(op, tensor.ExtractOp)
            place = [affine.apply(rewriter.before(op), index, list(op.indices)) for index in layout.results]
            rewriter.replace(op, tensor.ExtractOp(packed[weight, layout], arith.index_values(rewriter, place)))
