"""Properties of schedules that hold for whole programs. The decisions themselves are pinned in `test/passes/tile/`."""

import ast
import math
import re
from collections import defaultdict
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.analysis.structured import panel_read_by
from tensorc.dialects import arith, scf
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import DenseElements
from tensorc.passes.pipeline import CPUPipeline
from tensorc.target.named import find_cpu
from tensorc.target.record import record_target, target_of
from tensorc.transforms.tiling.schedule import schedule_of

CONFIG = "lowering_config = #iree_cpu.lowering_config<{}>"
NUMBERS = re.compile(r"[\d\s(),.<*+-]+")


def product(rows, depth, columns, attributes="", weights=None):
    a, b, c = (f"tensor<{x}x{y}xf32>" for x, y in ((rows, depth), (depth, columns), (rows, columns)))
    return f"""func.func @main(%a: {a}{"" if weights else f", %b: {b}"}) -> {c} {{
      {f"%b = arith.constant dense<{weights}> : {b}" if weights else ""}
      %zero = arith.constant 0.0 : f32
      %empty = tensor.empty() : {c}
      %zeros = linalg.fill ins(%zero : f32) outs(%empty : {c}) -> {c}
      %r = linalg.matmul {{{attributes}}} ins(%a, %b : {a}, {b}) outs(%zeros : {c}) -> {c}
      return %r : {c}
    }}"""


def integers(*shape):
    return np.random.default_rng(sum(shape)).integers(-4, 5, shape).astype("f4")


def literal(array):
    return f'"0x{array.tobytes().hex()}"'


def tasks_of_the_product(module):
    (loop,) = {
        op.enclosing(scf.ForallOp) for op in module.find(StructuredOp) if op.reduction_loops and op.num_inputs > 1
    }
    return math.prod(math.ceil(upper / step) for upper, step in zip(loop.upper, loop.steps, strict=True))


@pytest.mark.parametrize("target", ["sapphirerapids", "znver4", "neoverse-n1"])
@pytest.mark.parametrize("shape", [(1024, 1024, 1024), (1, 4096, 4096), (2048, 2048, 2048), (128, 4096, 4096)])
@pytest.mark.parametrize("is_weight", [False, True])
def test_large_work_has_a_task_for_each_core_of_a_server(shape, is_weight, target):
    module = tensorc.parse(product(*shape, weights="2.0" if is_weight else None))
    for op in module.find(arith.ConstantOp):
        if op.output.type.rank:
            op.value = DenseElements(op.output.type, np.arange(op.output.type.count, dtype="f4").tobytes())
    assert tasks_of_the_product(tensorc.run_passes(module, [CPUPipeline(target=target, compile_to="tile")])) >= 64


def test_the_parallelism_in_the_ir_is_what_is_planned_for():
    def tasks(parallelism):
        module = tensorc.parse(product(2048, 256, 2048))
        record_target(module, find_cpu("znver3").with_figures(parallelism=parallelism))
        resumed = [CPUPipeline(compile_from="input", compile_to="tile")]
        return tasks_of_the_product(
            tensorc.run_passes(str(tensorc.run_passes(module, "generalize-named-ops")), resumed)
        )

    assert tasks(16) < 64 <= tasks(64)


def test_a_matrix_in_bands_gives_the_same_bits_on_any_number_of_threads():
    rng = np.random.default_rng(0)
    a, b = rng.random((1, 4096), "f4"), rng.random((4096, 2048), "f4")
    one, three = (tensorc.compile(product(1, 4096, 2048), threads=threads)["main"](a, b) for threads in (1, 3))
    np.testing.assert_array_equal(one, three)
    np.testing.assert_allclose(one, a.astype("f8") @ b, rtol=1e-5)


@pytest.mark.parametrize("before", ["distribution", "cache_parallel", "vector_common_parallel"])
@pytest.mark.parametrize(
    "sizes", ["distribution = [20, 40, 0], cache_parallel = [7, 0, 0]", "cache_reduction = [0, 0, 9]"]
)
def test_panels_may_be_made_at_any_level(before, sizes):
    attributes = f'{CONFIG.format(sizes)}, tensorc.packing = {{input = 1, before = "{before}"}}'
    a, b, text = integers(45, 31), integers(31, 150), product(45, 31, 150, attributes)
    tiled = tensorc.run_passes(text, [CPUPipeline(compile_to="tile")])
    assert all(
        panel_read_by(op) or op.inputs[1].type.rank == 3 for op in tiled.find(StructuredOp) if op.reduction_loops
    )
    np.testing.assert_array_equal(tensorc.compile(text)["main"](a, b), a @ b)


@pytest.mark.parametrize(
    "attributes",
    [
        CONFIG.format("distribution = [16, 64, 0]"),
        CONFIG.format("distribution = [5, 50, 0]"),
        CONFIG.format("cache_reduction = [0, 0, 8]"),
        CONFIG.format("vector_common_parallel = [2, 32, 0]"),
        "tag = 1",
    ],
)
def test_a_partial_schedule_keeps_packed_weights_and_vectors(attributes):
    a, b = integers(48, 32), integers(32, 192)
    text = product(48, 32, 192, attributes, literal(b))
    dispatches = tensorc.run_passes(text, [CPUPipeline(compile_to="dispatch")])
    assert [bool(panel_read_by(op)) for op in dispatches.find(StructuredOp) if op.reduction_loops] == [True]
    vectorized = tensorc.run_passes(text, [CPUPipeline(compile_to="vector")])
    assert not [op.name for op in vectorized.walk() if isinstance(op, StructuredOp) or op.name == "vector.gather"]
    np.testing.assert_array_equal(tensorc.compile(text)["main"](a), a @ b)


