"""Programs for a GPU, on the emulator: calls, failures, numbers, and the widths of accesses."""

import re
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.backend.driver import compile_to_llvm
from tensorc.passes.targets import pipeline_for


def on_emulator(text, **options):
    return tensorc.compile(text, "sm_80", device="emulator", cache=False, **options)


def elementwise(op, type):
    return f"""func.func @main(%x: {type}, %y: {type}) -> {type} {{
      %z = {op} %x, %y : {type}
      return %z : {type}
    }}"""


def ptx_of(text):
    return compile_to_llvm(tensorc.parse(text), pipeline_for("sm_80")).assembly()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("op", ["remf", "divf", "maximumf", "minimumf", "maxnumf"])
def test_arithmetic_gives_the_bits_of_the_interpreter(op, dtype):
    limits = np.finfo(dtype)
    values = [0.0, 1.0, 3.0, 0.1, 1e10, limits.max, limits.tiny, limits.smallest_subnormal, np.inf, np.nan]
    values = np.array([*values, 3 * limits.smallest_subnormal], dtype)
    x, y = (each.ravel() for each in np.meshgrid(*[np.concatenate([values, -values])] * 2))
    text = elementwise(f"arith.{op}", f"tensor<?xf{limits.bits}>")
    found, expected = on_emulator(text)["main"](x, y), tensorc.interpret(text)["main"](x, y)
    np.testing.assert_array_equal(found, expected)
    np.testing.assert_array_equal(*(np.signbit(each[~np.isnan(expected)]) for each in (found, expected)))


def test_proved_alignment_leaves_only_wide_accesses():
    accesses = re.findall(r"(?:ld|st)\.global\S*", ptx_of(elementwise("arith.addf", "tensor<64x128xf32>")))
    assert accesses == ["ld.global.v4.b32", "ld.global.v4.b32", "st.global.v4.b32"]


@pytest.mark.parametrize("shape", [(3, 7), (5, 130), (0, 4), (2, 256)])
def test_rows_of_any_length(shape):
    x = np.arange(np.prod(shape), dtype=np.float32).reshape(shape)
    np.testing.assert_array_equal(on_emulator(elementwise("arith.addf", "tensor<?x?xf32>"))["main"](x, x), 2 * x)


@pytest.mark.parametrize(("element", "dtype"), [("f32", np.float32), ("f16", np.float16), ("i8", np.int8)])
def test_transposes_with_tails(element, dtype):
    source, result = f"tensor<70x?x{element}>", f"tensor<?x70x{element}>"
    program = on_emulator(f"""func.func @main(%x: {source}, %e: {result}) -> {result} {{
      %y = linalg.transpose ins(%x : {source}) outs(%e : {result}) permutation = [1, 0]
      return %y : {result}
    }}""")
    x = np.random.default_rng(0).integers(-99, 99, (70, 131)).astype(dtype)
    np.testing.assert_array_equal(program["main"](x, x.T.copy()), x.T)


LOOKUP = """util.global private mutable @last = dense<0.0> : tensor<40x24xf32>
func.func @main(%table: tensor<8xf32>, %at: tensor<40x24xindex>) -> tensor<40x24xf32> {
  %e = tensor.empty() : tensor<40x24xf32>
  %found = linalg.map ins(%at : tensor<40x24xindex>) outs(%e : tensor<40x24xf32>) (%i: index, %out: f32) {
    %value = tensor.extract %table[%i] : tensor<8xf32>
    linalg.yield %value : f32
  }
  %y = linalg.softmax dimension(1) ins(%found : tensor<40x24xf32>) outs(%e : tensor<40x24xf32>) -> tensor<40x24xf32>
  %old = util.global.load @last : tensor<40x24xf32>
  %flipped = tensor.extract_slice %y[39, 0] [1, 24] [1, 1] : tensor<40x24xf32> to tensor<1x24xf32>
  %new = tensor.insert_slice %flipped into %old[0, 0] [1, 24] [1, 1] : tensor<1x24xf32> into tensor<40x24xf32>
  util.global.store %new, @last : tensor<40x24xf32>
  return %y : tensor<40x24xf32>
}
func.func @kept() -> tensor<40x24xf32> {
  %old = util.global.load @last : tensor<40x24xf32>
  return %old : tensor<40x24xf32>
}"""


