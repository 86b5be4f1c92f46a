"""No name from a model reaches a terminal with its control characters."""

import importlib
import re

import pytest

import tensorc

# An escape sequence, a bell, a carriage return, a one-byte CSI, a right-to-left override, and a byte that isn't UTF-8.
ODD = r"\1B[2J\07\0D\C2\9B\E2\80\AE\9B"
SOURCE = f"""
func.func @"run{ODD}"(%x: tensor<?xf32> {{tensorc.name = "in{ODD}"}})
    -> (tensor<?xf32> {{tensorc.name = "out{ODD}"}}) {{
  %y = arith.negf %x : tensor<?xf32> loc("node{ODD}") // \x1b[2J
  return %y : tensor<?xf32>
}}
func.func @"fail{ODD}"() {{
  %false = arith.constant false
  cf.assert %false, "\x1bsaid{ODD}"
  return
}}"""
RUN = "--function=run\x1b[2J\a\r\x9b\u202e\udc9b"


def assert_harmless(text):
    assert text and not re.search("[^\t\n -~]", text), text


@pytest.mark.parametrize(
    "line",
    [
        ["run"],
        ["run", "--check"],
        ["run", "--function=missing"],
        ["run", RUN],
        ["run", RUN, "--input=1xi8"],
        ["run", RUN, "--input=other=1xf32"],
        ["run", RUN, "--expected_output=1xf32"],
        ["run", RUN, "--profile"],
        ["run", RUN, "--find-mismatch"],
        ["compile", "--emit=header"],
        ["compile", "--emit=llvm"],
        ["compile", "--emit=asm"],
        ["opt", "--tensorc-cpu-pipeline=compile-to=tile", "--explain", "--verify-semantics", "--mlir-timing"],
        ["opt", "--cse", "--mlir-print-ir-after-all", "--mlir-print-debuginfo", "--mlir-pass-statistics"],
    ],
    ids=ascii,
)
def test_commands(line, tmp_path, capfdbinary, monkeypatch):
    monkeypatch.setattr("tensorc.cli.benchmark._SECONDS", 0)
    (path := tmp_path / "model\x1b[2J.mlir").write_text(SOURCE)
    importlib.import_module(f"tensorc.cli.{line[0]}").main([str(path), *line[1:]])
    text = b"".join(capfdbinary.readouterr()).decode("latin-1")
    assert "bug" not in text.replace("debug", "")
    assert_harmless(text)


def test_python():
    program = tensorc.compile(SOURCE)
    run, fail = (program[name] for name in program)
    assert_harmless(f"{program} {run} {run.signature}")
    for call in (run, fail, lambda: run(1.0), lambda: run(other=1), lambda: program["missing"]):
        with pytest.raises(tensorc.Error) as caught:
            call()
        assert_harmless(str(caught.value))


def test_the_caret_stays_under_its_place():
    with pytest.raises(tensorc.Error) as caught:
        tensorc.parse('func.func private @"\x1b"() oops')
    line, caret = str(caught.value).splitlines()[1:3]
    assert line[caret.index("^") :] == "oops" and r"\x1b" in line
