"""State under calls from several threads, and forks while other threads are inside tensorc."""

import gc
import importlib
import os
import signal
import subprocess
import sys
import threading
import types
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.convention.functions import signature_of
from tensorc.ir.collector import collector_paused
from tensorc.runtime import library
from tensorc.system import imports
from tensorc.system.forks import inside_tensorc
from tensorc.system.llvm import LLVM_LOCK
from tensorc.system.turns import Turns
from tensorc.target.host import host_cpu

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

ROOT = Path(__file__).parents[2]
COUNTERS = """
util.global private mutable @counts = dense<0> : tensor<50000xi32>
func.func @step() -> tensor<50000xi32> {
  %ones = arith.constant dense<1> : tensor<50000xi32>
  %before = util.global.load @counts : tensor<50000xi32>
  %after = arith.addi %before, %ones : tensor<50000xi32>
  util.global.store %after, @counts : tensor<50000xi32>
  return %after : tensor<50000xi32>
}"""
MAKERS = {
    "compiled": (tensorc.compile, 500),
    "interpreted": (tensorc.interpret, 200),
    "sanitized": (partial(tensorc.interpret, sanitize=True), 20),
}


def in_child(is_well):
    """Whether that holds in a forked child, which may not hang."""
    if not (child := os.fork()):
        try:
            signal.alarm(60)
            os._exit(not is_well())
        finally:
            os._exit(2)
    return os.waitpid(child, 0)[1] == 0


@contextmanager
def in_other_thread(manager):
    inside, may_leave = threading.Event(), threading.Event()

    def stay():
        with manager:
            inside.set()
            may_leave.wait()

    thread = threading.Thread(target=stay)
    thread.start()
    inside.wait()
    try:
        yield
    finally:
        may_leave.set()
        thread.join()


def whole_count(step):
    (count,) = np.unique(step())
    return count


@pytest.mark.parametrize("kind", MAKERS)
def test_calls_that_share_state_take_turns(kind):
    make, calls = MAKERS[kind]
    step = make(COUNTERS)["step"]
    with ThreadPoolExecutor(4) as executor:
        ends = list(executor.map(lambda _: step()[[0, -1]].tolist(), range(calls)))
    assert sorted(ends) == [[count, count] for count in range(1, calls + 1)]


def test_a_program_of_the_first_format_takes_turns():
    name = f"version-1-{'x86-64' if host_cpu().is_x86 else 'cortex-a53'}.tc"
    accumulate = tensorc.load(Path(__file__).parent / "Inputs" / "saved" / name)["accumulate"]
    with in_other_thread(accumulate._instance.turns._running):
        waiter = threading.Thread(target=accumulate, args=[5])
        waiter.start()
        waiter.join(0.05)
        assert waiter.is_alive()
    waiter.join()
    assert accumulate(0)[0] == 15


@pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])
def test_calls_with_no_state_run_at_once(make):
    meet = make("""
        func.func @meet(%own: memref<i32>, %other: memref<i32>) {
          %one = arith.constant 1 : i32
          memref.store %one, %own[] : memref<i32>
          scf.while : () -> () {
            %flag = memref.load %other[] : memref<i32>
            %is_absent = arith.cmpi ne, %flag, %one : i32
            scf.condition(%is_absent)
          } do {
            scf.yield
          }
          return
        }""")["meet"]
    first, second = np.zeros((), np.int32), np.zeros((), np.int32)
    with ThreadPoolExecutor(2) as executor:
        list(executor.map(meet, (first, second), (second, first)))
    assert first == second == 1


@pytest.mark.parametrize("kind", ["compiled", "interpreted"])
def test_a_child_gets_whole_state_while_other_threads_call(kind):
    step, stop = MAKERS[kind][0](COUNTERS)["step"], threading.Event()

    def keep_calling():
        while not stop.is_set():
            step()

    with ThreadPoolExecutor(2) as executor:
        callers = [executor.submit(keep_calling) for _ in range(2)]
        outcomes = [in_child(lambda: whole_count(step) + 1 == whole_count(step)) for _ in range(8)]
        stop.set()
    assert all(outcomes) and [caller.result() for caller in callers] == [None, None]


def test_a_turn_ends_with_an_error_and_may_hold_calls_and_forks():
    turns = Turns()
    with pytest.raises(ZeroDivisionError):
        turns.run(lambda: turns.run(lambda: 1 / 0))
    assert turns.run(in_child, lambda: turns.run(int, 1))
    with ThreadPoolExecutor(1) as executor:
        assert executor.submit(turns.run, int, 1).result() == 1


