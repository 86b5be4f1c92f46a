import subprocess
import sys
from pathlib import Path

import pytest

import tensorc

ROOT = Path(__file__).resolve().parents[2]
NOTHING = "func.func @main() { return }"


@pytest.mark.parametrize(("redirection", "stream"), [("<&-", "standard input"), (">&-", "standard output")])
def test_closed_stream_is_an_error(redirection, stream):
    command = f'"{sys.executable}" -m tensorc.cli.opt - {redirection}'
    done = subprocess.run(command, shell=True, cwd=ROOT, input=NOTHING, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.strip().endswith(f"{stream}: it is closed")


@pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])
def test_push_constants_must_be_a_list(make):
    with pytest.raises(tensorc.Error, match="must be a list of numbers"):
        make(NOTHING)["main"](constants=3)


def test_target_must_be_a_name():
    with pytest.raises(tensorc.Error, match="there is no target"):
        tensorc.compile(NOTHING, target=["x86-64"])


def test_calling_a_module_or_a_program_says_what_to_call():
    module = tensorc.parse("func.func @first() { return }")
    for mistake in (lambda: module(1), lambda: module["first"]):
        with pytest.raises(tensorc.Error, match=r"tensorc\.compile\(module\)"):
            mistake()
    with pytest.raises(tensorc.Error, match=r'program\["first"\]'):
        tensorc.interpret(module)(1)


@pytest.mark.parametrize("name", ["my models/net.onnx", "net.tc"])
def test_a_file_name_is_not_taken_for_ir(name):
    with pytest.raises(tensorc.Error, match=r"pass pathlib\.Path"):
        tensorc.compile(name)
    assert tensorc.interpret("func.func @f() { return } // from net.onnx").functions == ["f"]
