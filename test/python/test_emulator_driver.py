"""The emulator's memory, streams, events and graphs."""

import ctypes
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from emulated import BARRIER, download, kernel_text, run, upload

from tensorc.runtime.gpu.driver import DEFAULT_STREAM, DriverError, KernelLaunch, OutOfDeviceMemoryError
from tensorc.runtime.gpu.emulator import launches
from tensorc.runtime.gpu.emulator.driver import Emulator


@pytest.fixture
def emulator():
    return Emulator(memory_bytes=1 << 20)


@pytest.fixture
def increment(emulator):
    kernel = emulator.get_kernel(emulator.load_module(kernel_text("%result = add i32 %x, 1"), ""), "k")
    return lambda address, stream: emulator.launch(kernel, (1, 1, 1), (2, 1, 1), 0, [address, address], stream)


def words_at(address):
    return np.ctypeslib.as_array((ctypes.c_int32 * 2).from_address(address))


def test_no_memory(emulator):
    first = emulator.allocate(600 << 10)
    with pytest.raises(OutOfDeviceMemoryError, match="no room for 614400 bytes"):
        emulator.allocate(600 << 10)
    emulator.free(first)
    assert emulator.allocate(600 << 10) % 512 == 256
    assert emulator.allocate(0) == 0


def test_addresses_go_round_and_keep_clear_of_live_blocks(emulator):
    kept, seen = upload(emulator, np.int32([1, 2])), set()
    for _ in range(14000):
        seen.add(address := emulator.allocate(8))
        emulator.free(address)
    assert 10000 < len(seen) < 14000
    assert download(emulator, kept, 2).tolist() == [1, 2]


def test_bad_calls(emulator):
    device, host = emulator.allocate(8), np.zeros(16, np.uint8)
    for call, message in [
        (lambda: emulator.copy_in(device + 4, host.ctypes.data, 8, DEFAULT_STREAM), "out of bounds, at offset 4"),
        (lambda: emulator.copy_out(host.ctypes.data, device, 9, DEFAULT_STREAM), "out of bounds"),
        (lambda: emulator.copy_out(device, device, 8, DEFAULT_STREAM), "for host memory"),
        (lambda: emulator.copy_across(device + 2, device, 4, DEFAULT_STREAM), "overlaps"),
        (lambda: emulator.memset(host.ctypes.data, 0, 4, DEFAULT_STREAM), "no memory of the device"),
        (lambda: emulator.free(device + 4), "only a live device block"),
        (lambda: emulator.free_host(device), "only a live pinned block"),
        (lambda: emulator.synchronize(99), "no stream"),
        (lambda: emulator.get_kernel(emulator.load_module("", ""), "k"), "no kernel 'k'"),
        (lambda: emulator.elapsed_seconds(*[emulator.create_event(timing=True)] * 2), "that were recorded"),
    ]:
        with pytest.raises(DriverError, match=message):
            call()


def test_work_waits_until_it_is_waited_for(emulator, increment):
    stream, pinned, values = emulator.create_stream(), emulator.allocate_host(8), np.int32([1, 2])
    address = upload(emulator, values, stream)
    values[:] = 0
    increment(address, stream)
    emulator.copy_out(pinned, address, 8, stream)
    emulator.synchronize(DEFAULT_STREAM)
    assert words_at(pinned).tolist() == [-1, -1]
    emulator.synchronize(stream)
    assert words_at(pinned).tolist() == [2, 3]


def test_events_order_streams_and_time_them(emulator, increment):
    stream, (start, end) = emulator.create_stream(), (emulator.create_event(timing=True) for _ in range(2))
    address = upload(emulator, np.int32([1, 2]), stream)
    emulator.record_event(start, stream)
    increment(address, stream)
    emulator.record_event(end, stream)
    increment(address, stream)
    assert download(emulator, address, 2).tolist() == [-1, -1]
    emulator.wait_event(DEFAULT_STREAM, end)
    assert download(emulator, address, 2).tolist() == [2, 3]
    assert emulator.elapsed_seconds(start, end) > 0


def test_a_fault_reaches_whoever_waits_and_only_once(emulator, increment):
    stream, event = emulator.create_stream(), emulator.create_event()
    increment(0, stream)
    emulator.record_event(event, stream)
    emulator.wait_event(DEFAULT_STREAM, event)
    emulator.free(emulator.allocate(8))
    with pytest.raises(DriverError, match="no memory of the device"):
        emulator.synchronize(DEFAULT_STREAM)
    emulator.synchronize(stream)


def test_a_graph_repeats_its_launches(emulator):
    kernel = emulator.get_kernel(emulator.load_module(kernel_text("%result = add i32 %x, 1"), ""), "k")
    stream, address = emulator.create_stream(), upload(emulator, np.int32([10, 20]))
    graph = emulator.create_graph([KernelLaunch(kernel, (1, 1, 1), (2, 1, 1), 0, [address, address])] * 2)
    for _ in range(3):
        emulator.launch_graph(graph, DEFAULT_STREAM)
    assert download(emulator, address, 2).tolist() == [16, 26]
    emulator.free(address)
    emulator.launch_graph(graph, stream)
    with pytest.raises(DriverError, match="has been freed"):
        emulator.synchronize_device()


def test_a_finalizer_may_free_during_a_launch(emulator, increment, monkeypatch):
    address, doomed, run_once = upload(emulator, np.int32([1, 2])), [emulator.allocate(8)], launches._run

    def free_and_run(*arguments, **options):
        if doomed:
            emulator.free(doomed.pop())
        run_once(*arguments, **options)

    monkeypatch.setattr(launches, "_run", free_and_run)
    increment(address, DEFAULT_STREAM)
    emulator.memset(address, 0, 4, DEFAULT_STREAM)
    assert download(emulator, address, 2).tolist() == [0, 3]
    emulator.allocate((1 << 20) - 8)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_and_forks():
    def is_right(step):
        return (run(f"{BARRIER}\n%result = add i32 %x, {step}", blocks=20) == np.arange(640) + step).all()

    with ThreadPoolExecutor(3) as pool:
        results = pool.map(is_right, range(9))
        if not (child := os.fork()):
            try:
                os._exit(not is_right(50))
            finally:
                os._exit(2)
        assert all(results)
    assert os.waitpid(child, 0)[1] == 0
