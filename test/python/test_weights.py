"""Weights on their way from constants to a program: laid out by views, copied once, and still right."""

import gc
import weakref

import numpy as np
import pytest

import tensorc
from tensorc.compiling import models
from tensorc.compiling.executables import compile_model
from tensorc.compiling.models import Model
from tensorc.dialects import arith, linalg
from tensorc.ir.attributes import DenseElements
from tensorc.passes.graph import evaluate_constants
from tensorc.runtime.program import CompiledProgram
from tensorc.system import bulk
from tensorc.system.pages import fill_their_pages, fresh_buffers

ROWS = "tensor<16x96xi32>"


def literal(array):
    return f'dense<"0x{array.tobytes().hex()}"> : tensor<{"x".join(map(str, array.shape))}xi32>'


@pytest.mark.parametrize("body", ["linalg.yield %x : i32", "%y = arith.muli %x, %x : i32\nlinalg.yield %y : i32"])
@pytest.mark.parametrize(
    ("layout", "shape"),
    [
        ("k, i, j", "48x5x20"),
        ("k floordiv 16, i, j, k mod 16", "3x5x20x16"),
        ("k floordiv 32, i, j, k mod 32", "2x5x20x32"),
        ("j floordiv 8, k floordiv 16, i, k mod 16, j mod 8", "3x3x5x16x8"),
        # These are not plain layouts: one has spare panels, and the other writes each element several times.
        ("k floordiv 16, i, j, k mod 16", "4x5x20x16"),
        ("k floordiv 16, i, j, k mod 4", "3x5x20x4"),
    ],
)
def test_a_layout_is_what_the_interpreter_gives(layout, shape, body):
    weights, type = np.arange(4800, dtype=np.int32).reshape(20, 48, 5), f"tensor<{shape}xi32>"
    text = f"""func.func @f() -> {type} {{
      %w = arith.constant {literal(weights)}
      %e = tensor.empty() : {type}
      %r = linalg.generic {{indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> ({layout})>],
          iterator_types = ["parallel", "parallel", "parallel"]}} ins(%w : tensor<20x48x5xi32>) outs(%e : {type}) {{
      ^bb0(%x: i32, %o: i32):
        {body}
      }} -> {type}
      return %r : {type}
    }}"""
    evaluated = tensorc.run_passes(text, "evaluate-constants")
    # What is computed and also grows is not worth storing.
    assert "muli" in body or not any(evaluated.find(linalg.GenericOp))
    np.testing.assert_array_equal(tensorc.interpret(evaluated)["f"](), tensorc.interpret(text)["f"]())


def test_a_later_update_in_place_changes_no_stored_constant():
    text = f"""func.func @f(%i: index) -> (i32, tensor<5000xi32>) {{
      %w = arith.constant {literal(np.arange(5000, dtype=np.int32))}
      %zero = arith.constant 0 : index
      %seven = arith.constant 7 : i32
      %nine = arith.constant 9 : i32
      %a = tensor.insert %seven into %w[%zero] : tensor<5000xi32>
      %x = tensor.extract %a[%i] : tensor<5000xi32>
      %b = tensor.insert %nine into %a[%zero] : tensor<5000xi32>
      return %x, %b : i32, tensor<5000xi32>
    }}"""
    evaluated = tensorc.run_passes(text, "evaluate-constants")
    assert "tensor.insert" not in str(evaluated)
    element, updated = tensorc.interpret(evaluated)["f"](0)
    assert (element, updated[0]) == (7, 9)


def test_a_uniform_result_is_a_splat():
    text = f"""func.func @f() -> tensor<5000xi32> {{
      %w = arith.constant {literal(np.arange(10000, dtype=np.int32) % 2)}
      %r = tensor.extract_slice %w[1] [5000] [2] : tensor<10000xi32> to tensor<5000xi32>
      return %r : tensor<5000xi32>
    }}"""
    (constant,) = tensorc.run_passes(text, "evaluate-constants").find(arith.ConstantOp)
    assert constant.value.is_splat and constant.value.value_at(0) == 1


def test_packed_weights_are_not_copied_again():
    weights = np.arange(64 * 768, dtype=np.int32).reshape(64, 768) % 11
    text = f"""func.func @f(%x: tensor<16x64xi32>, %y: tensor<16x768xi32>) -> tensor<16x768xi32> {{
      %w = arith.constant {literal(weights)}
      %r = linalg.matmul ins(%x, %w : tensor<16x64xi32>, tensor<64x768xi32>) outs(%y : tensor<16x768xi32>)
          -> tensor<16x768xi32>
      return %r : tensor<16x768xi32>
    }}"""
    native = compile_model(Model(tensorc.parse(text)), {"target": "host"}, cache=False)
    program = CompiledProgram(native)
    (before,), (after,) = native.globals, program._image.program.globals
    assert np.shares_memory(np.asarray(before.data), np.asarray(after.data))
    del native, before, after
    gc.collect()
    x = np.arange(1024, dtype=np.int32).reshape(16, 64)
    np.testing.assert_array_equal(program["f"](x, np.zeros((16, 768), np.int32)), x @ weights)


