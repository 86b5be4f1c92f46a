"""Planted faults: each is an error that says where, or a value that can't pass for right."""

import numpy as np
import pytest
from emulated import BARRIER, GLOBAL, NVVM, SHARED, kernel_text, run, shared_array, shared_word

import tensorc
from tensorc.runtime.gpu.driver import DEFAULT_STREAM
from tensorc.runtime.gpu.emulator.driver import Emulator, open_emulator

DECLARATIONS = f"""
    {shared_array(64)}
    {shared_array(64, "next")}
    @loose = internal addrspace(3) global [64 x i32] undef, align 4
    @dynamic = external addrspace(3) global [0 x i8], align 16
    @table = internal addrspace(4) constant [2 x i32] zeroinitializer
    define void @forever() {{ call void @forever() ret void }}
    define void @clear(ptr %p) {{ store i32 0, ptr %p ret void }}"""
COPY = f"call void {NVVM}cp.async.cg.shared.global.16"
SHUFFLE = f"call i32 {NVVM}shfl.sync.bfly.i32"
LDMATRIX = f"call i32 {NVVM}ldmatrix.sync.aligned.m8n8.x1.b16.p3"


def at(offset, base="%in"):
    return f"%at = getelementptr i8, {GLOBAL if base[0] == '%' else SHARED} {base}, i64 {offset}\n"


def branch(threads, taken, otherwise=""):
    return f"""%is_taken = icmp ult i32 %t, {threads}
        br i1 %is_taken, label %taken, label %otherwise
        taken: {taken}
        br label %join
        otherwise: {otherwise}
        br label %join
        join:"""


