from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.graph.form_dot_products.dot_products import contract_words
from tensorc.passes.graph.form_dot_products.lookups import look_up_in_words
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.target.record import target_of


@dataclass(frozen=True)
class FormDotProducts(Pass, name="form-dot-products", anchor=FunctionLike):
    """Rewrites contractions and convolutions of 8- and 16-bit elements for the target's dot-product instructions.

    Producers join neighbours along a reduction loop into words, widened or shifted as the instruction needs. Zero
    points and shifts are corrected for afterwards, with the sums of the other input. Integer results are exact.
    Lookups in a weight read its words too, so that it is stored once.
    """

    def run(self, function: FunctionLike) -> None:
        if apply_once(function, [contract_words.bind(cpu=target_of(function))]):
            look_up_in_words(function)
