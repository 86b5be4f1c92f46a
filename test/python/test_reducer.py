"""What each strategy of the reducer can remove, and how tensorc-reduce behaves around the search."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tensorc
from tensorc.checking.symptoms import Symptom
from tensorc.cli.reduce import main
from tensorc.reducer import dataflow, details, functions, regions, shapes
from tensorc.reducer.edits import written_ops
from tensorc.reducer.search import Reduction
from tensorc.rewrite.reproducers import reproducer_text

pytestmark = pytest.mark.long

ROOT = Path(__file__).resolve().parents[2]
FAULTY = f"--load-pass-plugin={ROOT / 'test/Inputs/faulty_passes.py'}"
PRODUCT = """func.func @f(%x: f32) -> f32 {
  %sum = arith.addf %x, %x : f32
  %product = arith.mulf %sum, %x : f32
  return %product : f32
}"""
LAYERS = """func.func @f(%x: tensor<6x8xi32>, %v: i32) -> tensor<9x2x2xi32> {
  %w = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi32>
  %row = tensor.expand_shape %w [[0, 1]] output_shape [1, 8] : tensor<8xi32> into tensor<1x8xi32>
  %both = tensor.concat dim(0) %x, %row : (tensor<6x8xi32>, tensor<1x8xi32>) -> tensor<7x8xi32>
  %padded = tensor.pad %both low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<7x8xi32> to tensor<9x8xi32>
  %split = tensor.expand_shape %padded [[0], [1, 2]] output_shape [9, 2, 4] : tensor<9x8xi32> into tensor<9x2x4xi32>
  %part = tensor.extract_slice %split[0, 0, 2] [9, 2, 2] [1, 1, 1] : tensor<9x2x4xi32> to tensor<9x2x2xi32>
  return %part : tensor<9x2x2xi32>
}"""
LOOP = """func.func @f(%x: tensor<4xi32>, %y: tensor<4xi32>, %n: index) -> (tensor<4xi32>, tensor<4xi32>) {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %y) -> (tensor<4xi32>, tensor<4xi32>) {
    %sum = arith.addi %a, %b : tensor<4xi32>
    scf.yield %sum, %a : tensor<4xi32>, tensor<4xi32>
  }
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}"""
GENERIC = """#id = affine_map<(i) -> (i)>
func.func @f(%x: tensor<?xi32> {tensorc.example = [5]}, %y: tensor<?xi32> {tensorc.example = [5]}) -> tensor<?xi32> {
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"],
      lowering_config = #iree_cpu.lowering_config<distribution = [2], vector_common_parallel = [4]>}
      ins(%x : tensor<?xi32>) outs(%y, %y : tensor<?xi32>, tensor<?xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %sum = arith.addi %a, %b : i32
    linalg.yield %sum, %c : i32, i32
  } -> (tensor<?xi32>, tensor<?xi32>)
  return %r#0 : tensor<?xi32>
}"""
CALLS = """func.func private @g(%x: i32, %unused: i32) -> (i32, i32) {
  return %x, %x : i32, i32
}
func.func @f(%x: i32) -> i32 {
  %r:2 = call @g(%x, %x) : (i32, i32) -> (i32, i32)
  return %r#1 : i32
}"""


def candidates(text, strategy):
    """The valid programs that single edits give."""
    for index in range(len(strategy(tensorc.parse(text)))):
        module = tensorc.parse(text)
        with dataflow.tidying(module):
            strategy(module)[index]()
        try:
            yield str(tensorc.parse(str(module)))
        except tensorc.Error:
            continue


@pytest.mark.parametrize(
    ("text", "strategy", "present", "absent"),
    [
        (CALLS, functions.drop_symbols, "func.func @g(", "@f"),
        (CALLS, functions.drop_arguments, "(i32) -> (i32, i32)", "%arg1"),
        (CALLS, functions.drop_results, "(i32, i32) -> i32", "#1"),
        (LAYERS, dataflow.remove_layers, ": tensor<9x8xi32>) -> (tensor<9x2x2xi32>, tensor<7x8xi32>)", "tensor.pad"),
        (LAYERS, shapes.shrink_each_size, "-> tensor<4x2x2xi32>", "tensor<6x8"),
        (LAYERS, shapes.shrink_each_size, "dense<[1, 2, 3, 4]>", "x8x"),
        (LAYERS, details.shrink_numbers, "[0, 0, 0] [9, 2, 2]", "[0, 0, 2]"),
        (LAYERS, details.splat_constants, "dense<1>", "dense<["),
        (LOOP, regions.unwrap_regions, "arith.addi %arg0, %arg1", "scf."),
        (LOOP, regions.drop_loop_results, "scf.for", "#1"),
        (GENERIC, regions.drop_generic_operands, "arith.addi %c1_i32,", "ins("),
        (GENERIC, regions.drop_generic_operands, "arith.addi %in,", "#0"),
        (GENERIC, lambda module: dataflow.bypass_ops(module, 1), "linalg.yield %out,", "arith.addi"),
        (GENERIC, regions.lift_bodies, "arith.addi %arg", "linalg."),
        (GENERIC, dataflow.use_constants, "linalg.yield %c1_i32,", "arith.addi"),
        (GENERIC, details.drop_attributes, "distribution", "vector_common_parallel"),
        (GENERIC, details.make_static, "ins(%arg0 : tensor<5xi32>)", "example"),
        (GENERIC, details.shrink_examples, "example = [2]", "[5]"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_strategy(text, strategy, present, absent):
    assert any(present in found and absent not in found for found in candidates(text, strategy))


def test_result_is_the_same_on_any_number_of_cores():
    def probe(module):
        yield from [Symptom("pad", "")] * ("tensor.pad" in str(module) and "tensor.concat" in str(module))

    texts = set()
    for jobs in (1, 3):
        reduction = Reduction(tensorc.parse(LAYERS), probe, Symptom("pad", ""))
        reduction.run(jobs, 60)
        texts.add(reduction.best.text)
    (text,) = texts
    assert "expand_shape" not in text and "x8x" not in text


@pytest.fixture
def run(tmp_path, capfd):
    def run(text, *options):
        (tmp_path / "in.mlir").write_text(text)
        return main([str(tmp_path / "in.mlir"), *options]), *capfd.readouterr()

    return run


def test_fault_in_a_large_program(run):
    lines = [f"%v{i + 1} = arith.{('addi', 'subi', 'xori')[i % 3]} %v{i}, %v0 : tensor<5xi8>" for i in range(500)]
    lines.insert(334, "%wide = arith.extsi %v334 : tensor<5xi8> to tensor<5xi32>")
    body = "\n".join(lines)
    results = "tensor<5xi8>, tensor<5xi32>"
    text = f"func.func @main(%v0: tensor<5xi8>) -> ({results}) {{\n{body}\nreturn %v500, %wide : {results}\n}}"
    assert len(written_ops(tensorc.parse(text))) >= 500
    plugin = f"--load-pass-plugin={ROOT / 'test/Inputs/wrong_passes.py'}"
    status, output, errors = run(text, plugin, "--pipeline=wrong-zero-extend", "--miscompiles")
    assert status == 0 and len(written_ops(tensorc.parse(output))) < 15
    assert "done: the pass 'wrong-zero-extend' changed the meaning of @main" in errors


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("raise", "KeyError: 'arith.mulf'"),
        ("invalidate", "leaves invalid IR"),
        ("die", "the pipeline ends with SIGKILL"),
    ],
)
def test_crashes(run, name, said):
    status, output, errors = run(PRODUCT, FAULTY, f"--pipeline=faulty-{name}", "--crashes")
    assert status == 0 and "arith.mulf" in output and "arith.addf" not in output
    assert said in errors.splitlines()[-1]


def test_reproducer_brings_its_pipeline_and_keeps_it(run):
    status, output, _ = run(reproducer_text(PRODUCT, "faulty-raise"), FAULTY, "--crashes")
    assert status == 0 and "arith.addf" not in output and 'pipeline: "builtin.module(faulty-raise)"' in output


def test_mismatch(run):
    text = (
        "func.func @f(%x: i8) -> i32 {\n%y = arith.muli %x, %x : i8\n%z = arith.extsi %y : i8 to i32\nreturn %z : i32}"
    )
    plugin = f"--load-pass-plugin={ROOT / 'test/Inputs/wrong_passes.py'}"
    status, output, errors = run(text, plugin, "--pipeline=wrong-zero-extend", "--mismatch", "--threads=1")
    assert status == 0 and "arith.extsi" in output and "arith.muli" not in output
    assert "compiled, @f differs from the interpreter" in errors


@pytest.mark.parametrize(
    ("options", "expected", "said"),
    [
        (["--test=false"], 1, "doesn't show the fault: the test exits with status 1"),
        (["--test=sleep 60; echo", "--timeout=0.2"], 1, "doesn't end within 0.2 seconds"),
        ([FAULTY, "--pipeline=faulty-report", "--crashes"], 1, "with a diagnostic, which --error looks for"),
        ([FAULTY, "--pipeline=faulty-report", "--error=%sum"], 1, "doesn't say '%sum'"),
        (["--pipeline=cse", "--miscompiles"], 1, "doesn't show the fault"),
        (["--pipeline=csee", "--crashes"], 2, "csee"),
        (["--test=true", "--pipeline=cse"], 2, "takes no --pipeline"),
        (["--test=true", "--jobs=0"], 2, "--jobs is 0"),
    ],
)
def test_refusals_leave_the_output_alone(run, tmp_path, options, expected, said):
    (tmp_path / "out.mlir").write_text("precious")
    status, _, errors = run(PRODUCT, *options, "-o", str(tmp_path / "out.mlir"))
    assert status == expected and said in errors
    assert (tmp_path / "out.mlir").read_text() == "precious"


def test_the_input_is_never_replaced(run, tmp_path):
    status, _, errors = run(PRODUCT, "--test=true", "-o", str(tmp_path / "in.mlir"))
    assert status == 2 and "would replace the input" in errors
    assert (tmp_path / "in.mlir").read_text() == PRODUCT


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_interrupt_keeps_the_best_and_stops_the_test(tmp_path, number):
    """The test passes twice, and then says so through a pipe and waits."""
    (tmp_path / "in.mlir").write_text(LAYERS)
    os.mkfifo(tmp_path / "waiting")
    test = "grep -q tensor.pad $1 || exit 1; echo >> count; [ $(wc -l < count) -lt 3 ] || exec sleep 600 > waiting"
    (tmp_path / "test.sh").write_text(test)
    # A script's background job inherits SIGINT ignored, and a command rightly leaves it so.
    code = f"""import signal, sys
signal.signal({number:d}, signal.default_int_handler if {number == signal.SIGINT} else signal.SIG_DFL)
from tensorc.cli.reduce import main
sys.exit(main())"""
    command = [sys.executable, "-c", code, "in.mlir", "--test=sh test.sh", "--jobs=1"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with (
        subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as process,
        open(tmp_path / "waiting") as waiting,
    ):
        process.send_signal(number)
        output = process.communicate()[0]
        assert waiting.read() == ""
    assert process.returncode == 130
    assert "tensor.pad" in output and len(written_ops(tensorc.parse(output))) < len(written_ops(tensorc.parse(LAYERS)))
