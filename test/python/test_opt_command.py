"""tensorc-opt's exit statuses, which lit can't tell apart, and the ways in which an editor may have saved its input."""

import subprocess
import sys
from pathlib import Path

import pytest

from tensorc.cli.opt import main

PROGRAM = 'func.func @f(%c: i1) {\n  cf.assert %c, "größe" // a comment\n  return\n}\n'


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in.mlir"
    path.write_text(PROGRAM, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--canonicalise"], "there is no pass 'canonicalise'; did you mean 'canonicalize'?"),
        (["--zzz"], "there is no pass 'zzz'; --list-passes shows them all"),
        (["--split-input-fil"], "there is no option --split-input-fil; did you mean --split-input-file?"),
        (["--verify-each=maybe"], "--verify-each is 'maybe', but must be true or false"),
        (["--mlir-print-ir-after=zzz"], "there is no pass 'zzz'"),
        (["--symbol-dce=fast"], "the pass 'symbol-dce' has no option 'fast'; it has none"),
        (["--tensorc-cpu-pipeline=tiles=4"], "has no option 'tiles'; its options are target, tiny-tiles"),
        (["--tensorc-cpu-pipeline=tiny-tiles=maybe"], "is 'maybe', but must be true or false"),
        (["--tensorc-cpu-pipeline=compile-to=end"], "is 'end', but must be one of input, graph"),
        (["--tensorc-cpu-pipeline=compile-from=tile compile-to=input"], "the stage 'input' comes before 'tile'"),
        (["--cse", "--pass-pipeline=builtin.module(cse)"], "not both"),
        (["--pass-pipeline=builtin.module(cse"], "expected ',' or ')' at column 19 of the pipeline, found the end"),
        (["--pass-pipeline=builtin.module(cse,)"], "expected the name of a pass or op at column 20"),
        (["--pass-pipeline=builtin.module(cse))"], "expected ',' or the end at column 20"),
        (["--pass-pipeline=builtin.module(fun.fun(cse))"], "nests on 'fun.fun', which is not an op"),
        (["--pass-pipeline=builtin.module(func.func(record-target))"], "can't run on 'func.func'"),
    ],
)
def test_wrong_usage_exits_with_2(source, capsys, flags, message):
    assert main([str(source), *flags]) == 2
    output, errors = capsys.readouterr()
    assert message in errors
    assert not output


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "can't read '{path}': No such file or directory"),
        (b"ML\xefR\x0d", "'{path}' is MLIR bytecode, but tensorc reads text"),
        (b"\x89PNG\x00", "is a binary file, but tensorc reads MLIR as text"),
        (b"module {" * 500, "regions are nested more than 400 deep"),
        (b"#a = " + b"[" * 5000, "nested too deeply"),
    ],
    ids=["missing", "bytecode", "binary", "deep regions", "deep attribute"],
)
def test_bad_input_exits_with_1(tmp_path, capfd, content, message):
    path = tmp_path / "in.mlir"
    if content is not None:
        path.write_bytes(content)
    assert main([str(path)]) == 1
    assert message.format(path=path) in capfd.readouterr().err


def test_unwritable_output_exits_with_1(source, tmp_path, capsys):
    assert main([str(source), "-o", str(tmp_path / "missing" / "out.mlir")]) == 1
    assert "can't write" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\r\n"), ("utf-8", "\r"), ("utf-8-sig", "\n"), ("utf-16", "\r\n")]
)
def test_encodings_and_line_ends_read_alike(source, capsys, encoding, newline):
    assert main([str(source)]) == 0
    expected = capsys.readouterr().out
    source.write_text(PROGRAM, encoding=encoding, newline=newline)
    assert main([str(source)]) == 0
    assert capsys.readouterr().out == expected


@pytest.mark.parametrize(("value", "is_on"), [("", True), ("=true", True), ("=1", True), ("=false", False)])
def test_switches_take_a_value(source, capsys, value, is_on):
    assert main(["--verify-each", f"-mlir-print-debuginfo{value}", str(source)]) == 0
    assert ("loc(" in capsys.readouterr().out) == is_on


@pytest.mark.parametrize(("limit", "is_kept"), [(7, False), (8, True)])
def test_long_resources_are_left_out(source, capsys, limit, is_kept):
    resources = '{-# dialect_resources: { builtin: { weights: "0x0100000001020304" } } #-}'
    source.write_text(f"util.global @g = dense_resource<weights> : tensor<4xi8>\n{resources}")
    assert main([str(source), f"--mlir-elide-resource-strings-if-larger={limit}"]) == 0
    assert ("01020304" in capsys.readouterr().out) == is_kept


@pytest.mark.parametrize("whole_module", [False, True])
def test_dump_after_a_failing_pass(source, capsys, whole_module):
    source.write_text("func.func @f(%v: vector<4096xf32>) -> vector<4096xf32> { return %v : vector<4096xf32> }")
    pipeline = "--pass-pipeline=builtin.module(func.func(cse, verify-vector-size-legality))"
    flags = ["--mlir-print-ir-after-failure", f"--mlir-print-ir-module-scope={whole_module}"]
    assert main([str(source), pipeline, *flags]) == 1
    title, first_line, *_ = capsys.readouterr().err.splitlines()
    assert "IR Dump After VerifyVectorSizeLegalityPass Failed: verify-vector-size-legality" in title
    assert first_line.startswith("module" if whole_module else "func.func")


def test_a_full_disk_exits_with_1(source):
    command, root = [sys.executable, "-m", "tensorc.cli.opt", str(source)], Path(__file__).parents[2]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, cwd=root, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr) == (1, "tensorc-opt: error: [Errno 28] No space left on device\n")
