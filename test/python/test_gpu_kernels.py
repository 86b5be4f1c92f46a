"""Kernels as the last stage may give them. The emulator must agree with the interpreter, and `ptxas` take their PTX."""

import shutil
import subprocess

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.backend.driver import compile_to_llvm
from tensorc.passes.targets import pipeline_for
from tensorc.runtime.devices import driver_for
from tensorc.runtime.gpu.program import GPUProgram
from tensorc.target.gpu import OLDEST_GPU
from tensorc.target.record import record_target

SHARED = "#gpu.address_space<workgroup>"


def kernel(arguments, body, threads=32, clauses="", before=""):
    return f"""func.func @main({arguments}) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = arith.constant {threads} : index
      {before}
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
          threads(%t, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {clauses} {{
        {body}
        gpu.terminator
      }}
      return
    }}"""


def compiled(text):
    module = tensorc.parse(text)
    record_target(module, OLDEST_GPU)
    program = compile_to_llvm(module, pipeline_for("sm_80", compile_from="lower"))
    if ptxas := shutil.which("ptxas"):
        command = [ptxas, "-arch=sm_80", "-o", "/dev/null", "-"]
        subprocess.run(command, input=program.assembly(), text=True, check=True)
    return GPUProgram(program, driver_for("sm_80", "emulator"))["main"]


def check(text, *inputs):
    found, expected = ([array.copy() for array in inputs] for _ in range(2))
    compiled(text)(*found)
    tensorc.interpret(text)["main"](*expected)
    for pair in zip(found, expected, strict=True):
        np.testing.assert_array_equal(*pair)
    assert any((after != before).any() for after, before in zip(found, inputs, strict=True))


def numbers(shape, dtype):
    return np.random.default_rng(len(shape)).integers(-4, 5, shape).astype(dtype)


@pytest.mark.parametrize(
    ("mode", "element", "dtype"),
    [("xor", "f32", "f4"), ("up", "i64", "i8"), ("down", "i8", "i1"), ("idx", "f64", "f8")],
)
def test_shuffles(mode, element, dtype):
    body = f"""%three = arith.constant 3 : i32
      %width = arith.constant 32 : i32
      %own = memref.load %x[%t] : memref<64x{element}>
      %other, %valid = gpu.shuffle {mode} %own, %three, %width : {element}
      %chosen = arith.select %valid, %other, %own : {element}
      memref.store %chosen, %x[%t] : memref<64x{element}>"""
    check(kernel(f"%x: memref<64x{element}>", body, threads=64), (np.arange(64) * -(2**33 + 1)).astype(dtype))


@pytest.mark.parametrize(
    ("factor", "dtype", "total", "total_dtype", "depth", "width"),
    [
        ("f16", np.float16, "f32", np.float32, 16, 2),
        ("f16", np.float16, "f16", np.float16, 16, 2),
        ("bf16", ml_dtypes.bfloat16, "f32", np.float32, 16, 2),
        ("f32", np.float32, "f32", np.float32, 8, 1),
        ("i8", np.int8, "i32", np.int32, 32, 4),
    ],
)
def test_products(factor, dtype, total, total_dtype, depth, width):
    types = {"a": f"4x{width}x{factor}", "b": f"2x{width}x{factor}", "c": f"2x2x{total}"}
    reads = "".join(
        f"""%pad_{name} = ub.poison : {type.rpartition("x")[2]}
        %own_{name} = vector.transfer_read %{name}[%t, %c0, %c0], %pad_{name} {{in_bounds = [true, true]}}
            : memref<32x{type}>, vector<{type}>
        """
        for name, type in types.items()
    )
    a, b, c = (f"vector<{type}>" for type in types.values())
    flags = f"mmaShape = [16, 8, {depth}]" + ", tf32Enabled" * (factor == "f32")
    body = f"""{reads}%sum = nvgpu.mma.sync(%own_a, %own_b, %own_c) {{{flags}}} : ({a}, {b}, {c}) -> {c}
      vector.transfer_write %sum, %c[%t, %c0, %c0] {{in_bounds = [true, true]}} : {c}, memref<32x{types["c"]}>"""
    text = kernel(", ".join(f"%{name}: memref<32x{type}>" for name, type in types.items()), body)
    check(text, numbers((32, 4, width), dtype), numbers((32, 2, width), dtype), numbers((32, 2, 2), total_dtype))