def test_a_child_compiles_after_a_fork_in_the_middle_of_an_import():
    code = f"""
import gc, os, signal, sys, threading, time, tensorc
thread = threading.Thread(target=lambda: tensorc.compile({COUNTERS!r}))
thread.start()
while "tensorc.passes.pipeline" not in sys.modules:
    time.sleep(0.0001)
if not (child := os.fork()):
    signal.alarm(60)
    os._exit(tensorc.compile({COUNTERS!r})["step"]()[0] != 1 or not gc.isenabled())
sys.exit(os.waitpid(child, 0)[1] != 0)"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_fork_does_not_wait_for_a_compile():
    with in_other_thread(inside_tensorc()), in_other_thread(collector_paused()):
        assert in_child(lambda: gc.isenabled() and in_child(lambda: tensorc.parse(COUNTERS)))


@pytest.fixture
def meeting(monkeypatch, tmp_path):
    """Events that a test shares with the modules that it writes to `tmp_path`."""
    module = types.ModuleType("meeting")
    module.has_begun, module.may_end = threading.Event(), threading.Event()
    monkeypatch.setitem(sys.modules, "meeting", module)
    monkeypatch.syspath_prepend(tmp_path)
    yield module
    module.may_end.set()
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


def import_inside(name):
    with inside_tensorc():
        return import_module(name)


def until_a_fork_waits(monkeypatch):
    waits, wait_for = threading.Event(), imports.wait_for
    monkeypatch.setattr(imports, "wait_for", lambda lock: (waits.set(), wait_for(lock))[1])
    return waits


def test_a_fork_waits_for_an_idle_import_and_stalls_no_other_thread(meeting, tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text("import meeting\nmeeting.has_begun.set()\nIS_WHOLE = meeting.may_end.wait(60)")
    step, waits = tensorc.interpret(COUNTERS)["step"], until_a_fork_waits(monkeypatch)
    with ThreadPoolExecutor(1) as executor:
        executor.submit(import_inside, "slow")
        assert meeting.has_begun.wait(60)
        outcomes = []
        forker = threading.Thread(target=lambda: outcomes.append(in_child(lambda: import_module("slow").IS_WHOLE)))
        forker.start()
        assert waits.wait(60)
        assert whole_count(step) == whole_count(tensorc.compile(COUNTERS, cache=False)["step"]) == 1
        assert forker.is_alive()
        meeting.may_end.set()
        forker.join()
    assert outcomes == [True]


def test_an_import_that_a_fork_waits_for_may_log(tmp_path):
    (tmp_path / "logs.py").write_text(
        "import logging, __main__\n__main__.has_begun.set()\n__main__.waits.wait()\nlogging.getLogger('logs')"
    )
    code = f"""
import os, signal, sys, threading, tensorc, logging
from tensorc.system import forks, imports
signal.alarm(60)
sys.path.append({str(tmp_path)!r})
has_begun, waits, wait_for = threading.Event(), threading.Event(), imports.wait_for
imports.wait_for = lambda lock: (waits.set(), wait_for(lock))[1]
threading.Thread(target=forks.inside_tensorc()(__import__), args=["logs"]).start()
has_begun.wait()
if not (child := os.fork()):
    os._exit(__import__("logs").logging is not logging)
sys.exit(os.waitpid(child, 0)[1] != 0)"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_fork_from_an_import_that_another_thread_waits_for(meeting, tmp_path):
    (tmp_path / "forking.py").write_text("import meeting\nIS_WELL = meeting.fork()")
    (tmp_path / "waiting.py").write_text("import forking")
    waiter = threading.Thread(target=import_inside, args=["waiting"])

    def fork():
        waiter.start()
        while waiter.ident not in importlib._bootstrap._blocking_on or "waiting" not in sys.modules:
            waiter.join(0.01)
        return in_child(lambda: tensorc.parse(COUNTERS))

    meeting.fork = fork
    assert import_module("forking").IS_WELL
    waiter.join()


def test_a_fork_waits_for_llvm(meeting):
    def stay_in_llvm():
        with LLVM_LOCK:
            meeting.has_begun.set()
            meeting.may_end.wait(0.2)

    (thread := threading.Thread(target=stay_in_llvm)).start()
    assert meeting.has_begun.wait(60)
    assert in_child(lambda: whole_count(tensorc.compile(COUNTERS, cache=False)["step"]) == 1)
    thread.join()


def test_dropping_an_emulated_program_does_not_wait_for_llvm():
    text = """func.func @f(%x: tensor<9xf32>) -> tensor<9xf32> {
      %y = math.absf %x : tensor<9xf32>
      return %y : tensor<9xf32>
    }"""
    program = tensorc.compile(text, "sm_80", device="emulator")
    x = program.to_device(-np.ones(9, "f4"))
    results = [program["f"](each) for each in (x, x, x, *[np.ones(9, "f4")] * 3)]
    held = [program, x, results]
    del program, x, results
    with in_other_thread(LLVM_LOCK):
        dropper = threading.Thread(target=lambda: (held.clear(), gc.collect()), daemon=True)
        dropper.start()
        dropper.join(30)
        assert not dropper.is_alive()
    assert tensorc.compile(text, "sm_80", device="emulator")["f"](-np.ones(9, "f4")).sum() == 9


def test_dropping_a_program_does_not_wait_for_llvm():
    program = tensorc.compile(COUNTERS)
    with in_other_thread(LLVM_LOCK):
        del program
        gc.collect()
        assert library._UNUSED
    program = tensorc.compile(COUNTERS)
    assert not library._UNUSED and whole_count(program["step"]) == 1


def test_a_child_computes_a_property_that_another_thread_was_computing(meeting, monkeypatch):
    def stalled(function):
        if threading.current_thread() is not threading.main_thread():
            meeting.has_begun.set()
            meeting.may_end.wait(60)
        return signature_of(function)

    monkeypatch.setattr("tensorc.interpreter.program.signature_of", stalled)
    same = tensorc.interpret("func.func @f(%x: i32) -> i32 { return %x : i32 }")["f"]
    (thread := threading.Thread(target=same, args=[1])).start()
    assert meeting.has_begun.wait(60)
    is_well = in_child(lambda: same(2) == 2)
    meeting.may_end.set()
    thread.join()
    assert is_well


def test_the_collector_is_off_until_the_last_thread_leaves():
    own = collector_paused()
    with in_other_thread(collector_paused()):
        own.__enter__()
    is_paused = not gc.isenabled() and in_child(lambda: not gc.isenabled())
    own.__exit__(None, None, None)
    assert is_paused and gc.isenabled()
