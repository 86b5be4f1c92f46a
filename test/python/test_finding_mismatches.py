"""`--compare-to`, `--find-mismatch`, `--dump-dispatches-to`, and the walk-through to a regression test."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tensorc.cli import compile, run
from tensorc.passes.extensions import EXTENSIONS, extend_pipeline
from tensorc.passes.plugins import load_plugin
from tensorc.rewrite.passes import find_pass

pytestmark = pytest.mark.long

ROOT = Path(__file__).resolve().parents[2]

# The barrier keeps the two elementwise ops in dispatches of their own.
MODEL = """func.func @main(%x: tensor<?xi8>) -> tensor<?xi32> {
  %squares = arith.muli %x, %x : tensor<?xi8>
  %kept = util.optimization_barrier %squares : tensor<?xi8>
  %wide = arith.extsi %kept : tensor<?xi8> to tensor<?xi32>
  return %wide : tensor<?xi32>
}"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("model.mlir").write_text(MODEL)
    yield
    EXTENSIONS.clear()


@pytest.mark.parametrize(
    ("old", "new", "status", "said"),
    [
        ("@main", "@other_name", 0, "the outputs match"),
        ("extsi", "extui", 1, r"result\[0\] doesn't match other.mlir: .* is -\d+, but \d+ is expected\n  element"),
        ("return", '%no = arith.constant false\n cf.assert %no, "no"\n return', 1, "other.mlir fails where"),
        ("return %wide", "%c = arith.constant 0 : index\n %n = tensor.dim %x, %c : tensor<?xi8>\n"
         "%junk = tensor.empty(%n) : tensor<?xi32>\n return %junk", 0, "the outputs match"),
    ],
    ids=["renamed", "negative integers", "failure", "undefined"],
)  # fmt: skip
def test_compare_to(old, new, status, said, capsys):
    Path("other.mlir").write_text(MODEL.replace(old, new))
    assert run.main(["model.mlir", "--interpret", "--compare-to=other.mlir"]) == status
    assert re.search(said, "".join(capsys.readouterr()))


COUNTER = """util.global private mutable @sum : tensor<2xi32>
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %old = util.global.load @sum : tensor<2xi32>
  %new = arith.addi %old, %x : tensor<2xi32>
  util.global.store %new, @sum : tensor<2xi32>
  return %new : tensor<2xi32>
}"""


@pytest.mark.parametrize("text", [MODEL, COUNTER], ids=["pure", "with state"])
def test_no_mismatch(text, capsys):
    Path("model.mlir").write_text(text)
    assert run.main(["model.mlir", "--find-mismatch"]) == 0
    assert "matches the interpreter" in capsys.readouterr().out
    assert not Path("mismatch.mlir").exists()


def test_no_mismatch_with_a_script(capsys):
    Path("script.mlir").write_text("""module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.apply_cse to %root : !transform.any_op
        transform.yield
      }
    }""")
    assert run.main(["model.mlir", "--find-mismatch", "--transform-script=script.mlir"]) == 0
    assert "matches the interpreter" in capsys.readouterr().out


@pytest.mark.parametrize("place", ["form-dispatches", "vectorize"])
def test_first_wrong_dispatch_runs_alone(place, capsys):
    load_plugin(ROOT / "test" / "Inputs" / "wrong_passes.py")
    extend_pipeline(find_pass("wrong-zero-extend")(), after=place)
    Path("mismatch.mlir").write_text("the user's")
    assert run.main(["model.mlir", "--find-mismatch", "--input=3xi8=1,12,2"]) == 1
    said = capsys.readouterr().err
    assert re.search(
        r"model.mlir:4:\d+: error: @main_dispatch_1, .* \[1\] is 144, but the interpreter gives -112", said
    )
    assert Path("mismatch.mlir").read_text() == "the user's"
    written = Path("mismatch.2.mlir").read_text()
    assert "dense<[1, -112, 4]>" in written
    assert "muli" not in written
    assert run.main(["mismatch.2.mlir", "--check", "--no-cache"]) == 1
    EXTENSIONS.clear()
    assert run.main(["mismatch.2.mlir", "--check", "--no-cache"]) == 0


def test_dumped_dispatches_run_alone(capsys):
    assert compile.main(["model.mlir", "--dump-dispatches-to=parts"]) == 0
    assert sorted(path.name for path in Path("parts").iterdir()) == ["main_dispatch_0.mlir", "main_dispatch_1.mlir"]
    assert run.main(["parts/main_dispatch_0.mlir", "--input=2xi8=3,-4"]) == 0
    assert "2xi8=9 16" in capsys.readouterr().out


def command(line):
    name, *arguments = shlex.split(line.replace("\\\n", ""))
    arguments += ["--jobs=1"] * (name == "tensorc-reduce")
    module = f"tensorc.cli.{name.removeprefix('tensorc-')}"
    return subprocess.run([sys.executable, "-B", "-m", module, *arguments], capture_output=True, text=True, check=False)


def test_walk_through(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    shutil.copytree(ROOT / "examples" / "wrong_result", ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("__*"))
    page = (ROOT / "docs" / "wrong-results.md").read_text()
    (name, shrink, generate), (error, ops, checks), (fix,) = (
        re.findall(rf"```{kind}\n(.*?)\n```", page, re.DOTALL) for kind in ("sh", "text", "diff")
    )
    plugin, test = Path("merge_extensions.py"), Path(shrink.split()[-1])
    wrong, right = (line[1:] for line in fix.splitlines())

    assert error in command(name).stderr
    assert command(shrink).returncode == 0
    assert all(line in test.read_text() for line in ops.splitlines())
    assert test.read_text().count(" = ") == len(ops.splitlines())
    assert "changed the meaning" in command(generate).stderr
    plugin.write_text(plugin.read_text().replace(wrong, right))
    assert command(generate).returncode == 0
    assert all(line in test.read_text() for line in checks.splitlines())

    line = re.search(r"RUN: (.*) \| filecheck", test.read_text())[1].replace("%s", test.name).replace("%S", ".")
    filecheck = [Path(sys.executable).with_name("filecheck"), test]
    assert subprocess.run(filecheck, input=command(line).stdout, text=True, check=False).returncode == 0
