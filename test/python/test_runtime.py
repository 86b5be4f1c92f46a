"""The thread pool, the allocator and the call path, as a caller meets them."""

import gc
import mmap
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from last_stage import load

import tensorc
from tensorc.runtime.native import native_runtime
from tensorc.target.host import host_cpu
from tensorc.target.named import NAMED_CPUS

SOURCE = (Path(__file__).parent / "Inputs" / "runtime.mlir").read_text()


@pytest.fixture(scope="module")
def program():
    return load(SOURCE, threads=3)


def in_new_process(code):
    prelude = "import numpy as np\nfrom test_runtime import SOURCE, load, native_runtime\n"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", prelude + code], env=environment, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("count", [0, 1, 2, 7, 1000, 100_003])
def test_every_iteration_runs_once(program, count):
    values = np.arange(count, dtype=np.int32)
    np.testing.assert_array_equal(program["doubled"](values), 2 * values)


def test_forall_bounds_steps_and_nesting(program):
    found, expected = np.zeros((2, 9, 11, 2), np.int32)
    expected[1:8:3, 2:11:2] = 1
    program["mark"](found, 8, 2)
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_first_failing_iteration_is_reported(threads):
    doubled = load(SOURCE, threads=threads)["doubled"]
    values = np.ones(100_000, np.int32)
    values[49_999], values[50_000:] = -1, 2**30
    for _ in range(50):
        with pytest.raises(tensorc.Error, match=r"<string>:\d+:\d+: error: a value is negative"):
            doubled(values)
    assert doubled(values[:3]).tolist() == [2, 2, 2]


def test_calls_from_several_threads(program):
    def check(seed):
        values = np.arange(seed, seed + 5000, dtype=np.int32)
        return all(np.array_equal(program["doubled"](values), 2 * values) for _ in range(100))

    with ThreadPoolExecutor(4) as executor:
        assert all(executor.map(check, range(8)))


def test_a_call_releases_the_gil(program):
    flags = np.zeros(2, np.int32)
    waiter = threading.Thread(target=program["handshake"], args=[flags], daemon=True)
    waiter.start()
    while not flags[0]:
        waiter.join(0.001)
    flags[1] = 1
    waiter.join()


def test_workers_start_only_for_enough_work():
    in_new_process("""
one, three = (load(SOURCE, threads=threads)["doubled"] for threads in (1, 3))
one(np.ones(100_000, np.int32))
three(np.ones(100, np.int32))
assert native_runtime().started_workers == 0
three(np.ones(100_000, np.int32))
assert native_runtime().started_workers == 2
""")


def test_a_loop_that_is_longer_than_its_estimate_is_shared():
    in_new_process("""
increment = load(SOURCE, threads=3)["increment_rows"]
for shape in [(2, 1 << 20), (17, 1 << 18), (17, 1)]:
    increment(rows := np.zeros(shape, np.int32))
    assert (rows == 1).all() and native_runtime().started_workers
""")


def test_a_burst_of_small_calls_starts_workers():
    in_new_process("""
doubled, values = load(SOURCE, threads=2)["doubled"], np.ones(1000, np.int32)
for _ in range(1000):
    doubled(values)
assert native_runtime().started_workers == 1
""")


def test_a_forked_child_has_its_own_pool():
    in_new_process("""
import os, threading, warnings
warnings.simplefilter("ignore", DeprecationWarning)
doubled, values = load(SOURCE, threads=2)["doubled"], np.ones(100_000, np.int32)
stop = threading.Event()

def keep_busy():
    while not stop.is_set():
        doubled(values)

threading.Thread(target=keep_busy).start()
statuses = []
for _ in range(10):
    if not (child := os.fork()):
        os._exit(doubled(values).sum() != 200_000 or native_runtime().started_workers != 1)
    statuses.append(os.waitpid(child, 0)[1])
stop.set()
assert not any(statuses)
""")


@pytest.mark.parametrize(("rows", "columns"), [(-1, 4), (-2, -2), (0, -1), (2**40, 2**40), (2**62, 1), (2**40, 1)])
def test_impossible_allocations(program, rows, columns):
    with pytest.raises(tensorc.Error, match=r"can't allocate a buffer of \?x\?xf32, which needs"):
        program["allocate"](rows, columns)
    assert program["allocate"](0, 3).shape == (0, 3)


