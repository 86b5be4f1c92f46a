"""Inputs and results by name, unsigned types, and what the front ends say without their extras."""

import sys
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.cli.run import main as run

TEXT = """
func.func @main(%a: tensor<2xi8> {tensorc.name = "a", tensorc.unsigned}, %b: tensor<2xi8> {tensorc.name = "in/b:0"})
    -> (tensor<2xi8> {tensorc.name = "gap", tensorc.unsigned}, tensor<2xi8>) {
  %gap = arith.subi %a, %b : tensor<2xi8>
  return %gap, %gap : tensor<2xi8>, tensor<2xi8>
}"""
A, B = np.array([200, 9], np.uint8), np.array([1, 2], np.int8)


@pytest.fixture(scope="module", params=[tensorc.compile, tensorc.interpret])
def main(request):
    return request.param(TEXT)["main"]


def test_inputs_come_in_order_by_keyword_or_in_a_dict(main):
    for results in (main(A, B), main({"in/b:0": B, "a": A}), main(A, {"in/b:0": B}), main({"in/b:0": B}, a=A)):
        gap, signed = results
        assert gap.tolist() == [199, 7] and signed.tolist() == [-57, 7]
        assert results["gap"] is gap and list(dict(results)) == ["gap"]


@pytest.mark.parametrize(
    ("inputs", "named", "message"),
    [
        ((), {"a": A}, "@main also needs in/b:0"),
        ((A, B), {"a": A}, "the input 'a' of @main is given twice"),
        ((), {"c": A}, "@main has no input 'c'; its inputs are a, in/b:0"),
        ((A[:1], B), {}, r"argument 0 \(a\) of @main has the shape \[1\]"),
    ],
)
def test_wrong_inputs(main, inputs, named, message):
    with pytest.raises(tensorc.Error, match=message):
        main(*inputs, **named)


def test_an_unknown_result(main):
    with pytest.raises(tensorc.Error, match="there is no result 'sum'; the results are gap"):
        main(A, B)["sum"]


@pytest.mark.parametrize(
    ("options", "status", "printed"),
    [
        (["--input=in/b:0=2xi8=1", "--input=a=2xui8=200"], 0, "gap: 2xui8=199 199\nresult[1]: 2xi8=-57 -57"),
        (["--input=2xui8=200", "--input=b=2xi8=1"], 1, "has no input 'b'; its inputs are a, in/b:0"),
        (["--size=batch=1"], 1, "sizes can be fixed by name only in an ONNX model"),
    ],
)
def test_the_command_line(tmp_path, capsys, options, status, printed):
    (tmp_path / "x.mlir").write_text(TEXT)
    assert run([str(tmp_path / "x.mlir"), "--interpret", *options]) == status
    assert printed in "".join(capsys.readouterr())


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    for package in ("onnx", "torch"):
        monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(tensorc.Error, match=r"the package onnx; .* pip install '\.\[onnx\]'"):
        tensorc.parse(Path("model.onnx"))
    with pytest.raises(tensorc.Error, match=r"pip install '\.\[torch\]'"):
        tensorc.from_torch(None)
