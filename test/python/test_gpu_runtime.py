"""Calls on a GPU, through the emulator: graphs, device tensors, streams, and what is left afterwards."""

import ctypes
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.backend.driver import compile_to_llvm
from tensorc.backend.executable import NativeProgram
from tensorc.passes.targets import pipeline_for
from tensorc.runtime.gpu import copies, dlpack, graphs
from tensorc.runtime.gpu.arrays import DeviceArray
from tensorc.runtime.gpu.emulator.driver import Emulator
from tensorc.runtime.gpu.emulator.occupancy import find_ptxas, register_use
from tensorc.runtime.gpu.program import GPUProgram

TEXT = """util.global private mutable @total = dense<0.0> : tensor<8xf32>
func.func @chain(%x: tensor<?xf32>, %s: f32) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %scale = tensor.splat %s[%n] : tensor<?xf32>
  %y = arith.mulf %x, %scale : tensor<?xf32>
  %kept = util.optimization_barrier %y : tensor<?xf32>
  %z = arith.addf %kept, %x : tensor<?xf32>
  return %z, %n : tensor<?xf32>, index
}
func.func @accumulate(%x: tensor<8xf32>) -> tensor<8xf32> {
  %old = util.global.load @total : tensor<8xf32>
  %new = arith.addf %old, %x : tensor<8xf32>
  util.global.store %new, @total : tensor<8xf32>
  return %new : tensor<8xf32>
}
func.func @lookup(%table: tensor<8xf32>, %at: tensor<4xindex>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %found = linalg.map ins(%at : tensor<4xindex>) outs(%e : tensor<4xf32>) (%i: index, %out: f32) {
    %value = tensor.extract %table[%i] : tensor<8xf32>
    linalg.yield %value : f32
  }
  %kept = util.optimization_barrier %found : tensor<4xf32>
  %twice = arith.addf %kept, %kept : tensor<4xf32>
  return %twice : tensor<4xf32>
}
func.func @ones(%count: tensor<index>) -> tensor<?xf32> {
  %one = arith.constant 1.0 : f32
  %n = tensor.extract %count[] : tensor<index>
  %y = tensor.splat %one[%n] : tensor<?xf32>
  return %y : tensor<?xf32>
}
func.func @double(%x: tensor<?x?xbf16>) -> tensor<?x?xbf16> {
  %y = arith.addf %x, %x : tensor<?x?xbf16>
  return %y : tensor<?x?xbf16>
}
func.func @twins(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %y = arith.addf %x, %x : tensor<8xf32>
  return %x, %y, %y : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}
func.func @both(%x: tensor<4xi1>, %y: tensor<4xi1>) -> tensor<4xi1> {
  %z = arith.andi %x, %y : tensor<4xi1>
  return %z : tensor<4xi1>
}
func.func @halve(%x: tensor<4xi4>) -> (tensor<4xi4>, tensor<4xi8>) {
  %one = arith.constant dense<1> : tensor<4xi4>
  %y = arith.shrsi %x, %one : tensor<4xi4>
  %z = arith.extui %x : tensor<4xi4> to tensor<4xi8>
  return %y, %z : tensor<4xi4>, tensor<4xi8>
}
func.func @add_into(%from: memref<4xf32>, %to: memref<4xf32>) {
  linalg.add ins(%from, %to : memref<4xf32>, memref<4xf32>) outs(%to : memref<4xf32>)
  return
}"""
X = np.arange(8, dtype=np.float32)


class Watched(Emulator):
    def __init__(self, memory_bytes=1 << 22):
        super().__init__(both_orders=False, memory_bytes=memory_bytes)
        self.calls = []

    def __getattribute__(self, name):
        if name in ("launch", "launch_graph", "allocate", "copy_in", "copy_across", "synchronize"):
            self.calls.append(name)
        return super().__getattribute__(name)

    @property
    def live(self):
        """Allocations, modules, graphs, events and streams."""
        gc.collect()
        return [*map(len, (self._memory._live, self._modules, self._graphs, self._events)), len(self._queues) - 2]


@cache
def native():
    return NativeProgram.of(compile_to_llvm(tensorc.parse(TEXT), pipeline_for("sm_80")))


