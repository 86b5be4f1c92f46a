from __future__ import annotations

from collections.abc import Hashable, Iterable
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
    Weights that several functions read are joined once, if each of those can merge their products.
    """

    def run(self, module: ModuleOp) -> None:
        families = []
        for block in blocks_outside_tasks(module):
            products = (op for op in block if isinstance(op, GenericOp) and is_contraction(op))
            # Another product ends a family, since results that are needed only after it would take memory meanwhile.
            families += [family for _, ops in groupby(products, _variable_inputs) if len(family := list(ops)) > 1]
        groups = [group for family in families for group in _by_kind(family)]
        for weights in _read_together(groups, module) if groups else ():
            _merge(weights)


def _variable_inputs(op: GenericOp) -> list[Value]:
    return [value for value in op.inputs if not is_weight(value)]


def _decline(product: GenericOp, reason: str) -> None:
    report_decline(product, "merge-sibling-products", reason, outcome=_MERGED)


def _by_kind(family: list[GenericOp]) -> Iterable[list[Layer]]:
    kinds: dict[Hashable, list[Layer]] = {}
    for op in family:
        if isinstance(layer := match_layer(op), Declined):
            _decline(op, layer.reason)
        else:
            kinds.setdefault(layer.kind, []).append(layer)
    return kinds.values()


def _read_together(groups: list[list[Layer]], module: ModuleOp) -> Iterable[list[list[Layer]]]:
    """Sets of weights that just the same groups read, so that none is stored twice. Each weight is its readers."""
    copies = {value: tuple(each) for each in weights_of(module) for value in each}
    readers: dict[tuple[Value, ...], list[tuple[int, Layer]]] = {}
    for number, group in enumerate(groups):
        for layer in group:
            readers.setdefault(copies[layer.product.inputs[layer.weight]], []).append((number, layer))
    sets: dict[Hashable, list[list[Layer]]] = {}
    for weight, found in readers.items():
        numbers, layers = zip(*found, strict=True)
        if len(found) == sum(len(each.uses) for each in weight) and len({x.arrangement for x in layers}) == 1:
            sets.setdefault(numbers, []).append(list(layers))
        else:
            for layer in layers:
                _decline(layer.product, "its weights have another use, which can't be merged in the same way")
    return sets.values()


def _merge(weights: list[list[Layer]]) -> None:
    from tensorc.passes.graph.merge_sibling_products.merging import joined_weights, merge

    if len(weights) == 1:
        for layer in weights[0]:
            _decline(layer.product, "no sibling that can be merged has the same loops, start and casts")
        return
    joined = joined_weights([layers[0] for layers in weights])
    for layers in zip(*weights, strict=True):
        for layer in layers:
            report_rewrite(layer.product, _MERGED, f"the {len(layers)} have {sum(x.width for x in layers)} columns")
        merge(layers, joined)
