from dataclasses import dataclass

import pytest

from tensorc import Error, parse, run_passes
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.scf import YieldOp
from tensorc.dialects.sizes import shape_key
from tensorc.ir.attributes import IntegerAttr
from tensorc.ir.types import INDEX, TensorType
from tensorc.rewrite.passes import Pass


def test_size_passes_through_a_long_chain_of_loops():
    loops = "".join(
        f"""
        %t{i + 1} = scf.for %i{i} = %n to %n step %n iter_args(%a{i} = %t{i}) -> (tensor<?xindex>) {{
          %b{i} = tensor.insert %n into %a{i}[%n] : tensor<?xindex>
          scf.yield %b{i} : tensor<?xindex>
        }}"""
        for i in range(2000)
    )
    text = (
        f"func.func @f(%t0: tensor<?xindex>, %n: index) -> tensor<?xindex> {{{loops} return %t2000 : tensor<?xindex> }}"
    )
    body = parse(text).body.first.body
    assert shape_key(body.terminator.operands[0]) == shape_key(body.arguments[0])


CHAIN = """func.func @f(%a: tensor<?xindex>, %b: tensor<?xindex>, %n: index) -> tensor<?xindex> {
  %first = tensor.insert %n into %a[%n] : tensor<?xindex>
  %looped = scf.for %i = %n to %n step %n iter_args(%t = %first) -> (tensor<?xindex>) {
    %next = tensor.insert %n into %t[%n] : tensor<?xindex>
    scf.yield %next : tensor<?xindex>
  }
  %last = tensor.insert %n into %looped[%n] : tensor<?xindex>
  return %last : tensor<?xindex>
}"""


@pytest.mark.parametrize("change", ["operand", "uses", "body", "terminator"])
def test_an_answer_does_not_outlast_a_change(change):
    body = parse(CHAIN).body.first.body
    (a, b, _), (first, loop, last, _) = body.arguments, body
    assert shape_key(last.result) == ((a, 0),)
    if change == "operand":
        first.dest = b
    elif change == "uses":
        a.replace_uses_with(b)
    elif change == "body":
        loop.body.first.dest = b
    else:
        loop.body.terminator.replace_with(YieldOp([b]))
    assert shape_key(last.result) == ((b if change in ("operand", "uses") else loop.result, 0),)


def test_size_passes_through_a_long_chain_of_loops_that_ask_for_it():
    loops = "".join(
        f"""
        %n{i} = tensor.dim %t{i}, %c0 : tensor<?xindex>
        %t{i + 1} = scf.for %i{i} = %c0 to %n{i} step %n{i} iter_args(%a{i} = %t{i}) -> (tensor<?xindex>) {{
          %b{i} = tensor.empty(%n{i}) : tensor<?xindex>
          scf.yield %b{i} : tensor<?xindex>
        }}"""
        for i in range(600)
    )
    text = f"""func.func @f(%t0: tensor<?xindex>) -> tensor<?xindex> {{
        %c0 = arith.constant 0 : index {loops} return %t600 : tensor<?xindex> }}"""
    body = parse(text).body.first.body
    assert shape_key(body.terminator.operands[0]) == shape_key(body.arguments[0])


@pytest.mark.parametrize("changed", ["argument", "result"])
def test_an_answer_does_not_outlast_a_new_type(changed):
    body = parse(CHAIN).body.first.body
    first, _, last, _ = body
    assert shape_key(last.result) == ((body.arguments[0], 0),)
    (body.arguments[0] if changed == "argument" else first.result).type = TensorType([5], INDEX)
    assert shape_key(last.result) == (5,)


ATTRIBUTES = """func.func @f(%a: tensor<?x1x?xf32>) -> (tensor<?xf32>, tensor<?x?xf32>) {
  %n = arith.constant 3 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %negated = arith.negf %empty : tensor<?xf32>
  %flat = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x1x?xf32> into tensor<?x?xf32>
  %other = arith.negf %flat : tensor<?x?xf32>
  return %negated, %other : tensor<?xf32>, tensor<?x?xf32>
}"""


def test_an_answer_does_not_outlast_a_new_attribute():
    body = parse(ATTRIBUTES).body.first.body
    (a,), (constant, _, negated, collapse, other, _) = body.arguments, body
    assert (shape_key(negated.result), shape_key(other.result)) == ((3,), ((a, 0), (a, 2)))
    constant.value, collapse.groups = IntegerAttr(4, INDEX), ((2,), (0, 1))
    assert (shape_key(negated.result), shape_key(other.result)) == ((4,), ((a, 2), (a, 0)))


def test_verifying_each_pass_finds_a_stale_answer():
    @dataclass(frozen=True)
    class Spoil(Pass, anchor=ModuleOp):
        def run(self, module):
            constant, _, negated, *_ = module.body.first.body
            shape_key(negated.result)
            constant.properties["value"] = IntegerAttr(4, INDEX)

    with pytest.raises(Error, match=r"(?s)was traced to 3, but is now 4.*the pass 'Spoil'"):
        run_passes(ATTRIBUTES, [Spoil()])