FAULTS = {
    "one past the end": (
        f"%u = add i32 %i, 1\n%at = getelementptr i32, {GLOBAL} %out, i32 %u\nstore i32 0, {GLOBAL} %at",
        r"the kernel 'k' faults: thread \(63, 0, 0\) of block \(1, 0, 0\) makes a global store of 4 bytes out of "
        r"bounds, at offset 512 of a device block of 512 bytes\n  in @k, block %entry: store i32 0",
    ),
    "before the start": (f"{at(-4)} %v = load i32, {GLOBAL} %at", "global load of 4 bytes out of bounds, at offset -4"),
    "across the end": (
        f"{at(504)} %v = load <4 x i32>, {GLOBAL} %at, align 8",
        "16 bytes out of bounds, at offset 504",
    ),
    "far away": (f"{at(1 << 60)} %v = load i32, {GLOBAL} %at", "no memory of the device"),
    "null": (f"%v = atomicrmw add {GLOBAL} null, i32 1 monotonic", "global atomic .* address 0x0"),
    "misaligned": (f"{at(8)} %v = load <4 x i32>, {GLOBAL} %at", "misaligned global load .* of 16, at offset 8"),
    "less alignment than assumed": (f"%v = load <4 x i32>, {SHARED} @loose", "misaligned shared load .* of @loose"),
    "into the next variable": (f"{at(256, '@s')} store i32 0, {SHARED} %at", r"offset 256 of @s \(256 bytes\)"),
    "dynamic shared": (f"{at(32, '@dynamic')} store i8 0, {SHARED} %at", r"offset 32 of @dynamic \(32 bytes\)"),
    "wrong space": (f"%p = addrspacecast {GLOBAL} %in to {SHARED}\n%v = load i8, {SHARED} %p", "another address space"),
    "constant": ("call void @clear(ptr addrspacecast (ptr addrspace(4) @table to ptr))", "@table .* is read-only"),
    "local": (
        "%a = alloca [8 x i32]\n%p = getelementptr i32, ptr %a, i32 8\nstore i32 0, ptr %p",
        "offset 32 of a local variable of 32 bytes",
    ),
    "local in a callee": (
        "%a = alloca i32\n%p = getelementptr i32, ptr %a, i32 -9000\ncall void @clear(ptr %p)",
        "generic store of 4 bytes out of bounds.*\n  in @clear",
    ),
    "memset": (f"call void @llvm.memset.p1.i64({GLOBAL} %out, i8 0, i64 -1, i1 false)", "store .* out of bounds"),
    "masked": (
        f"{at(508)} call void @llvm.masked.store.v2i32.p1(<2 x i32> poison, {GLOBAL} %at, <2 x i1> splat (i1 true))",
        "out of bounds, at offset 512",
    ),
    "copy source": (f"{at(512)} {COPY}({SHARED} @s, {GLOBAL} %at)", "global cp.async of 16 bytes out of bounds"),
    "copy destination": (f"{at(8, '@s')} {COPY}({SHARED} %at, {GLOBAL} %in)", "misaligned shared cp.async"),
    "copy size": (f"{COPY}.s({SHARED} @s, {GLOBAL} %in, i32 17)", "operand that is out of range"),
    "ldmatrix row": (f"{at(256, '@s')} %v = {LDMATRIX}({SHARED} %at)", "shared ldmatrix of 16 bytes out of bounds"),
    "barrier that a warp skips": (branch(32, BARRIER), r"at a barrier, but thread \(32, 0, 0\) has returned"),
    "two barriers": (branch(40, BARRIER, BARRIER), r"thread \(40, 0, 0\) waits elsewhere.* block %otherwise"),
    "barrier number": (BARRIER.replace("i32 0", "i32 16"), "operand that is out of range"),
    "shuffle against barrier": (
        branch(7, f"%v = {SHUFFLE}(i32 -1, i32 0, i32 1, i32 31)", BARRIER),
        r"waits for its warp, but thread \(7, 0, 0\) waits elsewhere",
    ),
    "outside the mask": (f"%v = {SHUFFLE}(i32 15, i32 0, i32 1, i32 31)", "mask leaves out lane 4"),
    "part of a warp": (branch(8, f"%v = {LDMATRIX}({SHARED} @s)"), r"thread \(8, 0, 0\) has returned"),
    "division": ("%v = udiv i32 1, %i", r"thread \(0, 0, 0\) of block \(0, 0, 0\) divides by zero"),
    "division of vectors": ("%v = srem <2 x i8> splat (i8 -128), <i8 1, i8 -1>", "lowest integer by -1"),
    "trap": (branch(1, "call void @llvm.trap()"), r"thread \(0, 0, 0\) .* traps"),
    "unreachable": (branch(1, "unreachable\ndead:"), "traps"),
    "recursion": ("call void @forever()", "overflows its stack"),
    "race of stores": (f"store i32 %i, {GLOBAL} %out", "has a race: .* byte at offset 0 of a device block"),
    "race of blocks": (branch(1, f"{at(8, '%out')} store i32 %b, {GLOBAL} %at"), "has a race: .* offset 8"),
    "missing barrier": (
        branch(1, f"store i32 1, {SHARED} @s") + f"%result = load i32, {SHARED} @s",
        "has a race: .* offset 4",
    ),
    "write in one order only": (
        f"%v = load i32, {SHARED} @s\n{branch(1, f'store i32 1, {SHARED} @s')} %is_set = icmp eq i32 %v, 1\n"
        f"br i1 %is_set, label %set, label %end\nset: store i32 5, {GLOBAL} %in\nbr label %end\nend:",
        "has a race",
    ),
    "copy into a stage that is still read": (
        branch(1, f"store i32 1, {SHARED} @s")
        + f"{BARRIER}\n%result = load i32, {SHARED} @s\n%is_last = icmp eq i32 %t, 63\n"
        f"br i1 %is_last, label %copy, label %end\ncopy: {COPY}({SHARED} @s, {GLOBAL} %in)\nbr label %end\nend:",
        "has a race",
    ),
    "unknown name": (f"call void {NVVM}nonsense()", "can't read the kernels"),
    "unknown intrinsic": (f"%v = call i32 {NVVM}read.ptx.sreg.smid()", "doesn't know @llvm.nvvm.read.ptx.sreg.smid"),
    "another target's intrinsic": ("%v = call i32 @llvm.amdgcn.workitem.id.x()", "doesn't know @llvm.amdgcn"),
    "not on a GPU": ("%v = call float @llvm.exp.f32(float 1.0)", "doesn't know @llvm.exp.f32"),
    "assembly": ('call void asm sideeffect "exit;", ""()', "no inline assembly"),
    "dynamic alloca": ("%a = alloca i32, i32 %t", "its size isn't constant"),
    "huge alloca": ("%a = alloca [600000 x i8]", "at most 524288 bytes of local memory"),
}