@pytest.fixture
def driver():
    return Watched()


@pytest.fixture
def program(driver):
    return GPUProgram(native(), driver)


class Foreign:
    """Another library's tensor: a view, as NumPy's indexing gives it, of memory on the device."""

    def __init__(self, program, array, view=lambda whole: whole, versioned=True, flags=0):
        self.memory, self._versioned, self._flags, self.streams = program.to_device(array), versioned, flags, []
        part = view(array)
        self._offset, self._shape = part.ctypes.data - array.ctypes.data, part.shape
        self._strides = (ctypes.c_int64 * part.ndim)(*(stride // part.itemsize for stride in part.strides))
        self.__dlpack_device__ = self.memory.__dlpack_device__

    def __dlpack__(self, *, stream, **newer):
        if newer and not self._versioned:
            raise TypeError("unexpected keyword")
        self.streams.append(stream)
        view = self.memory._view()._replace(shape=self._shape)
        capsule = dlpack.capsule_of(view, self.memory._maker.driver.device, self._versioned)
        tensor, _ = dlpack._opened(capsule)
        tensor.byte_offset, tensor.strides = self._offset, self._strides
        if self._flags:
            dlpack.VersionedTensor.from_address(dlpack._content(capsule, b"dltensor_versioned")).flags = self._flags
        return capsule


def listed(array):
    return np.asarray(array).tolist()


def test_a_repeated_call_is_one_graph_and_allocates_nothing(program, driver):
    for step in range(4):
        driver.calls.clear()
        result, count = program["chain"](X + step, 2.0)
        assert (result.tolist(), count) == ((3 * (X + step)).tolist(), 8)
    assert driver.calls == ["copy_in", "launch_graph", "synchronize"]


def test_a_graph_serves_only_its_own_addresses_sizes_and_scalars(program, driver):
    inputs = [program.to_device(array) for array in (X, -X, X[:5])]
    for _ in range(3):
        for x in inputs:
            for scale in (1.0, 2.0):
                assert listed(program["chain"](x, scale)[0]) == listed(np.asarray(x) * (scale + 1))
    assert "launch_graph" in driver.calls


def test_device_tensors_are_neither_copied_nor_waited_for(program, driver):
    x = program.to_device(X)
    for expected in (["allocate", "launch"], ["launch_graph"]):
        driver.calls.clear()
        result, _ = program["chain"](x, 1.0)
        assert sorted(set(driver.calls)) == expected
        assert isinstance(result, DeviceArray) and listed(result) == listed(2 * X)
        del result


def test_results_that_are_held_stay_as_they_are(program, driver):
    x, held = program.to_device(X), []
    for step in range(1, 13):
        total = program["accumulate"](x)
        held += [(step, total)] * (step % 4 == 0)
    assert "launch_graph" in driver.calls
    assert [listed(total) for _, total in held] == [listed(step * X) for step, _ in held]


def test_results_share_no_memory(program):
    x = program.to_device(X)
    for _ in range(3):
        results = program["twins"](x)
        assert list(map(listed, results)) == [listed(X), listed(2 * X), listed(2 * X)]
        assert len({dlpack.borrowed(each, 0).address for each in (x, *results)}) == 4


def test_a_call_that_reads_the_device_is_never_replayed(program):
    assert [len(program["ones"](np.array(count))) for count in (3, 3, 3, 5, 0)] == [3, 3, 3, 5, 0]


def test_a_check_fails_inside_a_graph(program, driver):
    at = np.array([0, 7, 1, 2])
    for _ in range(2):
        for _ in range(3):
            assert listed(program["lookup"](X, at)) == [0, 14, 2, 4]
        driver.calls.clear()
        with pytest.raises(tensorc.Error, match=r":20:14: error: 'tensor.extract'"):
            program["lookup"](X, at + 1)
        assert "launch_graph" in driver.calls


def test_graphs_are_bounded(program, driver, monkeypatch):
    monkeypatch.setattr(graphs, "MOST_KEYS", 3)
    for scale in range(8):
        for _ in range(2):
            program["chain"](X, float(scale))
    assert driver.live[2] == 3


def test_no_graph_outlives_the_blocks_that_it_uses():
    program = GPUProgram(native(), Watched(memory_bytes=1 << 20))
    for _ in range(2):
        for _ in range(3):
            assert listed(program["chain"](X, 1.0)[0]) == listed(2 * X)
        assert program["ones"](np.array(100_000)).all()


def test_threads_with_streams_of_their_own(program, driver):
    def work(number):
        stream, x = driver.create_stream(), program.to_device(X + number)
        for _ in range(6):
            x, _ = program["chain"](x, 1.0, stream=stream)
            program["accumulate"](program.to_device(X), stream=stream)
        return listed(x)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(work, range(3))) == [listed(64 * (X + number)) for number in range(3)]
    assert listed(program["accumulate"](X)) == listed(19 * X)


def test_programs_wait_for_each_others_results(program, driver):
    other, first, second = GPUProgram(native(), driver), driver.create_stream(), driver.create_stream()
    x = program.to_device(X)
    y, _ = program["chain"](x, 1.0, stream=first)
    z, _ = other["chain"](y, 1.0, stream=second)
    del y
    # This gets the block of `y`, which `other` has yet to read.
    assert listed(program["chain"](x, 9.0, stream=first)[0]) == listed(10 * X)
    assert listed(z) == listed(4 * X)


def test_a_consumers_stream_sees_a_result_even_after_it_is_dropped(program, driver):
    x, ours, theirs, copy = program.to_device(X), driver.create_stream(), driver.create_stream(), driver.allocate(32)
    view = dlpack.borrowed(program["chain"](x, 1.0, stream=ours)[0], theirs)
    driver.copy_across(copy, view.address, 32, theirs)
    del view
    assert listed(program["chain"](x, 9.0, stream=ours)[0]) == listed(10 * X)
    driver.copy_out((found := np.empty_like(X)).ctypes.data, copy, 32, theirs)
    assert listed(found) == listed(2 * X)


def test_results_shared_with_other_streams_do_not_pile_up(program, driver):
    x, theirs = program.to_device(X), driver.create_stream()
    for _ in range(200):
        program["chain"](x, 1.0)[0].__dlpack__(stream=theirs)
    assert driver.live[0] < 80


VIEWS = [np.s_[:], np.s_[1:], np.s_[:, 8:], np.s_[::-1, ::-3], np.s_[2:2], np.s_[:1, 3:]]


@pytest.mark.parametrize("versioned", [True, False])
def test_any_layout_of_a_foreign_tensor(program, versioned):
    whole = np.arange(5 * 25).reshape(5, 25).astype(ml_dtypes.bfloat16)
    views = [lambda x, index=index: x[index] for index in VIEWS]
    for view in (*views, np.transpose, lambda x: np.broadcast_to(x[1], (3, 25))):
        result = program["double"](tensor := Foreign(program, whole, view, versioned))
        assert (result.dtype, tensor.streams) == (ml_dtypes.bfloat16, [1])
        np.testing.assert_array_equal(np.asarray(result), view(whole) * ml_dtypes.bfloat16(2))


def test_a_foreign_tensor_is_waited_for_unless_its_stream_is_known(program, driver):
    tensor, stream = Foreign(program, X), driver.create_stream()
    for keywords, waits in (({}, True), ({"stream": stream}, False)):
        driver.calls.clear()
        program["chain"](tensor, 1.0, **keywords)
        assert ("synchronize" in driver.calls) == waits
    assert tensor.streams == [1, stream]
    memory = weakref.ref(tensor.memory)
    del tensor
    assert memory() is None


def test_bools_odd_widths_and_scalars_on_the_device(program):
    flags = (program.to_device(np.uint8(each).view(bool)) for each in ([2, 1, 0, 4], [1, 0, 1, 255]))
    assert listed(program["both"](*flags)) == [True, False, False, True]
    values = np.int8([-8, -1, 7, 0x76])
    assert list(map(listed, program["halve"](program.to_device(values)))) == [[-4, -1, 3, 3], [8, 15, 7, 6]]
    assert listed(program["chain"](X, program.to_device(np.float32(3)))[0]) == listed(4 * X)


def test_the_spare_bits_of_a_device_tensor_are_ignored():
    text = "func.func @main(%x: tensor<2xui4>) -> tensor<2xui4> { return %x : tensor<2xui4> }"
    program = tensorc.compile(text, "sm_80", device="emulator", cache=False)
    assert listed(program["main"](program.to_device(np.uint8([0xF3, 0x1F])))) == [3, 15]


def test_written_tensors(program):
    for view, expected in [(np.s_[1:5], [0, 2, 3, 4, 5, 5, 6, 7]), (np.s_[::2], [1, 1, 3, 3, 5, 5, 7, 7])]:
        target = Foreign(program, X, lambda x, view=view: x[view])
        program["add_into"](np.ones(4, np.float32), target)
        assert listed(target.memory) == expected
    program["add_into"](program.to_device(X[:4]), host := X[4:].copy())
    assert listed(host) == [4, 6, 8, 10]


def test_the_room_for_a_result_may_be_at_any_element():
    text = """func.func @main(%x: tensor<8xf32>, %room: tensor<8xf32> {iree.abi.output = 0 : index}) -> tensor<8xf32> {
      %y = arith.addf %x, %x : tensor<8xf32>
      return %y : tensor<8xf32>
    }"""
    program = tensorc.compile(text, "sm_80", device="emulator", cache=False)
    room = Foreign(program, np.zeros(9, np.float32), lambda x: x[1:])
    assert listed(program["main"](program.to_device(X), room)) == listed(2 * X)
    assert listed(room.memory) == [0, *2 * X]


def test_bad_device_inputs(program, driver, monkeypatch):
    spread, elsewhere = Foreign(program, X, lambda x: x[::2]), GPUProgram(native(), Emulator(90))
    for inputs, keywords, message in [
        ((spread, spread), {}, "argument 1 of @add_into overlaps argument 0"),
        ((X[:4].copy(), Foreign(program, X[:4], flags=1)), {}, "is read-only"),
        ((X[:4].copy(), Foreign(program, X, lambda x: np.broadcast_to(x[:1], 4))), {}, "or broadcast"),
        ((spread, program.to_device(X)), {}, r"has the shape \[8\]"),
        ((spread, program.to_device(np.zeros(4))), {}, "has the dtype float64"),
        ((spread, elsewhere.to_device(X[:4])), {}, r"is on the DLPack device \(12, 90\)"),
        ((spread, X[:4].copy()), {"stream": "main"}, "must be a CUDA stream's handle"),
    ]:
        with pytest.raises(tensorc.Error, match=message):
            program["add_into"](*inputs, **keywords)
    monkeypatch.setattr(driver, "is_capturing", lambda stream: True)
    with pytest.raises(tensorc.Error, match="can't be captured"):
        program["accumulate"](X, stream=0)


@pytest.mark.parametrize(
    "name", ["bfloat16", "bool", "uint16", "float16", "complex128", "float8_e5m2", "float8_e4m3fn"]
)
@pytest.mark.parametrize("max_version", [None, (1, 0)])
def test_capsules_agree_with_pytorchs(program, name, max_version):
    torch = pytest.importorskip("torch")
    array = np.arange(6).reshape(2, 3).astype(dlpack.dtype_named(name))
    capsule = program.to_device(array).__dlpack__(max_version=max_version)
    # The emulator's memory is this process's, so PyTorch can read it.
    header, _ = dlpack._opened(capsule)
    header.device_type, header.device_id = dlpack.CPU, 0
    tensor = torch.from_dlpack(capsule)
    assert (tensor.dtype, tensor.tolist()) == (getattr(torch, name), array.tolist())

    class Part:
        def __dlpack__(self, stream, max_version):
            return tensor.t()[1:].__dlpack__(max_version=max_version)

    size = array.itemsize
    expected = tensor.data_ptr() + size, (2, 2), (size, 3 * size), array.dtype, 4 * size, False
    assert dlpack.borrowed(Part(), 0)[:6] == expected


@pytest.mark.long
def test_nothing_is_left_after_failures_and_results_outlive_their_program(driver):
    program = GPUProgram(native(), driver)

    def fail(program):
        for call in (lambda: program["lookup"](X, np.full(4, 9)), lambda: program["ones"](np.array(1 << 21))):
            with pytest.raises(tensorc.Error, match=r"tensor.extract|can't allocate"):
                call()
        with pytest.raises(tensorc.Error, match="bytes are needed, but the device has"):
            program["chain"](np.zeros(1 << 21, np.float32), 1.0)
        return driver.live

    fail(program)
    assert fail(program) == fail(program)
    for _ in range(3):
        result, _ = program["chain"](Foreign(program, X, lambda x: x[::2]), 1.0)
    capsule = result.__dlpack__()
    del program
    assert driver.live == [1, 0, 0, 1, 1]
    assert listed(result) == [0, 4, 8, 12]
    del result
    assert driver.live[0] == 1
    del capsule
    assert driver.live == [0] * 5


def test_weights_that_do_not_fit_leave_nothing():
    text = "".join(f"memref.global @{name} : memref<40000xf32> = dense<1.0>\n" for name in "ab")
    text += """func.func @main() {
      %a = memref.get_global @a : memref<40000xf32>
      %b = memref.get_global @b : memref<40000xf32>
      memref.copy %a, %b : memref<40000xf32> to memref<40000xf32>
      return
    }"""
    driver = Watched(memory_bytes=200_000)
    with pytest.raises(tensorc.Error, match="needs 160000 bytes, which can't be allocated") as kept:
        GPUProgram(compile_to_llvm(tensorc.parse(text), pipeline_for("sm_80")), driver)
    assert kept.traceback and driver.live[0] == 0


def test_a_profile_times_each_dispatch_of_a_call_that_has_a_graph(program, driver):
    function = program["chain"]
    with function.timer([X, np.float32(1)]) as timed:
        assert min(timed() for _ in range(3)) > 0
        rows = function.profile(lambda: [timed(), timed()])
    assert [(row.calls, row.nanoseconds > 0) for row in rows] == [(2, True)] * 2
    assert driver.live[3] == 1


def test_the_cache_keeps_a_program_for_a_gpu(tmp_path, monkeypatch):
    monkeypatch.setenv("TENSORC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TENSORC_CACHE_BYTES", "1G")
    text = TEXT[TEXT.index("func.func @twins") : TEXT.index("func.func @both")]
    tensorc.compile(text, "sm_80", device="emulator")
    assert tensorc.compile(text, "sm_90", device="emulator").gpu == "sm_90"
    monkeypatch.setattr("tensorc.compiling.models.Model.own_module", None)
    assert listed(tensorc.compile(text, "sm_80", device="emulator")["twins"](X)[1]) == listed(2 * X)


def test_a_gpu_that_is_too_old_for_the_program():
    newer = compile_to_llvm(tensorc.parse(""), pipeline_for("sm_90"))
    with pytest.raises(tensorc.Error, match="compiled for sm_90, but emulated sm_80 is sm_80"):
        GPUProgram(newer, Watched())


@pytest.mark.skipif(not find_ptxas(), reason="needs ptxas")
@pytest.mark.parametrize("kind", [(16, 1, None), (1, 3, None), (2, 1, copies.Refill(4, True))])
def test_ptxas_takes_the_copy_kernel(kind):
    assert register_use(copies._texts(*kind)[1], 80)["tensorc_copy"][1] == 0


def test_a_program_saved_in_version_2_still_runs():
    if not native().cpu.is_x86:
        pytest.skip("its host code is for x86-64")
    # Never write this anew: it stands for the files that users have. It holds TEXT.
    program = tensorc.load(Path(__file__).parent / "Inputs" / "saved" / "version-2-sm_80.tc", device="emulator")
    assert [listed(program["accumulate"](X)) for _ in range(3)][-1] == listed(3 * X)
    assert listed(program["ones"](np.array(2))) == [1, 1]
    assert (listed((results := program["chain"](X, 2.0))[0]), results[1]) == (listed(3 * X), 8)
    with pytest.raises(tensorc.Error, match=r":20:14: error: 'tensor.extract'"):
        program["lookup"](X, np.full(4, 8))
