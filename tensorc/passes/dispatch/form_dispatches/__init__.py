from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.ir.symbols import symbol_table, unused_name
from tensorc.passes.dispatch.form_dispatches.grouping import form_groups
from tensorc.passes.dispatch.form_dispatches.outlining import outline
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.target.record import machine_of
from tensorc.transforms.dispatchable import blocks_outside_tasks, is_dispatch_function
from tensorc.transforms.quantization.decoding import decode_for_each_product


@dataclass(frozen=True)
class FormDispatches(Pass, name="form-dispatches", anchor=ModuleOp):
    """Groups the ops that share outer parallel loops, and outlines each group as a function that `flow.dispatch` calls.

    A pad or an insert goes with the op that computes its source, to become a store at an offset. A pad with no such
    producer goes with its consumer. Each product decodes its quantized weights for itself.
    """

    def run(self, module: ModuleOp) -> None:
        names, machine = set(symbol_table(module)), machine_of(module)
        for function in module.body:
            if not isinstance(function, FunctionLike) or is_dispatch_function(function):
                continue
            for block in list(blocks_outside_tasks(function)):
                decode_for_each_product(block)
            groups = [
                group.in_order() for block in blocks_outside_tasks(function) for group in form_groups(block, machine)
            ]
            # Consumers go first, so that they still see the fills that they copy.
            for index, ops in reversed(list(enumerate(groups))):
                # An op is gone once no user is left, as when they all copied a fill to take a slice of it.
                if remaining := [op for op in ops if op.parent is not None]:
                    name = unused_name(f"{function.sym_name}_dispatch_{index}", names)
                    names.add(name)
                    for op in remaining:
                        report_rewrite(op, f"put in the dispatch @{name}")
                    module.body.insert(outline(remaining, name), function.next)
                    count("dispatches")