@pytest.mark.parametrize(("body", "message"), FAULTS.values(), ids=FAULTS)
def test_fault(body, message):
    with pytest.raises(tensorc.Error, match=message):
        run(body, DECLARATIONS, threads=64, blocks=2, shared=32)
    assert run(f"{BARRIER}\n%result = {SHUFFLE}(i32 -1, i32 %x, i32 1, i32 31)", threads=2).tolist() == [1, 0]


def test_one_order_finds_no_race():
    assert run(f"store i32 %i, {GLOBAL} %out", emulator=Emulator(both_orders=False))[0] == 31


def test_each_block_starts_with_poison():
    body = f"""{shared_word("own", "%t")} %a = alloca i32
        %shared = load i32, {SHARED} %own
        %local = load i32, ptr %a
        %at = getelementptr i32, {GLOBAL} %out, i32 %i
        %fresh = load i32, {GLOBAL} %at
        store i32 0, {SHARED} %own
        store i32 0, ptr %a
        %both = and i32 %shared, %local
        %all = and i32 %both, %fresh
        %result = xor i32 %all, 1"""
    assert np.all(run(body, shared_array(32), blocks=3) == -2)


def test_freed_memory():
    emulator = open_emulator()
    kernel = emulator.get_kernel(emulator.load_module(kernel_text("%result = add i32 %x, 1"), ""), "k")
    emulator.free(freed := emulator.allocate(4))
    emulator.launch(kernel, (1, 1, 1), (1, 1, 1), 0, [freed, emulator.allocate(4)], DEFAULT_STREAM)
    with pytest.raises(tensorc.Error, match="offset 0 of a device block of 4 bytes that has been freed"):
        emulator.synchronize(DEFAULT_STREAM)


@pytest.mark.parametrize(
    ("attributes", "grid", "block", "shared", "count", "message"),
    [
        ("", (0, 1, 1), (1, 1, 1), 0, 2, r"a grid of \(0, 1, 1\)"),
        ("", (1, 65536, 1), (1, 1, 1), 0, 2, "a grid of"),
        ("", (1, 1, 1), (1, 1, 65), 0, 2, "a block of"),
        ("", (1, 1, 1), (64, 17, 1), 0, 2, "1088 threads in a block, but takes at most 1024"),
        ('"nvvm.maxntid"="32,2"', (1, 1, 1), (65, 1, 1), 0, 2, "takes at most 64"),
        ('"nvvm.reqntid"="128"', (1, 1, 1), (64, 2, 1), 0, 2, r"requires \(128, 1, 1\)"),
        ("", (1, 1, 1), (1, 1, 1), 48 << 10, 2, "49152 dynamic shared bytes, but is allowed 48896"),
        ("", (1, 1, 1), (1, 1, 1), 0, 3, "3 parameters, but takes 2"),
    ],
)
def test_launch_limits(attributes, grid, block, shared, count, message):
    emulator = open_emulator()
    module = emulator.load_module(kernel_text(f"store i32 0, {SHARED} @s", shared_array(64), attributes), "")
    with pytest.raises(tensorc.Error, match=message):
        emulator.launch(emulator.get_kernel(module, "k"), grid, block, shared, [0] * count, DEFAULT_STREAM)


def test_module_limits():
    store = f"store i32 0, {SHARED} @s"
    with pytest.raises(tensorc.Error, match="49156 static shared bytes"):
        run(store, shared_array(12289))
    with pytest.raises(tensorc.Error, match="166916 shared bytes, but a block has at most 166912"):
        run(store, shared_array(1), shared=163 << 10)
    with pytest.raises(tensorc.Error, match="for sm_90, but the emulator is an sm_80"):
        run("", ptx=".target sm_90\n")
    with pytest.raises(tensorc.Error, match="can't give @s its value"):
        run(store, "@s = addrspace(3) global i32 1")