@pytest.mark.parametrize(("rows", "transpose"), [(32, "false"), (4000, "true")])
def test_copies_to_shared_memory_and_fragments(rows, transpose):
    """With 4,000 rows, the buffer is more than a kernel may have statically."""
    tile = f"memref<{rows}x8xf16, {SHARED}>"
    body = f"""%some = arith.constant 6 : index
      %copy = nvgpu.device_async_copy %x[%t, %c0], %tile[%t, %c0], 8, %some : memref<32x8xf16> to {tile}
      %group = nvgpu.device_async_create_group %copy
      nvgpu.device_async_wait %group
      gpu.barrier
      %own = nvgpu.ldmatrix %tile[%t, %c0] {{numTiles = 4 : i32, transpose = {transpose}}} : {tile} -> vector<4x2xf16>
      vector.transfer_write %own, %y[%t, %c0, %c0] {{in_bounds = [true, true]}} : vector<4x2xf16>, memref<32x4x2xf16>"""
    text = kernel("%x: memref<32x8xf16>, %y: memref<32x4x2xf16>", body, clauses=f"workgroup(%tile : {tile})")
    check(text, np.arange(256, dtype=np.float16).reshape(32, 8), np.zeros((32, 4, 2), np.float16))


def test_dynamic_shared_memory():
    body = f"""%bytes = gpu.dynamic_shared_memory : memref<?xi8, {SHARED}>
      %tile = memref.view %bytes[%c0][] : memref<?xi8, {SHARED}> to memref<32xi32, {SHARED}>
      %own = memref.load %x[%t] : memref<32xi32>
      memref.store %own, %tile[%t] : memref<32xi32, {SHARED}>
      gpu.barrier
      %second = memref.load %tile[%c1] : memref<32xi32, {SHARED}>
      memref.store %second, %x[%t] : memref<32xi32>"""
    size = "%size = arith.constant 128 : i32"
    check(
        kernel("%x: memref<32xi32>", body, clauses="dynamic_shared_memory_size %size", before=size),
        np.arange(32, dtype="i4"),
    )


@pytest.mark.parametrize("meeting", ["gpu.barrier", "%moved, %valid = gpu.shuffle xor %one, %one, %width : i32"])
@pytest.mark.parametrize("check_in", ["{}", "scf.for %i = %c0 to %t step %c1 {{ {} }}"])
def test_threads_leave_together_after_a_failure(meeting, check_in):
    """The lowest thread's failure is reported, so it would be the second if the warp of thread 37 went on."""
    assertion = check_in.format('cf.assert %holds, "a flag is off"')
    body = f"""%one = arith.constant 1 : i32
      %width = arith.constant 32 : i32
      %holds = memref.load %flags[%t] : memref<64xi1>
      {assertion}
      {meeting}
      %c32 = arith.constant 32 : index
      %c37 = arith.constant 37 : index
      %is_elsewhere = arith.cmpi ult, %t, %c32 : index
      %none_failed = memref.load %flags[%c37] : memref<64xi1>
      %may_go_on = arith.ori %is_elsewhere, %none_failed : i1
      cf.assert %may_go_on, "a thread went on" """
    function, flags = compiled(kernel("%flags: memref<64xi1>", body, threads=64)), np.ones(64, bool)
    with pytest.raises(tensorc.Error, match="a flag is off"):
        function(flags & (np.arange(64) != 37))
    assert function(flags) is None
