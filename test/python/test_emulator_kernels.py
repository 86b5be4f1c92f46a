"""What correct kernels compute on the emulator."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from emulated import BARRIER, GLOBAL, NVVM, SHARED, download, kernel_text, run, shared_array, shared_word, upload
from ml_dtypes import bfloat16

from tensorc.backend.llvm.machine import emit_assembly, emit_object
from tensorc.dialects.fragments import count_of, mma_sync
from tensorc.runtime.gpu.driver import DEFAULT_STREAM
from tensorc.runtime.gpu.emulator import kernels
from tensorc.runtime.gpu.emulator import support as support_module
from tensorc.runtime.gpu.emulator.driver import Emulator, open_emulator
from tensorc.runtime.gpu.emulator.instrument import instrument
from tensorc.runtime.gpu.emulator.products import product_source
from tensorc.runtime.gpu.emulator.support import LOCK, emulating_cpu, support, support_source
from tensorc.runtime.gpu.emulator.text import read_module
from tensorc.target.features import usable_features
from tensorc.target.named import NAMED_CPUS

LANES = np.arange(32)
RANDOM = np.random.default_rng(0)


def test_ids_along_three_axes():
    ids = [f"{kind}.{axis}" for kind in ("ctaid", "tid") for axis in "zyx"]
    sizes = [f"{kind}.{axis}" for kind in ("nctaid", "ntid") for axis in "zyx"]
    body = "".join(f"%{name} = call i32 {NVVM}read.ptx.sreg.{name}()\n" for name in [*ids, *sizes, "laneid"])
    body += "%p0 = add i32 0, 0\n"
    for n, (id, size) in enumerate(zip(ids, sizes, strict=True)):
        body += f"%q{n} = mul i32 %p{n}, %{size}\n%p{n + 1} = add i32 %q{n}, %{id}\n"
    body += f"%at = getelementptr i32, {GLOBAL} %out, i32 %p6\nstore i32 %laneid, {GLOBAL} %at"
    emulator = open_emulator()
    kernel, out = emulator.get_kernel(emulator.load_module(kernel_text(body), ""), "k"), emulator.allocate(4 * 24 * 70)
    emulator.launch(kernel, (2, 3, 4), (5, 7, 2), 0, [0, out], DEFAULT_STREAM)
    assert (download(emulator, out, (24, 70)) == np.arange(70) % 32).all()


def test_parameters_take_the_low_bits():
    text = f"""define ptx_kernel void @k(i32 %a, float %b, i64 %c, i1 %d, {GLOBAL} %out) {{
        %wide = sext i32 %a to i64
        %whole = fptosi float %b to i64
        %sum = add i64 %wide, %whole
        %total = add i64 %sum, %c
        %chosen = select i1 %d, i64 %total, i64 0
        store i64 %chosen, {GLOBAL} %out
        ret void }}"""
    emulator = open_emulator()
    kernel, out = emulator.get_kernel(emulator.load_module(text, ""), "k"), emulator.allocate(8)
    parameters = [-3, int(np.float32(10).view(np.uint32)), -(2**40), 1, out]
    emulator.launch(kernel, (1, 1, 1), (1, 1, 1), 0, parameters, DEFAULT_STREAM)
    assert download(emulator, out, (), np.int64) == 7 - 2**40


REVERSAL = f"""
    {shared_word("own", "%t")} store i32 %x, {SHARED} %own
    {BARRIER}
    %last = sub i32 %n, 1
    %u = sub i32 %last, %t
    {shared_word("other", "%u")} %result = load i32, {SHARED} %other"""


@pytest.mark.parametrize("threads", [1, 5, 70, 1024])
@pytest.mark.parametrize("is_dynamic", [False, True])
def test_shared_memory_and_barriers(threads, is_dynamic):
    declaration = "@s = external addrspace(3) global [0 x i8], align 16" if is_dynamic else shared_array(threads)
    result = run(REVERSAL, declaration, threads=threads, blocks=3, shared=4 * threads * is_dynamic)
    assert (result.reshape(3, -1) == np.arange(3 * threads).reshape(3, -1)[:, ::-1]).all()


def test_reducing_barriers():
    body = f"""
        %small = icmp ult i32 %x, 50
        %count = call i32 {NVVM}barrier.cta.red.popc.aligned.all(i32 0, i1 %small)
        %all = call i1 {NVVM}barrier.cta.red.and.aligned.all(i32 0, i1 %small)
        %any = call i1 {NVVM}barrier.cta.red.or.all(i32 1, i1 %small)
        %p = select i1 %all, i32 1000, i32 0
        %q = select i1 %any, i32 100, i32 0
        %r = add i32 %p, %q
        %result = add i32 %r, %count"""
    assert (run(body, threads=40, blocks=3).reshape(3, -1).T == [1140, 110, 0]).all()


def test_a_barrier_that_is_not_aligned_lets_threads_return():
    body = f"""
        %stays = icmp ult i32 %t, 5
        br i1 %stays, label %wait, label %leave
        leave: ret void
        wait: %result = call i32 {NVVM}barrier.cta.red.popc.all(i32 0, i1 true)"""
    assert run(body, threads=64).tolist() == [5] * 5 + [-1] * 59


def segments(width):
    return 32 - width << 8


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("shfl.sync.bfly.i32(i32 -1, i32 %t, i32 5, i32 31)", LANES ^ 5),
        ("shfl.sync.up.i32(i32 -1, i32 %t, i32 3, i32 0)", np.where(LANES < 3, LANES, LANES - 3)),
        ("shfl.sync.down.i32(i32 -1, i32 %t, i32 3, i32 31)", np.where(LANES > 28, LANES, LANES + 3)),
        ("shfl.sync.idx.i32(i32 -1, i32 %t, i32 39, i32 31)", 7),
        (f"shfl.sync.idx.i32(i32 -1, i32 %t, i32 9, i32 {segments(8) | 31})", LANES // 8 * 8 + 1),
        (f"shfl.sync.up.i32(i32 -1, i32 %t, i32 2, i32 {segments(8)})", np.where(LANES % 8 < 2, LANES, LANES - 2)),
        (f"shfl.sync.bfly.i32(i32 -1, i32 %t, i32 8, i32 {segments(8) | 31})", LANES & ~8),
        ("shfl.sync.bfly.i32(i32 %half, i32 %t, i32 1, i32 31)", LANES ^ 1),
        ("shfl.sync.bfly.i32(i32 %half, i32 %t, i32 16, i32 31)", -1),
        ("vote.ballot.sync(i32 -1, i1 %low)", 2**20 - 1),
        ("vote.ballot.sync(i32 %half, i1 %low)", np.where(LANES < 16, 0xFFFF, 0xF0000)),
        ("match.any.sync.i32(i32 -1, i32 %half)", np.where(LANES < 16, 0xFFFF, -0x10000)),
        ("redux.sync.add(i32 %t, i32 %half)", np.where(LANES < 16, 120, 376)),
        ("redux.sync.min(i32 %half, i32 -1)", -0x10000),
        ("redux.sync.umin(i32 %half, i32 -1)", 0xFFFF),
        ("redux.sync.max(i32 %half, i32 %half)", np.where(LANES < 16, 0xFFFF, -0x10000)),
        ("redux.sync.and(i32 %t, i32 %half)", LANES & 16),
        ("read.ptx.sreg.lanemask.lt()", (1 << LANES) - 1),
        ("read.ptx.sreg.lanemask.gt()", (-2 << LANES).astype(np.int32)),
        ("prmt(i32 u0x33221100, i32 u0x77665594, i32 u0x1C74)", 0x11FF7794),
        ("f2tf32.rna(float 0x3FF0020000000000)", 0x3F802000),
    ],
)
def test_warp_instructions(call, expected):
    body = f"""
        %low = icmp ult i32 %t, 20
        %is_first = icmp ult i32 %t, 16
        %half = select i1 %is_first, i32 65535, i32 -65536
        %result = call i32 {NVVM}{call}"""
    np.testing.assert_array_equal(run(body), expected)


@pytest.mark.parametrize(("vote", "expected"), [("all", [1, 0, 0]), ("any", [1, 1, 0]), ("uni", [1, 0, 1])])
def test_votes(vote, expected):
    body = f"""%low = icmp ult i32 %t, 40
        %vote = call i1 {NVVM}vote.{vote}.sync(i32 -1, i1 %low)
        %result = zext i1 %vote to i32"""
    assert run(body, threads=70)[::32].tolist() == expected


def test_lanes_meet_at_different_shuffles_of_one_kind():
    shuffle = f"call {{i32, i1}} {NVVM}shfl.sync.bfly.i32p(i32 -1, i32 %t, i32 1, i32 31)"
    body = f"""%odd = trunc i32 %t to i1
        br i1 %odd, label %left, label %right
        left: %l = {shuffle}
        br label %join
        right: %r = {shuffle}
        br label %join
        join: %both = phi {{i32, i1}} [%l, %left], [%r, %right]
        %result = extractvalue {{i32, i1}} %both, 0"""
    assert (run(body) == LANES ^ 1).all()


def copy(size, to, source, read=None):
    name = f"cp.async.{'cg' if size == 16 else 'ca'}.shared.global.{size}{'' if read is None else '.s'}"
    return f"call void {NVVM}{name}({SHARED} {to}, {GLOBAL} {source}{'' if read is None else f', i32 {read}'})\n"


def test_copies_land_at_their_wait_and_fill_with_zeros():
    commit, wait = f"call void {NVVM}cp.async.commit.group()\n", f"call void {NVVM}cp.async.wait"
    body = shared_word("second", 4) + shared_word("third", 6) + copy(16, "@s", "%in", 8) + commit
    body += copy(8, "%second", "%in") + commit + copy(8, "%third", "null", 0)
    for step, instruction in enumerate([f"{wait}.group(i32 1)", f"{wait}.group(i32 0)", f"{wait}.all()"]):
        body += f"""{instruction}
            %v{step} = load <8 x i32>, {SHARED} @s, align 16
            %at{step} = getelementptr <8 x i32>, {GLOBAL} %out, i32 {step}
            store <8 x i32> %v{step}, {GLOBAL} %at{step}\n"""
    assert run(body, shared_array(8), values=np.int32([7, 8]), threads=1, words=24).reshape(3, 8).tolist() == [
        [7, 8, 0, 0, -1, -1, -1, -1],
        [7, 8, 0, 0, 7, 8, -1, -1],
        [7, 8, 0, 0, 7, 8, 0, 0],
    ]


def test_more_copies_than_the_queue_holds():
    body = f"""br label %loop
        loop: %k = phi i32 [0, %entry], [%next, %loop]
        %from = getelementptr i32, {GLOBAL} %in, i32 %k
        {shared_word("to", "%k")} {copy(4, "%to", "%from")}
        %next = add i32 %k, 1
        %more = icmp ult i32 %next, 2000
        br i1 %more, label %loop, label %done
        done: call void {NVVM}cp.async.wait.all()
        call void @llvm.memcpy.p1.p3.i32({GLOBAL} %out, {SHARED} @s, i32 8000, i1 false)"""
    assert (run(body, shared_array(2000), threads=1, words=2000) == np.arange(2000)).all()


def stored_registers(count, type, struct):
    body = ""
    for n in range(count):
        body += f"%r{n} = " + (f"extractvalue {struct} %all, {n}\n" if count > 1 else "add i32 %all, 0\n")
        body += f"%to{n} = getelementptr [{count} x i32], {GLOBAL} %out, i32 %t, i32 {n}\n"
        body += f"store {type} %r{n}, {GLOBAL} %to{n}\n"
    return body


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("transposes", [False, True])
def test_ldmatrix(count, transposes):
    struct = f"{{{', '.join(['i32'] * count)}}}" if count > 1 else "i32"
    body = f"""
        call void @llvm.memcpy.p3.p1.i32({SHARED} @s, {GLOBAL} %in, i32 {128 * count}, i1 false)
        {BARRIER}
        %row = xor i32 %t, 5
        %at = getelementptr [4 x i32], {SHARED} @s, i32 %row
        %all = call {struct} {NVVM}ldmatrix.sync.aligned.m8n8.x{count}{".trans" * transposes}.b16.p3({SHARED} %at)
        {stored_registers(count, "i32", struct)}"""
    halves = np.arange(64 * count, dtype=np.int16).reshape(count, 8, 8)
    found = run(body, shared_array(32 * count), values=halves, words=32 * count).view(np.int16).reshape(32, count, 2)
    tiles = halves[:, np.arange(8) ^ 5]
    # Lane 4g + t has columns 2t and 2t + 1 of row g.
    assert (found.swapaxes(0, 1).reshape(count, 8, 8) == (tiles.swapaxes(1, 2) if transposes else tiles)).all()


def in_lanes(matrix, fragment, axes):
    places = [[fragment.element(lane, n) for n in range(count_of(fragment.registers))] for lane in range(32)]
    return np.array([[matrix[tuple(place[axis] for axis in axes)] for place in row] for row in places], matrix.dtype)


def mma_case(name, lhs_type, rhs_type, sum_type):
    """The kernel's body, its input and the output that the interpreter's layouts give."""
    depth = int(name.split(".")[0])
    layouts = mma_sync(16, depth, 8 * np.dtype(lhs_type).itemsize)
    most = 128 if sum_type is np.int32 else 5
    lhs, rhs, start = (
        RANDOM.integers(-most, most, shape).astype(type)
        for shape, type in (((16, depth), lhs_type), ((depth, 8), rhs_type), ((16, 8), sum_type))
    )
    total = start + lhs.astype(float) @ rhs.astype(float)
    if "satfinite" in name:
        start = np.where(start < 0, -(2**31), 2**31 - 1).astype(np.int32)
        total = (start + lhs.astype(float) @ rhs.astype(float)).clip(-(2**31), 2**31 - 1)
    if "tf32" in name:
        lhs = (lhs.view(np.int32) | (lhs != 0) * np.int32(0x1FFF)).view(np.float32)
    parts = [
        in_lanes(*each).view(np.int32) for each in zip((lhs, rhs, start), layouts, ("mk", "kn", "mn"), strict=True)
    ]
    word, sum_word = (
        {np.float16: "<2 x half>", other: "float"}.get(type, "i32")
        for type, other in ((lhs_type, 0), (sum_type, np.float32))
    )
    count = parts[2].shape[1]
    types, body = [word] * (parts[0].shape[1] + parts[1].shape[1]) + [sum_word] * count, ""
    for n, type in enumerate(types):
        body += f"%from{n} = getelementptr [{len(types)} x i32], {GLOBAL} %in, i32 %t, i32 {n}\n"
        body += f"%v{n} = load {type}, {GLOBAL} %from{n}\n"
    struct, operands = (
        f"{{{', '.join([sum_word] * count)}}}",
        ", ".join(f"{type} %v{n}" for n, type in enumerate(types)),
    )
    body += f"%all = call {struct} {NVVM}mma.m16n8k{name}({operands})\n{stored_registers(count, sum_word, struct)}"
    return body, np.hstack(parts), in_lanes(total.astype(sum_type), layouts.accumulator, "mn")


@pytest.mark.parametrize(
    "case",
    [
        ("16.row.col.f32.f32", np.float16, np.float16, np.float32),
        ("8.row.col.f32.f32", np.float16, np.float16, np.float32),
        ("16.row.col.f16.f16", np.float16, np.float16, np.float16),
        ("16.row.col.bf16", bfloat16, bfloat16, np.float32),
        ("8.row.col.tf32", np.float32, np.float32, np.float32),
        ("4.row.col.tf32", np.float32, np.float32, np.float32),
        ("32.row.col.s8", np.int8, np.int8, np.int32),
        ("32.row.col.u8.s8", np.uint8, np.int8, np.int32),
        ("16.row.col.u8", np.uint8, np.uint8, np.int32),
        ("32.row.col.satfinite.s8.u8", np.int8, np.uint8, np.int32),
    ],
    ids=lambda case: case[0],
)
def test_mma_has_the_interpreters_layouts(case):
    body, values, expected = mma_case(*case)
    found = run(body, values=values, words=expected.nbytes // 4)
    np.testing.assert_array_equal(found.view(expected.dtype).reshape(32, 4), expected)


def test_atomics_may_depend_on_the_order():
    body = f"""%result = atomicrmw add {GLOBAL} %in, i32 1 syncscope("device") monotonic
        fence syncscope("block") acq_rel
        call void {NVVM}membar.gl()
        %pair = cmpxchg {GLOBAL} %in, i32 -5, i32 0 monotonic monotonic"""
    assert sorted(run(body, threads=50, blocks=2)) == list(range(100))


def test_an_update_in_place_happens_once():
    body = f"%more = add i32 %x, 1\nstore i32 %more, {GLOBAL} %x.at\n%result = load i32, {GLOBAL} %x.at"
    assert (run(body, threads=256, blocks=40) == np.arange(10240) + 1).all()


def test_constants_locals_functions_and_generic_pointers():
    declarations = f"""
        @table = internal addrspace(4) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
        {shared_array(32)}
        define internal i32 @twice(ptr %p) {{
          %v = load i32, ptr %p
          %w = add i32 %v, %v
          ret i32 %w }}"""
    body = f"""
        %local = alloca [2 x i32]
        %own = addrspacecast ptr %local to ptr addrspace(5)
        %k = urem i32 %t, 4
        %at = getelementptr i32, ptr addrspace(4) @table, i32 %k
        %v = load i32, ptr addrspace(4) %at
        store i32 %v, ptr addrspace(5) %own
        %w = call i32 @twice(ptr %local)
        %generic = getelementptr i32, ptr addrspacecast ({SHARED} @s to ptr), i32 %t
        store i32 %w, ptr %generic
        %result = call i32 @twice(ptr %generic)"""
    assert (run(body, declarations) == (LANES % 4 + 1) * 40).all()


def test_masked_lanes_touch_nothing():
    mask = "<4 x i1> <i1 true, i1 true, i1 false, i1 false>"
    body = f"""%v = call <4 x i32> @llvm.masked.load.v4i32.p1({GLOBAL} align 4 %in, {mask}, <4 x i32> poison)
        %all = getelementptr i32, {GLOBAL} %out, <4 x i32> <i32 1, i32 0, i32 9, i32 9>
        call void @llvm.masked.scatter.v4i32.v4p1(<4 x i32> %v, <4 x {GLOBAL}> align 4 %all, {mask})"""
    assert run(body, threads=1, words=2).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        (f"call float {NVVM}ex2.approx.ftz.f32(float %f)", [8, 1, 0]),
        (f"call float {NVVM}rcp.approx.ftz.f(float %f)", [1 / 3, np.inf, -1 / 130]),
        (f"call float {NVVM}div.approx.f(float %f, float 2.0)", [1.5, 2**-141, -65]),
        ("call float @llvm.fmuladd.f32(float %f, float 0x3FD5555560000000, float -1.0)", [2**-25, -1, -44.333336]),
    ],
)
def test_float_instructions(instruction, expected):
    body = f"%f = bitcast i32 %x to float\n%g = {instruction}\n%result = bitcast float %g to i32"
    found = run(body, values=np.float32([3, 2**-140, -130]), threads=3).view(np.float32)
    np.testing.assert_array_equal(found, np.float32(expected))


@pytest.mark.parametrize(("type", "dtype"), [("half", np.float16), ("bfloat", bfloat16)])
def test_narrow_floats_without_instructions_for_them(type, dtype, monkeypatch):
    with LOCK:
        support()
    baseline = replace(emulating_cpu(), features=usable_features(emulating_cpu().triple, ()))
    monkeypatch.setattr(support_module, "emulating_cpu", lambda: baseline)
    body = f"""%f = bitcast i32 %x to float
        %narrow = fptrunc float %f to {type}
        %bits = bitcast {type} %narrow to i16
        %again = bitcast i16 %bits to {type}
        %wide = fpext {type} %again to float
        %result = bitcast float %wide to i32"""
    tops = np.arange(1 << 16, dtype=np.uint32) << 16
    values = np.concatenate([tops | low for low in (0, 0x1000, 0x1001, 0x3000, 0x8000, 0xFFFF)]).view(np.float32)
    found = run(body, values=values, threads=256, blocks=len(values) // 256).view(np.float32)
    with np.errstate(all="ignore"):
        expected = values.astype(dtype).astype(np.float32)
    assert ((found.view(np.int32) == expected.view(np.int32)) | np.isnan(found) & np.isnan(expected)).all()


def test_a_kernel_is_optimized_in_the_middle_of_a_launch(monkeypatch):
    monkeypatch.setattr(kernels, "_OPTIMIZING_COST", 0)
    emulator = Emulator()
    module = emulator.load_module(kernel_text(REVERSAL, shared_array(64)), "")
    source, out = upload(emulator, np.arange(640, dtype=np.int32)), emulator.allocate(2560)
    kernel = emulator.get_kernel(module, "k")
    emulator.launch(kernel, (10, 1, 1), (64, 1, 1), 0, [source, out], DEFAULT_STREAM)
    assert (download(emulator, out, (10, 64)) == np.arange(640).reshape(10, 64)[:, ::-1]).all()
    assert emulator._kernels[kernel].is_optimized


@pytest.mark.skipif(
    not (shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64")), reason="needs AArch64 tools"
)
@pytest.mark.parametrize("optimization", [0, 1])
def test_threads_switch_on_aarch64(tmp_path, optimization):
    body, values, expected = mma_case("16.row.col.bf16", bfloat16, bfloat16, np.float32)
    module = read_module(kernel_text(f"{BARRIER}\n{body}"))
    kernel, cpu = instrument(module, module.functions["@k"]), NAMED_CPUS["cortex-a53"]
    texts = [kernel.text, *map(product_source, kernel.products)]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.o").write_bytes(
            emit_object(f"{text}\n{support().declarations_for(text)}", cpu, optimization)
        )
    # llvmlite reads assembly only for the host.
    assembly, rest = (
        re.findall(r'module asm "(.*)"', source := support_source(cpu)),
        re.sub("module asm .*", "", source),
    )
    (tmp_path / "support.s").write_text("\n".join([*assembly, emit_assembly(rest, cpu)]))
    driver = Path(__file__).with_name("Inputs") / "emulator_main.c"
    command = ["aarch64-linux-gnu-gcc", "-static", driver, "0.o", "1.o", "support.s", "-o", "main"]
    subprocess.run(command, cwd=tmp_path, check=True)
    output = subprocess.run(
        ["qemu-aarch64", tmp_path / "main"], input=values.tobytes(), capture_output=True, check=True
    )
    np.testing.assert_array_equal(np.frombuffer(output.stdout, np.float32).reshape(32, 4), expected)