def test_results_are_aligned_and_recycled(program):
    first = program["allocate"](1000, 1000)
    address, view = first.ctypes.data, first[1:]
    assert address % 64 == 0 and first.flags.writeable
    del first
    second = program["allocate"](1000, 1000)
    assert second.ctypes.data != address
    del view
    assert program["allocate"](1000, 1000).ctypes.data == address


def test_a_thread_gets_back_the_block_that_it_freed(program):
    own, other = (program["allocate"](77, 77) for _ in range(2))
    address, held = own.ctypes.data, [other]
    del own, other
    thread = threading.Thread(target=held.clear)
    thread.start()
    thread.join()
    assert program["allocate"](77, 77).ctypes.data == address


def test_large_blocks_start_a_huge_page_and_serve_smaller_sizes():
    in_new_process("""
allocate = load(SOURCE)["allocate"]
for rows in range(1024, 8193, 64):
    address = allocate(rows, 1024).ctypes.data
assert address % (2 << 20) == 64 and allocate(5000, 1024).ctypes.data == address
assert native_runtime().cached_bytes < 2 * 4 * 8192 * 1024
""")


def test_idle_workers_sleep():
    in_new_process("""
import os, pathlib, time
before = set(os.listdir("/proc/self/task"))
load(SOURCE, threads=2)["doubled"](np.ones(100_000, np.int32))
(worker,) = set(os.listdir("/proc/self/task")) - before
while pathlib.Path(f"/proc/self/task/{worker}/stat").read_text().rpartition(") ")[2][0] != "S":
    time.sleep(0.001)
""")


def test_the_cache_is_bounded(program):
    results = [program["allocate"](1 << 20, 16) for _ in range(20)]
    del results
    assert 0 < native_runtime().cached_bytes <= 1 << 30


def test_results_share_no_memory(program):
    given = np.arange(4, dtype=np.int32)
    results = program["aliases"](given)
    assert [result.tolist() for result in results] == [[0, 1, 2, 3]] * 3 + [[1, 3], [5, 6]]
    assert not any(np.shares_memory(a, b) for n, a in enumerate(results) for b in (given, *results[:n]))


def test_results_and_functions_outlive_their_program():
    doubled = load(SOURCE)["doubled"]
    gc.collect()
    result = doubled(np.ones(3, np.int32))
    del doubled
    gc.collect()
    assert result.tolist() == [2, 2, 2]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow(program):
    good, bad = np.ones(8, np.int32), np.full(8, -1, np.int32)

    def resident_bytes_after(calls):
        for number in range(calls):
            try:
                program["doubled"](good if number % 4 else bad)
            except tensorc.Error:
                assert number % 4 == 0
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE

    before = resident_bytes_after(2000)
    assert resident_bytes_after(100_000) - before < 1 << 20


def test_freeing_an_argument_is_an_error(program):
    with pytest.raises(tensorc.Error, match="frees a buffer that is not a live"):
        program["free"](np.ones(4, np.int32))


def test_recursion_has_a_limit(program):
    assert program["depth"](999) == 999
    with pytest.raises(tensorc.Error, match="the recursion limit is 1000 calls"):
        program["depth"](-1)


def test_loops_stop_where_the_count_would_wrap(program):
    assert [program["trips"](*bounds) for bounds in [(0, 127, 100), (-128, 127, 64), (5, 5, 1), (6, 5, 2)]] == [
        2,
        4,
        0,
        0,
    ]


def test_each_program_has_its_own_globals():
    first, second = load(SOURCE)["count"], load(SOURCE)["count"]
    assert [first(), first(), second()] == [11, 12, 11]


def test_bindings_must_be_large_enough(program):
    binding = np.zeros(6, np.float32)
    program["dispatch"](binding, constants=[8, 4])
    assert binding.tolist() == [0, 0, 1, 0, 0, 0]
    with pytest.raises(tensorc.Error, match="needs 28 bytes, but binding 1 has 24"):
        program["dispatch"](binding, constants=[8, 5])


def test_arguments_that_need_converting(program):
    values = np.arange(10, dtype=np.int32)
    assert program["doubled"](values[::-3]).tolist() == [18, 12, 6, 0]
    assert program["doubled"](values[:2].astype(">u4")).tolist() == [0, 2]
    for wrong in (values.astype(np.int64), values.reshape(2, 5), None):
        with pytest.raises(tensorc.Error, match="argument 0 of @doubled"):
            program["doubled"](wrong)


def test_code_for_another_cpu_is_refused():
    foreign = [name for name, cpu in NAMED_CPUS.items() if not cpu.features <= host_cpu().features]
    for name in (foreign[0], foreign[-1]):
        with pytest.raises(tensorc.Error, match=f"the program is compiled for {name}"):
            tensorc.compile("", target=name)


