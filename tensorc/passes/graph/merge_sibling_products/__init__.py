from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import groupby

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import is_weight
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Value
from tensorc.passes.graph.merge_sibling_products.layers import Layer, match_layer
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.dispatchable import blocks_outside_tasks
from tensorc.transforms.weights import weights_of

_MERGED = "merged with its siblings"


@dataclass(frozen=True)
class MergeSiblingProducts(Pass, name="merge-sibling-products", anchor=ModuleOp):
    """Makes one product of those that multiply the same tensor by constant weights, as attention's Q, K and V do.

    Their weights, biases and scales are joined along the columns, and each reader takes a slice of the result.
    """

    def run(self, module: ModuleOp) -> None:
        families = []
        for block in blocks_outside_tasks(module):
            products = (op for op in block if isinstance(op, GenericOp) and is_contraction(op))
            # Another product ends a family, since results that are needed only after it would take memory meanwhile.
            families += [family for _, ops in groupby(products, _variable_inputs) if len(family := list(ops)) > 1]
        if families:
            private = {each[0] for each in weights_of(module) if sum(len(copy.uses) for copy in each) == 1}
            for family in families:
                _merge_family(family, private)


def _variable_inputs(op: GenericOp) -> list[Value]:
    return [value for value in op.inputs if not is_weight(value)]


def _merge_family(family: list[GenericOp], private: set[Value]) -> None:
    from tensorc.passes.graph.merge_sibling_products.merging import merge

    kinds: dict[Hashable, list[Layer]] = {}
    for op in family:
        layer = match_layer(op, private)
        if isinstance(layer, Declined):
            report_decline(op, "merge-sibling-products", layer.reason, outcome=_MERGED)
        else:
            kinds.setdefault(layer.kind, []).append(layer)
    for layers in kinds.values():
        if len(layers) == 1:
            reason = "no sibling that can be merged has the same loops, start and casts"
            report_decline(layers[0].product, "merge-sibling-products", reason, outcome=_MERGED)
            continue
        for layer in layers:
            report_rewrite(layer.product, _MERGED, f"the {len(layers)} have {sum(x.width for x in layers)} columns")
        merge(layers)
