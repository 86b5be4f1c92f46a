"""Elementwise fusion on graphs that are too large to write out in a lit test."""

import tensorc
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Op
from tensorc.passes.graph.fuse_elementwise_ops import FuseElementwiseOps
from tensorc.rewrite.pipelines import run_pipeline

TYPE = "tensor<4xf32>"


def chain(length, *, own_inputs=False, returns_all=False):
    """`v[i + 1] = v[i] / y`, where each op may have a `y` of its own, and each `v[i]` may be a result."""
    divisors = [f"%y{step if own_inputs else 0}" for step in range(length)]
    arguments = ", ".join(f"{name}: {TYPE}" for name in dict.fromkeys(["%v0", *divisors]))
    ops = "".join(
        f"""%v{step + 1} = linalg.generic {{indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}}
            ins(%v{step}, {divisor} : {TYPE}, {TYPE}) outs(%empty : {TYPE}) {{
        ^bb0(%a: f32, %b: f32, %out: f32):
          %quotient = arith.divf %a, %b : f32
          linalg.yield %quotient : f32
        }} -> {TYPE}
        """
        for step, divisor in enumerate(divisors)
    )
    results = [f"%v{step}" for step in range(1 if returns_all else length, length + 1)]
    types = ", ".join([TYPE] * len(results))
    return tensorc.parse(f"""#id = affine_map<(i) -> (i)>
        func.func @chain({arguments}) -> ({types}) {{
          %empty = tensor.empty() : {TYPE}
          {ops} return {", ".join(results)} : {types}
        }}""")


def fused(module):
    run_pipeline([FuseElementwiseOps(policy="cost")], module)
    return list(module.find(GenericOp))


def test_each_body_of_a_long_chain_is_copied_once(monkeypatch):
    module, copies, clone = chain(1500), [], Op.clone
    monkeypatch.setattr(Op, "clone", lambda op, mapping=None: copies.append(op) or clone(op, mapping))
    (op,) = fused(module)
    assert len(op.body.without_terminator()) == 1500
    assert len(copies) < 1500


def test_operands_are_bounded():
    ops = fused(chain(100, own_inputs=True))
    assert len(ops) == 4
    assert all(len(op.operands) <= 32 for op in ops)


def test_results_are_bounded():
    ops = fused(chain(24, returns_all=True))
    assert [len(op.results) for op in ops] == [8, 8, 8]
