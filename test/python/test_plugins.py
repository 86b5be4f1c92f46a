"""Passes of the user's own. What registers a name runs in another process, to keep this one's registry clean."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest

import tensorc
from tensorc import plugin
from tensorc.cli.opt import main
from tensorc.dialects import arith
from tensorc.rewrite.passes import REGISTERED_PASSES

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "plugin"
SUM = """func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %y = arith.addi %x, %two : i32
  return %y : i32
}"""


@pytest.mark.long
@pytest.mark.parametrize("example", ["plugin", "tiling_plugin"])
def test_an_examples_suite_passes_outside_the_repository(tmp_path, example):
    shutil.copytree(ROOT / "examples" / example, tmp_path / "copy", ignore=shutil.ignore_patterns("build"))
    (tmp_path / "bin").mkdir()
    for name in ("opt", "run"):
        command = shlex.join(["env", f"PYTHONPATH={ROOT}", sys.executable, "-P", "-m", f"tensorc.cli.{name}"])
        launcher = tmp_path / "bin" / f"tensorc-{name}"
        launcher.write_text(f'#!/bin/sh\nTENSORC_CACHE_BYTES=0 exec {command} "$@"\n')
        launcher.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    command = [Path(sys.executable).with_name("lit"), "-v", "test"]
    done = subprocess.run(command, cwd=tmp_path / "copy", env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Passed: 3" in done.stdout


def test_an_installed_plugin_needs_no_flag_and_a_broken_one_only_warns(tmp_path):
    (group, entries), *_ = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"].items()
    record = tmp_path / "my_tensorc_plugin-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: my-tensorc-plugin\nVersion: 1.0\n")
    listed = "".join(f"{name} = {module}\n" for name, module in {"broken": "not_there", **entries}.items())
    (record / "entry_points.txt").write_text(f"[{group}]\n{listed}")
    shutil.copy(EXAMPLE / "my_plugin.py", tmp_path)
    environment = os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path}"}
    # The test names the plugin's file as well, which must not define its pass a second time.
    for flags in ([], [f"--load-pass-plugin={tmp_path}/my_plugin.py"]):
        source = EXAMPLE / "test" / "squared-difference.mlir"
        command = [sys.executable, "-m", "tensorc.cli.opt", "--lower-my-ops", *flags, source]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        assert "arith.subf" in done.stdout
        assert done.stderr.startswith("warning: can't load the plugin 'not_there': ModuleNotFoundError")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (None, "there is no file"),
        ("def f(:", "broken.py:3: SyntaxError"),
        ("import not_there", "broken.py:3: ModuleNotFoundError: No module named 'not_there'"),
        ("class Again(Pass, name='cse'): pass", "broken.py:3: AssertionError: cse is defined twice"),
        ("class Plain(Pass, name='plain'):\n  n: int = option(1, help='')", "needs @dataclass(frozen=True)"),
        ("extend_pipeline(First(), after='zzz')", "broken.py:3: there is no pass 'zzz'"),
        ("extend_pipeline(First, after='cse')", "needs an instance of a pass"),
    ],
)
def test_a_broken_plugin_is_an_error_and_leaves_nothing_behind(tmp_path, capsys, monkeypatch, code, message):
    monkeypatch.setattr(sys, "path", sys.path[:])
    path = tmp_path / "broken.py"
    if code is not None:
        path.write_text(f"from tensorc.plugin import *\nclass First(Pass, name='first'): pass\n{code}\n")
    assert main([f"--load-pass-plugin={path}", "--list-passes"]) == 1
    assert message in capsys.readouterr().err
    assert "first" not in REGISTERED_PASSES


def test_run_passes_changes_the_module_and_gives_it_back():
    module = tensorc.parse(SUM.replace("addi %x, %two", "subi %x, %x"))
    assert tensorc.run_passes(module, "builtin.module(func.func(cse, canonicalize))") is module
    assert "arith.subi" not in str(module)
    assert "x86-64-v3" in str(tensorc.run_passes(SUM, "record-target{cpu=x86-64-v3}"))


@pytest.mark.parametrize(("pipeline", "message"), [("zzz", "there is no pass 'zzz'"), (["cse"], "list of passes")])
def test_run_passes_refuses_a_wrong_pipeline(pipeline, message):
    with pytest.raises(tensorc.Error, match=message):
        tensorc.run_passes(SUM, pipeline)


def test_a_pass_needs_no_registered_name_to_run_from_python():
    @dataclass(frozen=True)
    class SumsToProducts(plugin.Pass):
        def run(self, module):
            for op in module.find(arith.AddIOp):
                plugin.warn(op, "changed")
                plugin.Rewriter().replace(op, arith.MulIOp(op.lhs, op.rhs))

    with pytest.warns(UserWarning, match="3:8: warning: changed"):
        module = tensorc.run_passes(SUM, [SumsToProducts()])
    assert tensorc.interpret(module)["f"](5) == 10


def test_an_invalid_edit_is_not_blamed_on_a_pass():
    module = tensorc.parse(SUM)
    two, total, _ = [op for op in module.walk() if not op.regions]
    two.move_after(total)
    with pytest.raises(tensorc.Error) as raised:
        tensorc.run_passes(module, "cse")
    assert "the pass" not in str(raised.value)


def test_the_manuals_code_runs(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "plugins.md").read_text(), re.DOTALL)
    uses = f"""
module = tensorc.run_passes({SUM.replace("addi", "muli")!r}, "double-by-adding")
assert "arith.addi" in str(module)
square = "func.func @f(%x: f32) -> f32 {{ %y = my.square %x : f32 to f32  return %y : f32 }}"
assert tensorc.interpret(square)["f"](3.0) == 9.0
"""
    script = tmp_path / "manual.py"
    script.write_text("\n".join(["from tensorc.plugin import *", *blocks, uses]))
    subprocess.run([sys.executable, script], env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