@pytest.mark.parametrize("tiny_tiles", [False, True])
def test_a_failed_check_stops_the_call_and_not_the_next(tiny_tiles):
    program, table = on_emulator(LOOKUP, tiny_tiles=tiny_tiles), np.arange(8, dtype=np.float32)
    at = np.arange(40 * 24).reshape(40, 24) % 8
    bad = at.copy()
    bad[3, 5] = 8
    with pytest.raises(tensorc.Error, match=r":5:14: error: 'tensor.extract'"):
        program["main"](table, bad)
    assert not program["kept"]().any()
    np.testing.assert_allclose(program["main"](table, at), tensorc.interpret(LOOKUP)["main"](table, at), rtol=1e-5)
    assert program["kept"]().any()


def test_written_arguments_that_overlap_do_so_on_the_device():
    program = on_emulator("""func.func @main(%a: memref<8xf32>, %b: memref<8xf32>) {
      %one = arith.constant 1.0 : f32
      linalg.fill ins(%one : f32) outs(%a : memref<8xf32>)
      linalg.add ins(%b, %b : memref<8xf32>, memref<8xf32>) outs(%b : memref<8xf32>)
      return
    }""")
    memory = np.full(11, 5, np.float32)
    program["main"](memory[:8], memory[3:])
    assert memory.tolist() == [1] * 3 + [2] * 5 + [10] * 3


def test_a_tensor_at_an_odd_address_reaches_its_dispatch():
    program = on_emulator("""func.func @main(%a: memref<8xf32>, %b: memref<8xf32>) -> tensor<8xf32> {
      %x = bufferization.to_tensor %b restrict : memref<8xf32> to tensor<8xf32>
      %y = arith.addf %x, %x : tensor<8xf32>
      return %y : tensor<8xf32>
    }""")
    memory = np.arange(11, dtype=np.float32)
    np.testing.assert_array_equal(program["main"](memory[:8], memory[3:]), 2 * memory[3:])


def test_more_words_than_a_launch_may_pass():
    program = on_emulator("""func.func @main(%v: vector<512xi8>, %m: memref<512xi8>) {
      %c0 = arith.constant 0 : index
      vector.transfer_write %v, %m[%c0] : vector<512xi8>, memref<512xi8>
      return
    }""")
    values, memory = np.arange(512).astype(np.int8), np.zeros(512, np.int8)
    program["main"](values, memory)
    np.testing.assert_array_equal(memory, values)


def test_an_allocation_that_fails_is_an_error():
    function = on_emulator("""func.func @main(%n: index) -> tensor<?xf32> {
      %one = arith.constant 1.0 : f32
      %y = tensor.splat %one[%n] : tensor<?xf32>
      return %y : tensor<?xf32>
    }""")["main"]
    with pytest.raises(tensorc.Error, match="can't allocate a buffer"):
        function(2**40)
    assert function(3).tolist() == [1, 1, 1]


def test_a_saved_program_keeps_its_kernels(tmp_path: Path):
    on_emulator(elementwise("arith.addf", "tensor<5xf32>")).save(tmp_path / "add.tc")
    x = np.arange(5, dtype=np.float32)
    np.testing.assert_array_equal(tensorc.load(tmp_path / "add.tc", device="emulator")["main"](x, x), 2 * x)


@pytest.mark.parametrize(
    ("target", "device", "message"),
    [
        ("host", "emulator", "the target is a CPU"),
        ("sm_80", "gpu", "must be one of cuda, emulator"),
        ("sm_75", "emulator", "the GPUs are sm_80"),
    ],
)
def test_targets_and_devices_that_do_not_fit(target, device, message):
    with pytest.raises(tensorc.Error, match=message):
        tensorc.compile(elementwise("arith.addf", "tensor<5xf32>"), target, device=device)


@pytest.mark.parametrize("seed", range(16))
def test_any_given_schedule_is_right(seed):
    random = np.random.default_rng(seed)
    levels = ("workgroup", "reduction", "subgroup", "thread", "lane", "serial")
    entries = [f"{level} = {random.choice([0, 1, 2, 3, 8], 3).tolist()}" for level in levels if random.random() < 0.6]
    entries += ["promote_operands = [0, 1]", "promoted_padding = [1]"][: random.integers(3)]
    rows = "?" if seed % 2 else "13"
    a, b, c = f"tensor<{rows}x10xi32>", "tensor<10x12xi32>", f"tensor<{rows}x12xi32>"
    program = on_emulator(f"""func.func @main(%a: {a}, %b: {b}, %c: {c}) -> {c} {{
      %d = linalg.matmul {{lowering_config = #iree_gpu.lowering_config<{{{", ".join(entries)}}}>}}
          ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      %e = arith.muli %d, %d : {c}
      return %e : {c}
    }}""")
    a, b, c = (random.integers(-9, 9, shape, np.int32) for shape in ((13, 10), (10, 12), (13, 12)))
    np.testing.assert_array_equal(program["main"](a, b, c), (a @ b + c) ** 2)
