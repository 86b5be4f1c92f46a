"""Sectors, bank conflicts and occupancy."""

import pytest
from emulated import BARRIER, GLOBAL, NVVM, SHARED, run, shared_array, shared_word

from tensorc.runtime.gpu.emulator.driver import open_emulator
from tensorc.runtime.gpu.emulator.occupancy import find_ptxas, occupancy


def counted(body, **options):
    with open_emulator().counting() as counts:
        run(body, shared_array(2048), words=2048, **options)
    (kernel,) = counts
    return kernel


def word_index(shift, stride):
    return f"%high = lshr i32 %t, {shift}\n%w = mul i32 %high, {stride}\n"


@pytest.mark.parametrize(
    ("type", "stride", "first", "requests", "sectors", "share"),
    [
        ("i32", 1, 0, 1, 4, 1),
        ("i32", 1, 1, 1, 5, 0.8),
        ("i32", 2, 0, 1, 8, 0.5),
        ("i32", 32, 0, 1, 32, 0.125),
        ("i32", 0, 0, 1, 1, 0.125),
        ("i8", 1, 0, 1, 4, 0.25),
        ("<4 x i32>", 4, 0, 1, 16, 1),
        ("<8 x i32>", 8, 0, 2, 64, 0.5),
    ],
)
def test_sectors(type, stride, first, requests, sectors, share):
    body = f"{word_index(0, stride)} %at = getelementptr [1 x i32], {GLOBAL} %in, i32 %w, i32 {first}\n"
    kernel = counted(f"{body} %v = load {type}, {GLOBAL} %at", blocks=3)
    (site,) = kernel.global_sites
    assert (site.requests, site.sectors, kernel.used_share) == (3 * requests, 3 * sectors, share)
    assert (kernel.launches, kernel.blocks, kernel.sectors_per_request) == (1, 3, sectors / requests)


@pytest.mark.parametrize(("sample", "blocks"), [(None, 64), (2048, 64), (8, 1), (256, 8)])
def test_a_long_launch_is_sampled_across_its_grid(sample, blocks):
    body = f"""%is_late = icmp uge i32 %b, 32
        %w = select i1 %is_late, i32 %t, i32 0
        %at = getelementptr i32, {GLOBAL} %in, i32 %w
        %v = load i32, {GLOBAL} %at"""
    with open_emulator().counting(sample) as counts:
        run(body, blocks=64)
    (kernel,) = counts
    assert kernel.blocks == 64
    assert kernel.counted_blocks == kernel.global_sites[0].requests == blocks
    assert kernel.sectors_per_request == (2.5 if blocks > 1 else 1)


ACCESSES = {
    "4": f"%v = load i32, {SHARED} %at",
    "8": f"%v = load i64, {SHARED} %at, align 8",
    "16": f"%v = load <4 x i32>, {SHARED} %at",
    "16 in pieces": f"%v = load <4 x i32>, {SHARED} %at, align 4",
    "store 16": f"store <4 x i32> zeroinitializer, {SHARED} %at",
    "atomic": f"%v = atomicrmw add {SHARED} %at, i32 1 monotonic",
    "x1": f"%v = call i32 {NVVM}ldmatrix.sync.aligned.m8n8.x1.b16.p3({SHARED} %at)",
    "x4": f"%v = call {{i32, i32, i32, i32}} {NVVM}ldmatrix.sync.aligned.m8n8.x4.b16.p3({SHARED} %at)",
    "copy": f"call void {NVVM}cp.async.cg.shared.global.16.s({SHARED} %at, {GLOBAL} %in, i32 4)",
}


@pytest.mark.parametrize(
    ("access", "shift", "stride", "wavefronts", "conflicts"),
    [
        ("4", 0, 1, 1, 0),
        ("4", 0, 0, 1, 0),
        ("4", 0, 2, 2, 1),
        ("4", 0, 32, 32, 31),
        ("4", 0, 33, 1, 0),
        ("8", 0, 2, 2, 0),
        ("8", 1, 2, 1, 0),
        ("8", 0, 4, 4, 2),
        ("16", 0, 4, 4, 0),
        ("16", 0, 8, 8, 4),
        ("16", 1, 4, 2, 0),
        ("16 in pieces", 0, 4, 16, 12),
        ("store 16", 1, 4, 4, 0),
        ("atomic", 2, 1, 4, 3),
        ("x1", 0, 32, 8, 7),
        ("x4", 0, 16, 16, 12),
        ("x4", 0, 20, 4, 0),
        ("copy", 0, 4, 4, 0),
        ("copy", 0, 32, 32, 28),
    ],
)
def test_bank_conflicts(access, shift, stride, wavefronts, conflicts):
    (site,) = counted(word_index(shift, stride) + shared_word("at", "%w") + ACCESSES[access]).shared_sites
    assert (site.wavefronts, site.conflicts) == (wavefronts, conflicts)


def test_a_main_loop_is_told_from_an_epilogue():
    body = f"""br label %loop
        loop: %k = phi i32 [0, %entry], [%next, %loop]
        {shared_word("row", "%t")} %v = load i32, {SHARED} %row
        {BARRIER}
        %next = add i32 %k, 1
        %more = icmp ult i32 %next, 5
        br i1 %more, label %loop, label %after
        after: {word_index(0, 2)} {shared_word("at", "%w")} store i32 0, {SHARED} %at"""
    kernel = counted(body, threads=64)
    sites = [(site.kind, site.block, site.loop_depth, site.requests, site.conflicts) for site in kernel.shared_sites]
    assert sites == [("load", "loop", 1, 10, 0), ("store", "after", 0, 2, 2)]
    assert (kernel.bank_conflicts(), kernel.bank_conflicts(least_loop_depth=1)) == (2, 0)
    assert (kernel.occupancy.shared_bytes, kernel.occupancy.registers, kernel.used_share) == (8192, None, None)


@pytest.mark.parametrize(
    ("threads", "shared", "registers", "blocks", "limit"),
    [
        (256, 0, 32, 8, "threads"),
        (32, 0, None, 32, "blocks"),
        (128, 41 << 10, None, 3, "shared memory"),
        (128, 40 << 10, None, 4, "shared memory"),
        (256, 0, 33, 6, "registers"),
        (128, 0, 255, 2, "registers"),
    ],
)
def test_occupancy(threads, shared, registers, blocks, limit):
    found = occupancy(open_emulator().device, threads, shared, registers)
    assert (found.blocks, found.limit, found.share) == (blocks, limit, blocks * threads / 2048)


@pytest.mark.skipif(not find_ptxas(), reason="needs ptxas")
def test_registers_come_from_ptxas():
    found = counted("", ptx=".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry k() { ret; }\n").occupancy
    assert 0 < found.registers < 32
    assert found.spilled_bytes == 0
