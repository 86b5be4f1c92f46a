from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.constant_subgraphs import ConstantNode, find_constant_nodes
from tensorc.transforms.quantization.tracing import widens_elements

_EVALUATED = "evaluated at compile time"


@dataclass(frozen=True)
class EvaluateConstants(Pass, name="evaluate-constants", anchor=FunctionLike):
    """Replaces ops on constants by their results, as the interpreter computes them.

    Transposed, padded and packed weights are always stored. Results that are much larger than what they are made from
    are not: fills, broadcasts and widened weights stay as ops, which fuse into their consumers.
    """

    keep_quantized: bool = option(False, help="Widen no 8-bit integers, however few, so that later passes see them.")

    def run(self, function: FunctionLike) -> None:
        skipped = set(filter(widens_elements, function.walk() if self.keep_quantized else ()))
        while True:
            nodes = find_constant_nodes(function, skipped)
            targets = _targets(nodes)
            # An op that fails stays in the program, and so becomes a user of the constants before it.
            failures = _evaluate(nodes, targets) if targets else set()
            if not failures:
                return
            skipped |= failures


def _targets(nodes: dict[Op, ConstantNode]) -> set[Op]:
    """The ops to replace: those that are worth storing, and that some op which stays uses."""
    absorbed: set[Op] = set()
    targets = set()
    for op, node in reversed(nodes.items()):
        is_needed = any(user not in absorbed for result in op.results for user in result.users)
        if is_needed and node.is_stored and not op.is_constant:
            targets.add(op)
        elif is_needed and not node.is_stored:
            report_decline(
                op, "evaluate-constants", "its result is cheaper to compute than to store", outcome=_EVALUATED
            )
            continue
        absorbed.update(op.walk())
    return targets


def _evaluate(nodes: dict[Op, ConstantNode], targets: set[Op]) -> set[Op]:
    """Replaces the targets, erases what only they needed, and gives the ops that failed."""
    from tensorc.interpreter.constants import Evaluator, constants_for

    wanted = set(targets)
    for op, node in reversed(nodes.items()):
        if op in wanted:
            wanted.update(value.defining_op for value in node.inputs if value.defining_op)
    ops = [op for op in nodes if op in wanted]
    reads_left = Counter(value for op in ops for value in nodes[op].inputs)
    evaluator, evaluated, failures = Evaluator(), [], set()
    arrays = {}
    for op in ops:
        if not all(map(evaluator.knows, nodes[op].inputs)):
            continue
        try:
            evaluator.run(op)
            arrays.update({result: evaluator.array_of(result) for result in op.results if op in targets})
            evaluated.append(op)
        except Error:
            report_decline(op, "evaluate-constants", "it fails, which must happen at run time", outcome=_EVALUATED)
            failures.add(op)
        reads_left.subtract(nodes[op].inputs)
        for value in (*nodes[op].inputs, *op.results):
            if not reads_left[value]:
                evaluator.forget(value)

    rewriter, constants = Rewriter(), constants_for(arrays)
    for op in reversed(evaluated):
        # Any assertion inside has held, so an unused op can go whatever its effects.
        if op in targets:
            report_rewrite(op, _EVALUATED, f"it gives a constant {', '.join(map(str, op.result_types))}")
            rewriter.replace(op, [rewriter.before(op).insert(constants[result]).result for result in op.results])
            count("constants stored", len(op.results))
        elif not op.is_used:
            rewriter.erase(op)
    return failures