def test_a_register_tile_as_wide_as_a_task_does_not_gather_from_several_panels():
    a, b = integers(48, 32), integers(32, 1024)
    text = product(
        48, 32, 1024, CONFIG.format("distribution = [0, 64, 0], vector_common_parallel = [2, 0, 0]"), literal(b)
    )
    vectorized = tensorc.run_passes(text, [CPUPipeline(target="x86-64-v3", compile_to="vector")])
    assert not [op.name for op in vectorized.walk() if isinstance(op, StructuredOp) or op.name == "vector.gather"]
    np.testing.assert_array_equal(tensorc.compile(text)["main"](a), a @ b)


def test_unknown_attributes_change_no_code():
    def ops(is_tagged):
        module = tensorc.parse((Path(__file__).parents[2] / "examples/feed_forward.mlir").read_text())
        for number, op in enumerate(module.walk() if is_tagged else ()):
            op.attributes["tag"] = number
        return [op.name for op in tensorc.run_passes(module, [CPUPipeline(target="x86-64-v3")]).walk()]

    assert ops(is_tagged=True) == ops(is_tagged=False)


@pytest.mark.parametrize("index", ["arith.muli %i, %c2 : index", "affine.apply affine_map<(i) -> (i * 2)>(%i)"])
def test_a_strided_extract_has_one_schedule_in_any_spelling(index):
    text = f"""func.func @main(%table: tensor<256xf32>, %init: tensor<128xf32>) -> tensor<128xf32> {{
      %c2 = arith.constant 2 : index
      %r = linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}}
          outs(%init : tensor<128xf32>) {{
      ^bb0(%out: f32):
        %i = linalg.index 0 : index
        %at = {index}
        %element = tensor.extract %table[%at] : tensor<256xf32>
        linalg.yield %element : f32
      }} -> tensor<128xf32>
      return %r : tensor<128xf32>
    }}"""
    (op,) = tensorc.run_passes(text, "record-target{cpu=x86-64-v3},select-schedule").find(StructuredOp)
    assert schedule_of(op).levels == {"vector_common_parallel": (32,)}


@pytest.mark.parametrize("element", ["f32", "bf16", "f16"])
def test_a_row_times_packed_weights_is_the_same_in_every_version(element):
    dtype = {"f32": np.float32, "bf16": ml_dtypes.bfloat16, "f16": np.float16}[element]
    rows, weights = (np.random.default_rng(0).standard_normal(shape).astype(dtype) for shape in ((13, 260), (260, 100)))
    a, b, c = f"tensor<?x260x{element}>", f"tensor<260x100x{element}>", "tensor<?x100xf32>"
    text = f"""func.func @main(%a: {a}, %c: {c}) -> {c} {{
      %b = arith.constant dense<{literal(weights)}> : {b}
      %r = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      return %r : {c}
    }}"""
    assert any(tensorc.run_passes(text, "tensorc-cpu-pipeline{compile-to=dispatch},version-dispatches").find(scf.IfOp))
    main, zeros = tensorc.compile(text)["main"], np.zeros((13, 100), "f4")
    together = main(rows, zeros)
    np.testing.assert_allclose(together, rows.astype("f8") @ weights.astype("f8"), atol=1e-3)
    for count in range(6):
        np.testing.assert_array_equal(main(rows[:count], zeros[:count]), together[:count])


def test_scheduling_again_changes_nothing():
    once = str(tensorc.run_passes(product(256, 2048, 512), "record-target{cpu=znver4},select-schedule"))
    assert str(tensorc.run_passes(once, "select-schedule")) == once


@pytest.mark.parametrize("name", ["tiny", "host", "sapphirerapids", "cortex-a53"])
def test_a_target_is_read_back_as_it_was_recorded(name):
    module = tensorc.parse("module {}")
    record_target(module, find_cpu(name))
    assert target_of(tensorc.parse(str(module))) == find_cpu(name)


def test_a_bad_figure_is_an_error():
    target = '#hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {native_vector_size = 24}>'
    with pytest.raises(tensorc.Error, match=r"'native_vector_size' is 24 : i64, but must be .* a power of two"):
        target_of(tensorc.parse(f"module attributes {{hal.executable.target = {target}}} {{}}"))


def numbers_defined_in(path):
    for statement in ast.parse(path.read_text()).body:
        if isinstance(statement, ast.Assign) and NUMBERS.fullmatch(ast.unparse(statement.value)):
            yield from (node.id for node in ast.walk(statement.targets[0]) if isinstance(node, ast.Name))


def test_no_tuning_constant_is_defined_twice():
    package, owners = Path(tensorc.__file__).parent, defaultdict(list)
    for folder in ("passes", "transforms"):
        for path in (package / folder).rglob("*.py"):
            # The coefficients of polynomials are no choices.
            for name in numbers_defined_in(path) if path.parent.name != "numerics" else ():
                owners[name.lstrip("_")].append(path.name)
    assert len(owners) > 100
    assert not {name: paths for name, paths in owners.items() if len(paths) > 1}