@pytest.mark.parametrize("options", [{"threads": 0}, {"threads": 1.5}, {"target": "pentium"}, {"target": None}])
def test_bad_options(options):
    with pytest.raises(tensorc.Error):
        tensorc.compile("", **options)


def test_compile_leaves_a_module_as_it_was():
    module = tensorc.parse("""
    func.func @add(%a: tensor<?xf32>) -> tensor<?xf32> {
      %sum = arith.addf %a, %a : tensor<?xf32>
      return %sum : tensor<?xf32>
    }""")
    before = str(module)
    program = tensorc.compile(module)
    assert program["add"](np.ones(2, np.float32)).tolist() == [2, 2]
    assert (str(module), program.functions, gc.isenabled()) == (before, ["add"], True)


def test_a_buffer_view_that_is_never_imported_takes_any_array():
    program = tensorc.compile("func.func @f(%unused: !hal.buffer_view, %x: i32) -> i32 { return %x : i32 }")
    assert program["f"](np.ones((2, 2)), 7) == 7


def test_a_buffer_view_that_is_only_passed_on_is_returned_as_a_copy():
    program = tensorc.compile("""
        func.func @swap(%a: !hal.buffer_view, %b: !hal.buffer_view) -> (!hal.buffer_view, !hal.buffer_view) {
          return %b, %a : !hal.buffer_view, !hal.buffer_view
        }""")
    numbers = np.arange(6, dtype=np.int16)
    first, second = program["swap"](numbers.reshape(2, 3), numbers[:1])
    assert (first.tolist(), second.tolist(), first.dtype) == ([0], [[0, 1, 2], [3, 4, 5]], np.int16)
    assert not np.shares_memory(second, numbers)


def test_code_loads_where_the_free_addresses_are_far_apart():
    """Each load finds a few free pages at one end of 3 GiB that are never touched, and the rest at the other."""
    in_new_process("""
import ctypes, mmap
from tensorc.runtime.program import CompiledProgram
libc, page, word = ctypes.CDLL(None), mmap.PAGESIZE, ctypes.c_size_t
libc.mmap.restype = word
reserve = lambda size: libc.mmap(None, word(size), 0, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, word(0))
code, kept = load(SOURCE)._image.program, []
for pages in range(1, 8):
    start = reserve(3 << 30)
    while reserve(page) > start:
        pass
    libc.munmap(word(start + (3 << 30) - pages * page), word(pages * page))
    kept.append(CompiledProgram(code))
    assert kept[-1]["doubled"](np.ones(3, np.int32)).tolist() == [2, 2, 2]
""")


def test_the_pool_with_64_threads():
    """Loops of every size, failures and callers that compete for the pool, with far more threads than cores."""
    in_new_process("""
import pytest, tensorc
from concurrent.futures import ThreadPoolExecutor
programs = [load(SOURCE, threads=threads) for threads in (64, 64, 17, 2)]

def stress(seed):
    random = np.random.default_rng(seed)
    for _ in range(80):
        program, count = programs[random.integers(4)], int(2 ** random.uniform(0, 18))
        values = np.arange(count, dtype=np.int32)
        assert np.array_equal(program["doubled"](values), 2 * values)
        program["increment_rows"](rows := np.zeros((random.integers(200), 3000), np.int32))
        assert (rows == 1).all()
        first = random.integers(count)
        values[first:], values[first] = 2**30, -1
        with pytest.raises(tensorc.Error, match="a value is negative"):
            program["doubled"](values)

stress(0)
assert native_runtime().started_workers == 63
with ThreadPoolExecutor(4) as executor:
    list(executor.map(stress, range(1, 5)))
""")


@pytest.mark.parametrize(
    ("capabilities", "name"),
    [((0xFF, 0), "cortex-a53"), ((0x10119FFF, 0), "neoverse-n1"), ((0xDFFFFFFF, 0x1F201), "neoverse-v1")],
)
def test_aarch64_features_come_from_the_auxiliary_vector(monkeypatch, capabilities, name):
    monkeypatch.setattr("llvmlite.binding.get_process_triple", lambda: "aarch64-unknown-linux-gnu")
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_features", lambda: {"neon": True})
    monkeypatch.setattr("tensorc.target.host._auxiliary_value", dict(zip((16, 26), capabilities, strict=True)).get)
    assert host_cpu.__wrapped__().features == NAMED_CPUS[name].features
