"""Inputs of ONNX models that are kept from one call to the next."""

import numpy as np
import pytest

import tensorc
from tensorc.cli import compile as compile_command

onnx = pytest.importorskip("onnx")

from tensorc import onnx_backend  # noqa: E402

HEADER = '<ir_version: 10, opset_import: ["" : 21, "com.microsoft" : 1]>'
MODEL = f"""{HEADER}
step (float[batch, 2, past, 4] past_a, float[batch, 2, n, 4] x, float[batch, 2, past, 4] past_b, float[batch, 3] hidden)
    => (float[?, 2, ?, 4] y, float[?, 2, ?, 4] present_a, float[?, 2, ?, 4] present_b, float[?, 3] next) {{
    present_a = Concat<axis = 2>(past_a, x)
    squares = Mul(x, x)
    present_b = Concat<axis = 2>(past_b, squares)
    top = ReduceMax<keepdims = 0>(x)
    next = Add(hidden, top)
    total = ReduceSum<keepdims = 0>(next)
    y = Sum(present_a, present_b, total)
}}"""
STATE = {"past_*": "present_*", "hidden": "next"}


def random(*shape):
    return np.random.default_rng(sum(shape)).standard_normal(shape, np.float32)


def assert_follows_the_plain_model(main, batch):
    plain, empty = tensorc.interpret(MODEL)["main"], np.zeros((batch, 2, 0, 4), np.float32)
    a, b, hidden = empty, empty, np.zeros((batch, 3), np.float32)
    for count in (3, 1, 2, 20):
        x = random(batch, 2, count, 4)
        y, a, b, hidden = plain(a, x, b, hidden)
        np.testing.assert_allclose(main(x=x), y, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("make", [tensorc.interpret, tensorc.compile])
def test_state_starts_empty_and_takes_its_batch_from_the_first_call(make):
    program = make(MODEL, state=STATE)
    assert_follows_the_plain_model(program["main"], 2)
    with pytest.raises(tensorc.Error, match="the sizes of the state 'past_a' and of the inputs"):
        program["main"](random(3, 2, 1, 4))
    program.reset()
    assert_follows_the_plain_model(program["main"], 3)


def test_the_command_and_the_back_end_take_state(tmp_path):
    (source := tmp_path / "step.onnxtxt").write_text(MODEL)
    flags = [f"--state={given}={taken}" for given, taken in STATE.items()]
    assert compile_command.main([str(source), *flags, "--size=batch=1", "-o", str(tmp_path / "step.tc")]) == 0
    assert_follows_the_plain_model(tensorc.load(tmp_path / "step.tc")["main"], 1)
    prepared = onnx_backend.prepare(onnx.parser.parse_model(MODEL), state=STATE, interpret=True)
    assert_follows_the_plain_model(lambda x: prepared.run([x])["y"], 1)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"past_c": "present_a"}, "names the input 'past_c', but .* nearest inputs are past_"),
        ({"past_*": "new_*"}, "names the output 'new_a'"),
        ({"hidden": "present_a"}, "the output 'present_a' is f32.*, so it can't be the input 'hidden'"),
        ({"past_*": "present_a"}, r"pairs 'past_\*' with 'present_a', but a pattern needs one \* in each name"),
        ({"past_a": "present_*"}, "a pattern needs one"),
        ({"*_*": "*_*"}, "a pattern needs one"),
        ({"past_*": "present_*", "past_a": "y"}, "pairs the input 'past_a' with both 'present_a' and 'y'"),
        (["hidden"], "must be a dict of inputs and outputs"),
    ],
)
def test_wrong_pairs_are_named(state, message):
    with pytest.raises(tensorc.Error, match=message):
        tensorc.parse(MODEL, state=state)


@pytest.mark.parametrize("flags", [["--state=hidden=y", "--state=hidden=next"], ["--size=n=1", "--size=n=2"]])
def test_a_name_may_not_be_given_two_values(tmp_path, capsys, flags):
    (source := tmp_path / "step.onnxtxt").write_text(MODEL)
    assert compile_command.main([str(source), *flags, "-o", str(tmp_path / "step.tc")]) == 2
    assert "twice, as" in capsys.readouterr().err


def test_an_error_of_a_whole_binary_model_quotes_no_line(tmp_path):
    onnx.save(onnx.parser.parse_model(MODEL), file := tmp_path / "step.onnx")
    tensorc.compile(file, state=STATE).save(tmp_path / "step.tc")
    (main := tensorc.load(tmp_path / "step.tc")["main"])(random(1, 2, 1, 4))
    with pytest.raises(tensorc.Error, match=r"reset the program to change them\Z"):
        main(random(2, 2, 1, 4))


def test_only_onnx_has_pairs():
    with pytest.raises(tensorc.Error, match="can be made state only in an ONNX model"):
        tensorc.parse("func.func @main() { return }", state={"a": "b"})
