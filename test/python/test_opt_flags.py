"""The flags that tensorc-opt shares with mlir-opt, where lit would need a process for each."""

import json

import pytest

import tensorc
from tensorc.cli.opt import main
from tensorc.passes.common.cse import CSE

PROGRAM = """
func.func @f(%x: i32) -> (i32, i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  return %a, %b : i32, i32
}
func.func @"../g"() {
  return
}
"""
NESTED = "--pass-pipeline=builtin.module(func.func(cse,canonicalize),symbol-dce)"


@pytest.fixture
def opt(tmp_path, capsys):
    def run(*flags, text=PROGRAM, status=0):
        path = tmp_path / "in.mlir"
        path.write_text(text)
        assert main([*flags, str(path)]) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "flags",
    [
        ["--record-target=cpu=x86-64-v3"],
        ["--record-target{cpu=x86-64-v3}"],
        ["--record-target={cpu=x86-64-v3}"],
        ["-record-target=cpu='x86-64-v3'"],
        ["-p", "builtin.module(record-target{ cpu={x86-64-v3} })"],
    ],
)
def test_options_have_several_spellings(opt, flags):
    assert "x86-64-v3" in opt(*flags).out


def test_dumped_pipeline_can_be_run(opt):
    heading, _, pipeline = opt(NESTED, "--dump-pass-pipeline").err.partition("\n")
    assert heading == "Pass Manager with 2 passes:"
    assert pipeline == "builtin.module(\n  func.func(\n    cse,\n    canonicalize\n  ),\n  symbol-dce\n)\n"
    whole = opt("--tensorc-cpu-pipeline=target=x86-64", "--dump-pass-pipeline")
    assert opt("--pass-pipeline", whole.err.partition("\n")[2]).out == whole.out


def test_dumps_go_to_a_tree_that_no_name_can_leave(opt, tmp_path):
    assert not opt(NESTED, "--mlir-print-ir-after-all", f"--mlir-print-ir-tree-dir={tmp_path}/tree").err
    top = tmp_path / "tree" / "builtin_module_no-symbol-name"
    assert sorted(str(path.relative_to(top)) for path in (tmp_path / "tree").rglob("*.mlir")) == [
        "0_symbol-dce.mlir",
        "func_func_.._g/0_0_cse.mlir",
        "func_func_.._g/0_1_canonicalize.mlir",
        "func_func_f/0_0_cse.mlir",
        "func_func_f/0_1_canonicalize.mlir",
    ]
    assert (top / "func_func_f/0_0_cse.mlir").read_text().startswith("// -----// IR Dump After CSEPass: cse //")


def test_dump_flags_add_up(opt):
    flags = ["--mlir-print-ir-after=cse", "--mlir-print-ir-after", "symbol-dce", "--mlir-print-ir-module-scope"]
    titles = [line for line in opt(NESTED, *flags).err.splitlines() if "IR Dump" in line]
    assert len(titles) == 3
    assert "CSEPass: cse ('func.func' operation: @f)" in titles[0]
    assert opt(NESTED, *flags, "--mlir-print-ir-after-change").err.count("IR Dump") == 1
    assert not opt(NESTED, *flags, "--mlir-print-ir-after-failure").err


def test_times_nest_as_the_pipeline_does(opt):
    rows = json.loads(opt(NESTED, "--mlir-timing", "--mlir-output-format=json").err)
    names = ["Parser", "'func.func' Pipeline", "SymbolDCEPass: symbol-dce", "Output", "Rest", "Total"]
    assert [row["name"] for row in rows] == names
    assert [row["name"] for row in rows[1]["passes"]] == ["CSEPass: cse", "CanonicalizerPass: canonicalize"]
    assert opt("--cse", "--cse", "--mlir-timing").err.count("CSEPass") == 2
    assert opt("--cse", "--cse", "--mlir-timing", "--mlir-timing-display=list").err.count("CSEPass") == 1


def test_split_markers(opt):
    text = "func.func private @a()\n// ===\nfunc.func private @a()\n"
    assert opt("--split-input-file=// ===", text=text).out.count("\n// -----\n") == 1
    assert opt("--split-input-file=// ===", "--output-split-marker=// +++", text=text).out.count("\n// +++\n") == 1
    assert "@a" in opt("--split-input-file=false", text=text.replace("===", "-----"), status=1).err


def test_dialects_are_listed(opt):
    assert opt("--show-dialects").out.startswith("Available Dialects: affine,amdgpu,arith,")


WRONG = "func.func @f() {\n  %s\n  return %%x : f32\n}\n"


@pytest.mark.parametrize(
    ("comment", "message", "is_tolerated"),
    [
        ("", "unexpected error: ", True),
        ("// expected-warning @+1 {{%x}}", "'error' diagnostic emitted when expecting a 'warning'", False),
        ("// expected-error @+2 {{%x}}", 'expected error "%x" was not produced', False),
        ("// expected-error @unknown {{%x}}", 'expected error "%x" was not produced', False),
        ("// expected-error-re @+1 {{a {{[}} b}}", "invalid regex: ", False),
        ("// expected-error-re @+1 {{a {{b}}", "found start of regex with no end", False),
    ],
)
def test_unmet_expectations(opt, comment, message, is_tolerated):
    assert message in opt("--verify-diagnostics", text=WRONG % comment, status=1).err
    opt("--verify-diagnostics=only-expected", text=WRONG % comment, status=0 if is_tolerated else 1)


def test_a_bug_in_a_pass_is_owned_up_to_and_spares_the_other_parts(opt, monkeypatch):
    monkeypatch.setattr(CSE, "run", lambda self, op: op.children()[1])
    done = opt("--cse", "--split-input-file", text=f"func.func private @alone()\n// -----\n{PROGRAM}", status=1)
    assert "internal error in the pass 'cse': IndexError" in done.err
    assert "This is a bug in tensorc" in done.err
    assert "--mlir-pass-pipeline-crash-reproducer=crash.mlir" in done.err
    assert "Traceback" not in done.err
    assert "func @f(" in done.out


def test_a_reproducer_costs_neither_the_input_nor_the_error(opt, monkeypatch, tmp_path):
    monkeypatch.setattr(CSE, "run", lambda self, op: 1 / 0)
    flag = f"--mlir-pass-pipeline-crash-reproducer={tmp_path}"
    assert "would replace the input" in opt("--cse", f"{flag}/in.mlir", status=2).err
    assert "would replace the input" in opt(f"--mlir-generate-reproducer={tmp_path}/in.mlir", status=2).err
    errors = opt("--cse", f"{flag}/missing/crash.mlir", status=1).err
    assert "ZeroDivisionError" in errors
    assert "can't write" in errors


def test_python_callers_learn_whose_bug_it_is(monkeypatch):
    monkeypatch.setattr(CSE, "run", lambda self, op: 1 / 0)
    with pytest.raises(ZeroDivisionError, match="This is a bug in tensorc's pass 'cse'"):
        tensorc.run_passes(PROGRAM, "cse")


def test_a_bug_outside_the_passes_is_owned_up_to(opt, monkeypatch):
    monkeypatch.setattr("tensorc.cli.opt.read_input", lambda name: 1 / 0)
    assert "This is a bug in tensorc" in opt(status=1).err
    monkeypatch.setenv("TENSORC_TRACEBACK", "1")
    assert "Traceback" in opt(status=1).err