def test_pages_that_are_mostly_unused_are_not_kept():
    small, large = fresh_buffers([100, 10_000])
    assert fill_their_pages([small, large, bytes(8)]) == [True, True, False]
    assert fill_their_pages([small]) == [False]


def test_a_copy_in_pieces_is_whole(monkeypatch):
    monkeypatch.setattr(bulk, "_PIECE_BYTES", 64)
    sources = [np.arange(630).reshape(21, 30, 1).T, np.arange(101), np.arange(0)]
    targets = [np.zeros(source.shape, source.dtype) for source in sources]
    bulk.copy_arrays(list(zip(targets, sources, strict=True)))
    assert all(map(np.array_equal, targets, sources))


def test_entry_points_share_one_packed_copy_of_a_weight(tmp_path):
    weights, type = np.arange(96 * 64, dtype=np.float32).reshape(96, 64) % 7, "tensor<96x64xf32>"
    text = f"""func.func @look(%row: index) -> f32 {{
      %w = arith.constant dense_resource<w> : {type}
      %found = tensor.extract %w[%row, %row] : {type}
      return %found : f32
    }}"""
    for name, rows in (("step", 1), ("prompt", "?")):
        x, y = f"tensor<{rows}x64xf32>", f"tensor<{rows}x96xf32>"
        text += f"""func.func @{name}(%x: {x}, %y: {y}) -> {y} {{
          %w = arith.constant dense_resource<w> : {type}
          %empty = tensor.empty() : tensor<64x96xf32>
          %turned = linalg.transpose ins(%w : {type}) outs(%empty : tensor<64x96xf32>) permutation = [1, 0]
          %sum = linalg.matmul ins(%x, %turned : {x}, tensor<64x96xf32>) outs(%y : {y}) -> {y}
          return %sum : {y}
        }}"""
    text += f'\n{{-# dialect_resources: {{ builtin: {{ w: "0x04000000{weights.tobytes().hex()}" }} }} #-}}'
    tensorc.compile(text).save(tmp_path / "shared.tc")
    program = tensorc.load(tmp_path / "shared.tc")
    (stored,) = program._image.program.globals
    assert stored.size < 2 * weights.nbytes and bytes(stored.data) != weights.tobytes()
    x = np.arange(5 * 64, dtype=np.float32).reshape(5, 64)
    for name, count in (("step", 1), ("prompt", 5)):
        np.testing.assert_array_equal(
            program[name](x[:count], np.zeros((count, 96), np.float32)), x[:count] @ weights.T
        )
    assert program["look"](9) == weights[9, 9]


@pytest.mark.parametrize("is_held", [False, True])
def test_each_weight_of_a_module_that_nobody_holds_is_freed_once_it_is_packed(is_held, monkeypatch):
    layers = "".join(
        f"""%w{n} = arith.constant dense_resource<w{n}> : tensor<96x96xi32>
        %x{n + 1} = linalg.matmul ins(%x{n}, %w{n} : {ROWS}, tensor<96x96xi32>) outs(%x0 : {ROWS}) -> {ROWS}
        """
        for n in range(3)
    )
    sources, held, alive = [], [], []

    def imported():
        module = tensorc.parse(f"func.func @f(%x0: {ROWS}) -> {ROWS} {{ {layers} return %x3 : {ROWS} }}")
        for number, op in enumerate(module.find(arith.ConstantOp)):
            data = (np.arange(96 * 96, dtype=np.int32) % (5 + number)).view(np.uint8)
            sources.append(weakref.ref(data))
            op.value = DenseElements(op.output.type, data.data.toreadonly())
        held.extend([module] * is_held)
        return module

    monkeypatch.setattr(models, "_HEAVY_BYTES", 1)
    monkeypatch.setattr(evaluate_constants, "_LEAST_BATCH_BYTES", 1)
    monkeypatch.setattr(evaluate_constants, "trim_heap", lambda: alive.append(sum(r() is not None for r in sources)))
    main, x = tensorc.compile(imported(), cache=False)["f"], np.ones((16, 96), np.int32)
    assert alive == ([3, 3, 3] if is_held else [2, 1, 0])
    np.testing.assert_array_equal(main(x), tensorc.interpret(held[0] if is_held else imported())["f"](x))


def test_entry_points_hold_one_copy_of_a_packed_weight_while_they_compile():
    weights = literal(np.arange(96 * 96, dtype=np.int32).reshape(96, 96))
    body = f"""(%x: {ROWS}) -> {ROWS} {{
      %w = arith.constant {weights}
      %y = linalg.matmul ins(%x, %w : {ROWS}, tensor<96x96xi32>) outs(%x : {ROWS}) -> {ROWS}
      return %y : {ROWS}
    }}"""
    module = tensorc.parse(f"func.func @prompt{body}\nfunc.func @step{body}")
    module = tensorc.run_passes(module, "tensorc-cpu-pipeline{target=x86-64-v3 compile-to=graph}")
    first, second = (op.value for op in module.find(arith.ConstantOp) if op.output.type.rank == 3)
    assert first.data is second.data
