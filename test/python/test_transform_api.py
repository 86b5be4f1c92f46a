"""Transform scripts in a compile, and the transforms as plugins call them. The code of the docs is what runs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc import plugin
from tensorc.passes.script.transform_interpreter.machine import _MEANINGS
from tensorc.passes.script.transform_interpreter.whole_ops import _pattern_sets

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "transform"
PRODUCT = """func.func @f(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<8x6xf32>
  %c = linalg.fill ins(%one : f32) outs(%empty : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}"""
A, B = np.arange(32, dtype=np.float32).reshape(8, 4), np.arange(24, dtype=np.float32).reshape(4, 6)


def script(steps):
    return f"""!op = !transform.any_op
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: !op) {{
    %op = transform.structured.match ops{{["linalg.matmul"]}} in %root : (!op) -> !op
    {steps}
    transform.yield
  }}
}}"""


def code_of(page, marker):
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text())
    names = {"__name__": __name__}
    exec(next(block for block in blocks if marker in block), names)
    return names


def test_the_example_is_the_one_in_the_docs_and_leaves_no_product_to_the_pipeline():
    text = (EXAMPLE / "schedule.mlir").read_text()
    assert text.partition("\n")[2] in (ROOT / "docs" / "transform-scripts.md").read_text()
    pipeline = f"tensorc-cpu-pipeline{{transform-script={EXAMPLE / 'schedule.mlir'} compile-to=dispatch}}"
    assert not plugin.match(tensorc.run_passes(EXAMPLE / "dense_layer.mlir", pipeline), kind=plugin.StructuredOp)
    numbers = np.random.default_rng(0)
    a, b, bias = (numbers.integers(-3, 4, shape).astype(np.float32) for shape in ((384, 512), (512, 512), (512,)))
    program = tensorc.compile(EXAMPLE / "dense_layer.mlir", transform_script=EXAMPLE / "schedule.mlir")
    np.testing.assert_array_equal(program["main"](a, b, bias), np.maximum(a @ b + bias, 0))


def test_an_edited_script_is_not_answered_from_the_cache(cache_folder, tmp_path):
    path, results = tmp_path / "script.mlir", []
    for value in ("0.0", "1.0"):
        values = ", ".join([f"{value} : f32"] * 3)
        path.write_text(
            script(
                "%p:3 = transform.structured.pad %op pad_to_multiple_of [5]"
                f" {{padding_values = [{values}], padding_dimensions = [2]}} : (!op) -> (!op, !op, !op)"
            )
        )
        results.append(tensorc.compile(PRODUCT, transform_script=path)["f"](A, B))
    np.testing.assert_array_equal(results, [A @ B + 1, A @ B + 2])


def test_a_script_that_changes_nothing_or_fails_says_so():
    with pytest.warns(UserWarning, match="the script changed no dispatch"):
        tensorc.compile(PRODUCT, transform_script=script(""))
    with pytest.raises(tensorc.Error, match=r"(?s)<script>:5.*operation is not empty"):
        tensorc.compile(PRODUCT, transform_script=script("transform.match.operation_empty %op : !op"))
    with pytest.raises(tensorc.Error, match="must be a str of IR or a pathlib"):
        tensorc.compile(PRODUCT, transform_script=True)


def test_the_docs_list_all_that_is_applied():
    page = (ROOT / "docs" / "transform-scripts.md").read_text()
    names = [name for name in (*_MEANINGS, *_pattern_sets()) if not re.search(r"match\.structured\.|iree\.match", name)]
    assert not [name for name in names if not re.search(rf"[`.]{name.rpartition('.')[2]}`", page)]


def test_the_docs_name_all_that_plugins_are_offered():
    pages = "".join((ROOT / "docs" / page).read_text() for page in ("plugins.md", "transform-api.md"))
    assert not [name for name in plugin.__all__ if not re.search(rf"\b{name}\b", pages)]


def test_the_tiling_pass_of_the_docs_runs_on_a_function():
    module = tensorc.parse(PRODUCT)
    (function,) = plugin.match(module, "func.func")
    passes = [code_of("transform-api.md", "TileProducts")["TileProducts"](), plugin.builtin_pass("cse")]
    assert tensorc.run_passes(function, passes) is function
    (loop,) = plugin.match(module, "scf.for")
    assert [loop.contains(op) for op in plugin.match(module, ["linalg.fill", "linalg.matmul"])] == [True]
    np.testing.assert_array_equal(tensorc.interpret(module)["f"](A, B), A @ B + 1)


@pytest.mark.parametrize(
    "transform",
    [
        lambda op: plugin.tile(op, [1, 1, 1, 1]),
        lambda op: plugin.tile_to_forall(op, [0, 0, 2]),
        lambda op: plugin.pad(op, {3: 4}),
        lambda op: plugin.pad(op, {0: 3}, nofold=[3]),
        lambda op: plugin.pack(op, [2]),
        lambda op: plugin.vectorize(op, [1, 1, 1]),
        lambda op: plugin.split_reduction(op, 3),
    ],
)
def test_a_refusal_changes_nothing(transform):
    module = tensorc.parse(PRODUCT)
    before = str(module)
    assert isinstance(transform(*plugin.match(module, "linalg.matmul")), plugin.Declined)
    assert str(module) == before


def test_a_schedule_is_set_as_a_value_or_parsed_but_never_as_a_string():
    module, code = tensorc.parse(PRODUCT), code_of("transform-api.md", "fix_tasks")
    (op,) = plugin.match(module, "linalg.matmul")
    for fix in (code["fix_tasks"], code["fix_tasks_from_text"]):
        op.attributes.clear()
        fix(op)
        assert plugin.schedule_of(op).levels == {"distribution": (96, 64, 0)}
    with pytest.raises(tensorc.Error, match="can't have sizes for 'tasks'"):
        plugin.set_schedule(op, plugin.Schedule({"tasks": (1, 1, 0)}))
    op.attributes["lowering_config"] = "#iree_cpu.lowering_config<distribution = [4, 0, 0]>"
    with pytest.raises(tensorc.Error, match="has a string for its lowering_config"):
        tensorc.compile(module)


def test_passes_attributes_and_types_come_from_text():
    step = plugin.builtin_pass("tile-and-fuse", tiling_level="cache_parallel", peel=True)
    assert str(step) == "tile-and-fuse{tiling-level=cache_parallel peel=true}"
    assert str(plugin.builtin_pass("iree-codegen-forall-to-for")) == "scf-forall-to-for{keep-mapped=true}"
    assert plugin.parse_type("tensor<4x?xf32>").shape == (4, plugin.types.DYNAMIC)
    with pytest.raises(tensorc.Error, match="has no option 'level'"):
        plugin.builtin_pass("tile-and-fuse", level=1)
    with pytest.raises(tensorc.Error, match="expected the end of the text"):
        plugin.parse_attribute("[1] 2")


def test_the_ops_with_regions_of_the_docs_run_and_fold():
    code_of("plugins.md", "class RepeatOp")
    text = """func.func @f(%x: f32) -> f32 {
      %box = my.repeat TIMES from %x {
      ^bb0(%y: f32):
        %z = arith.addf %y, %y : f32
        my.give %z : f32
      } : f32 -> !my.box<f32>
      %r = my.open %box : !my.box<f32> -> f32
      return %r : f32
    }"""
    assert tensorc.interpret(str(tensorc.parse(text.replace("TIMES", "3"))))["f"](1.0) == 8.0
    assert "my." not in str(tensorc.run_passes(text.replace("TIMES", "0"), "canonicalize"))


@pytest.mark.parametrize("flags", [["--pairs=8", "--compile"], ["--pairs=40"]])
def test_generated_scripts(flags):
    if "--compile" not in flags and not shutil.which("mlir-opt"):
        pytest.skip("needs mlir-opt")
    done = subprocess.run(
        [sys.executable, ROOT / "tools" / "compare_scripts.py", *flags], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_transforming_an_op_again_says_that_it_was_erased():
    (op,) = plugin.match(tensorc.parse(PRODUCT), "linalg.matmul")
    plugin.tile(op, [4])
    with pytest.raises(tensorc.Error, match="it was erased"):
        plugin.tile(op, [4])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda op: plugin.tile(op, [4.0]), r"'sizes' of tile is \[4.0\], but must be a list whose items are each"),
        (lambda op: plugin.tile(op, 4), "'sizes' of tile is 4, but must be a list"),
        (lambda op: plugin.tile(op, {4, 2}), "must be a list"),
        (lambda op: plugin.tile(op, np.array(4)), "must be a list"),
        (lambda op: plugin.tile(op, [True]), "a 64-bit integer or an index value"),
        (lambda op: plugin.tile(op, [2**63]), "a 64-bit integer or an index value"),
        (lambda op: plugin.tile(op, [op.inputs[0]]), "a 64-bit integer or an index value"),
        (lambda op: plugin.tile([op], [4]), "'op' of tile is .* but must be an op"),
        (lambda op: plugin.vectorize(plugin.tile(op, [1] * 4)), "is Declined.* but must be an op"),
        (lambda op: plugin.pad(op, [4, 4]), "must be a dict whose keys are each a 64-bit integer"),
        (lambda op: plugin.pad(op, {0: "4"}), "must be a dict"),
        (lambda op: plugin.pad(op, {0: 3}, values=["0"] * 3), "each a number or None"),
        (lambda op: plugin.pad(op, {0: 3}, copy_back="copy"), "can't be copied back by 'copy'"),
        (lambda op: plugin.unroll(op, 2.0), "must be a 64-bit integer or None"),
        (lambda op: plugin.match(op, kind="linalg.matmul"), "must be a class of ops"),
        (lambda op: plugin.match(op, plugin.StructuredOp), "'names' of match"),
        (lambda op: plugin.match(op, result_type="tensor<8x6xf32>"), "must be a type or None"),
        (lambda op: plugin.match_contraction(op.parent_op), "must be a structured op"),
        (lambda op: plugin.parse_type(None), "must be a str"),
        (lambda op: plugin.set_schedule(op, {"distribution": [4]}), "must be a Schedule"),
        (lambda op: plugin.set_schedule(op, plugin.Schedule({"distribution": (4.0,)})), "each must be an int"),
        (lambda op: plugin.tile_reduction_to_forall(op, [0, 0, 2], num_threads=[0, 0, 2]), "both by sizes and by"),
    ],
)
def test_a_bad_argument_is_an_error_and_changes_nothing(call, message):
    module = tensorc.parse(PRODUCT)
    before = str(module)
    with pytest.raises(tensorc.Error, match=message):
        call(*plugin.match(module, "linalg.matmul"))
    assert str(module) == before


@pytest.mark.parametrize("number", [0.5, float("inf"), float("nan")])
def test_integers_are_padded_only_with_whole_numbers(number):
    (op,) = plugin.match(tensorc.parse(PRODUCT.replace("f32", "i32").replace("1.0", "1")), "linalg.matmul")
    with pytest.raises(tensorc.Error, match=f"an operand of i32 padded with {number}"):
        plugin.pad(op, {0: 3}, values=[number, 0.0, 0])


def test_sizes_may_come_from_numpy():
    module = tensorc.parse(PRODUCT)
    tiled = plugin.tile(*plugin.match(module, "linalg.matmul"), np.array([4, 3]))
    assert plugin.pad(tiled.op, {np.int32(2): np.int64(5)}, values=np.zeros(3)).op.static_extents == [4, 3, 5]
    np.testing.assert_array_equal(tensorc.interpret(module)["f"](A, B), A @ B + 1)


def test_a_refusal_leaves_none_of_the_sizes_that_it_asked_for():
    module = tensorc.parse("""func.func @f(%x: tensor<?xf32>, %w: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
      %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
      return %r : tensor<?xf32>
    }""")
    before = str(module)
    assert "an extent may be zero" in plugin.vectorize(*plugin.match(module, "linalg.conv_1d"), [8, 8]).reason
    assert str(module) == before
