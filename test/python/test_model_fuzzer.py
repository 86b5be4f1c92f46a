"""`tensorc-fuzz --front-end`: what it covers, and what it makes of faults that are planted in the importers."""

import operator
import os
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tensorc.cli import run as run_command
from tensorc.cli.fuzz import main
from tensorc.frontends import arrays as ar

pytest.importorskip("onnx")

from tensorc import onnx_backend
from tensorc.frontends.onnx.registry import HANDLERS
from tensorc.fuzzer.models.onnx import deviations, judges
from tensorc.fuzzer.models.onnx.cases import STEPS

ROOT = Path(__file__).resolve().parents[2]
NOT_FUZZED = {
    *("Bernoulli", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike"),
    *("DequantizePacked", "SimplifiedLayerNormalization"),
}


@pytest.fixture
def run(tmp_path, capfd):
    def run(*options):
        status = main(["--count=6", "--steps=1", "--compiled=0", "-o", str(tmp_path / "found"), *options])
        return status, "".join(capfd.readouterr()), sorted(tmp_path.glob("found/*"))

    return run


def test_every_op_has_a_step():
    assert {op.name for op in onnx_backend.supported_ops() if not op.domain} - STEPS.entries.keys() == NOT_FUZZED


@pytest.mark.long
def test_seed_fixes_the_model_in_another_process(capfd):
    options = ["--front-end=onnx", "--print", "--seed=7", "--count=5"]
    command = [sys.executable, "-m", "tensorc.cli.fuzz", *options]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "1"}, text=True)
    assert main(options) == 0 and capfd.readouterr().out == printed and printed.count("opset_import") == 5


def replayed(path):
    commands = [line.removeprefix("# RUN: ") for line in path.read_text().splitlines() if line.startswith("# RUN: ")]
    return [run_command.main([str(path), *shlex.split(command)[2:]]) for command in commands]


def test_an_ignored_attribute_becomes_a_file_that_passes_once_fixed(run, monkeypatch):
    def trilu(node):
        node.ignore("upper")
        node.flag = lambda name: True
        return right(node)

    right = HANDLERS["", "Trilu"]
    with monkeypatch.context() as patch:
        patch.setitem(HANDLERS, ("", "Trilu"), trilu)
        status, output, (saved, *_) = run("--front-end=onnx", "--kinds=Trilu", "--count=12")
        assert status == 1 and "wrong result" in output and f"saved as {saved}" in output
        assert "upper = 0" in saved.read_text() and replayed(saved) == [1]
    assert replayed(saved) == [0]


@pytest.mark.parametrize(
    ("handler", "said"),
    [
        (lambda node: {}[node.op], "KeyError: 'Sin'"),
        (lambda node: os.abort(), "the importer ends with SIGABRT"),
        (lambda node: ar.unsqueeze(ar.sin(node.input(0)), 0), "the shape is [1"),
        (lambda node: ar.sin(node.input(0)).astype(ar.I8), "the dtype is int8"),
        (lambda node: ar.undefined(node.graph, node.input(0).shape, node.input(0).dtype), "undefined"),
    ],
)
def test_ways_of_failing(run, monkeypatch, handler, said):
    monkeypatch.setitem(HANDLERS, ("", "Sin"), handler)
    status, output, saved = run("--front-end=onnx", "--kinds=Sin", "--count=2")
    assert status == 1 and said in output and "= Sin(" in saved[0].read_text()


def test_invalid_ir_is_no_refusal(run, monkeypatch):
    def sine(node):
        node.input(0)
        result = ar.sin(ar.full(node.graph, [99], 1, ar.F32))
        result.value.defining_op.body.last.erase()
        return result

    monkeypatch.setitem(HANDLERS, ("", "Sin"), sine)
    status, output, _ = run("--front-end=onnx", "--kinds=Sin", "--count=2")
    assert status == 1 and output.endswith("0 passed, 2 failed\n")


def test_refusals_are_counted_by_cause(run, monkeypatch):
    def refuse(node):
        raise ar.BuildError(f"{node.input(0)} is too hard")

    monkeypatch.setitem(HANDLERS, ("", "Sin"), refuse)
    _, output, saved = run("--front-end=onnx", "--kinds=Sin")
    assert "6 refused, as seed 0: Sin: X is too hard\n0 passed, 0 failed, 6 refused\n" in output and not saved


@pytest.fixture
def contrary_runtime(monkeypatch):
    def contrary(question, dtypes):
        return [x[None] if question.nodes[-1].op == "Sin" else x for x in right(question, dtypes)]

    right = judges.judges()[judges.REFERENCE]
    monkeypatch.setattr(judges, "judges", lambda: {judges.REFERENCE: right, judges.RUNTIME: contrary})


@pytest.mark.parametrize(
    ("table", "cause", "counts"),
    [
        (None, "for no known reason, only the reference evaluator agrees", "0 passed, 0 failed, 6 disputed"),
        ("_LEFT_OPEN", "doesn't say THAT, only the reference evaluator agrees", "0 passed, 0 failed, 6 disputed"),
        ("_OF_RUNTIME", "6 passed, as seed 0: Sin: ONNX Runtime THAT", "6 passed, 0 failed"),
        ("_OF_REFERENCE", "wrong result", "0 passed, 6 failed"),
    ],
)
def test_only_the_specification_settles_a_disagreement(run, monkeypatch, contrary_runtime, table, cause, counts):
    if table:
        monkeypatch.setattr(deviations, table, [("Sin", "THAT", lambda use: True)])
    status, output, _ = run("--front-end=onnx", "--kinds=Sin")
    assert cause in output and output.endswith(f"{counts}\n") and status == counts.startswith("0")


def test_a_model_that_no_judge_runs_does_not_pass(run, monkeypatch):
    def ignorant(question, dtypes):
        assert question.nodes[-1].op != "Sin"
        return right(question, dtypes)

    right = judges.judges()[judges.REFERENCE]
    monkeypatch.setattr(judges, "judges", lambda: {judges.REFERENCE: ignorant})
    status, output, _ = run("--front-end=onnx", "--kinds=Sin")
    assert status == 1 and output.endswith("no judge runs the model\n0 passed, 0 failed, 6 skipped\n")


@pytest.mark.parametrize("way", ["from_torch", "torch.compile"])
def test_a_fault_in_a_torch_op_becomes_a_script_that_passes_once_fixed(run, monkeypatch, way):
    torch = pytest.importorskip("torch")
    from tensorc.frontends.torch.ops import arithmetic

    threads = torch.get_num_threads()
    with monkeypatch.context() as patch:
        patch.setitem(arithmetic._UNARY, "cos", operator.neg)
        status, output, saved = run("--front-end=torch", "--kinds=cos")
        script = next(path for path in saved if way in path.read_text())
        assert status == 1 and f"{way}): wrong result" in output
        with pytest.raises(AssertionError, match="not close"):
            runpy.run_path(script)
    runpy.run_path(script)
    torch.set_num_threads(threads)


@pytest.mark.parametrize(
    ("option", "said"),
    [("--kinds=conv", "no kind 'conv'"), ("--compiled=2", "from 0 to 1"), ("--pipeline=cse", "can't be combined")],
)
def test_wrong_usage(run, option, said):
    status, output, _ = run("--front-end=onnx", option)
    assert status == 2 and said in output
