"""Dispatches are compiled apart: in other processes, through the cache, and with the same outcome either way."""

import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import psutil
import pytest

import tensorc
from tensorc.backend.driver import compile_to_llvm
from tensorc.compiling import units
from tensorc.compiling.executables import compile_model
from tensorc.compiling.models import Model
from tensorc.passes.pipeline import CPUPipeline
from tensorc.passes.vector.vectorize import Vectorize
from tensorc.rewrite.observers import warn
from tensorc.runtime.program import CompiledProgram
from tensorc.runtime.saved import saved_parts
from tensorc.system import workers

ROOT = Path(__file__).parents[2]
ENVIRONMENT = os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{Path(__file__).parent}"}


def layers(sizes, name="main"):
    """Independent lookups, each a dispatch that fails on an index out of range. Lookup n is on line 5 + 7 * n."""
    types = [f"tensor<{size}xf32>" for size in sizes]
    arguments = "".join(f", %i{n}: tensor<{size}xindex>" for n, size in enumerate(sizes))
    body = "".join(
        f"""  %e{n} = tensor.empty() : tensor<{size}xf32>
  %r{n} = linalg.generic {{indexing_maps = [#map, #map], iterator_types = ["parallel"]}} ins(%i{n} : tensor<{size}xindex>) outs(%e{n} : tensor<{size}xf32>) {{
  ^bb0(%i: index, %o: f32):
    %x = tensor.extract %table[%i] : tensor<4xf32>
    linalg.yield %x : f32
  }} -> tensor<{size}xf32>

"""  # noqa: E501
        for n, size in enumerate(sizes)
    )
    results = ", ".join(f"%r{n}" for n in range(len(sizes)))
    head = (
        f"#map = affine_map<(d0) -> (d0)> func.func @{name}(%table: tensor<4xf32>{arguments}) -> ({', '.join(types)})"
    )
    return f"{head} {{\n{body}  return {results} : {', '.join(types)}\n}}"


def inputs(sizes, bad=None):
    return [np.float32([5, 6, 7, 8]), *(np.full(size, 9 if n == bad else n % 4) for n, size in enumerate(sizes))]


def saved(text, cache=False, target="host"):
    return b"".join(saved_parts(compile_model(Model(tensorc.parse(text)), {"target": target}, cache)))


@pytest.fixture
def jobs_here(monkeypatch):
    """Grows with each dispatch that is compiled. No worker starts."""
    jobs, run_job = [], units.run_job
    monkeypatch.setattr(units, "run_job", lambda job: jobs.append(job) or run_job(job))
    monkeypatch.setenv("TENSORC_COMPILE_PROCESSES", "1")
    return jobs


@pytest.fixture
def only_workers(monkeypatch):
    """Even one dispatch gets a worker, and this process leaves every job to the workers."""

    def results(self):
        for _ in range(self._unfinished):
            job, result = self._returned.get(timeout=300)
            yield job, result

    monkeypatch.setattr(workers.Workers, "results", results)
    monkeypatch.setattr(units, "_JOBS_FOR_A_WORKER", 1)
    monkeypatch.setenv("TENSORC_COMPILE_PROCESSES", "3")


def test_the_bytes_are_the_same_from_any_process_and_from_the_cache(cache_folder, request):
    text = (ROOT / "examples/feed_forward.mlir").read_text()
    alone = saved(text)
    request.getfixturevalue("only_workers")
    assert saved(text, cache=True) == alone
    (program,) = cache_folder.glob("programs/*.tc")
    program.unlink()
    assert saved(text, cache=True) == alone
    assert psutil.Process().children() == []


@pytest.mark.parametrize("target", ["x86-64-v3", "neoverse-n1"])
def test_watching_the_passes_changes_no_byte(target):
    for text in (layers([3, 40, 3]), (ROOT / "examples/feed_forward.mlir").read_text()):
        watched = compile_to_llvm(tensorc.parse(text), CPUPipeline(target))
        assert b"".join(saved_parts(watched)) == saved(text, target=target)


def test_only_a_changed_layer_is_compiled_again(cache_folder, jobs_here):
    tensorc.compile(layers([3, 5, 7]))
    assert len(jobs_here) == 3
    # Neither the name, nor the lines, nor the order is part of a key.
    sizes = [7, 6, 3]
    function = tensorc.compile("\n\n" + layers(sizes, "other"))["other"]
    assert ["tensor<6xf32>" in job.text for job in jobs_here[3:]] == [True]
    assert [result.tolist() for result in function(*inputs(sizes))] == [[5] * 7, [6] * 6, [7] * 3]
    for bad in range(3):
        with pytest.raises(tensorc.Error, match=f"^<string>:{7 + 7 * bad}:"):
            function(*inputs(sizes, bad))
    rows = [row.dispatch for row in function.profile(lambda: function(*inputs(sizes)))]
    expected = [(f"other_dispatch_{n}", 5 + 7 * n, str(size)) for n, size in enumerate(sizes)]
    assert sorted((row.name, row.location.line, row.loops) for row in rows) == expected


def test_equal_dispatches_that_fail_at_different_lines_are_one_job(jobs_here):
    function = tensorc.compile(layers([3, 3]))["main"]
    assert len(jobs_here) == 1
    for bad in range(2):
        with pytest.raises(tensorc.Error, match=f"^<string>:{5 + 7 * bad}:"):
            function(*inputs([3, 3], bad))


def test_a_damaged_dispatch_is_compiled_again(cache_folder, jobs_here):
    tensorc.compile(layers([3]))
    (entry,) = cache_folder.glob("programs/*.dispatch")
    entry.write_bytes(entry.read_bytes()[:-1] + b"!")
    assert tensorc.compile(layers([3], "other"))["other"](*inputs([3])).tolist() == [5] * 3
    assert len(jobs_here) == 2


def test_dispatches_share_a_uniform_constant():
    callee = """func.func private @{0}(%i: index) -> f32 {{
      %own = arith.constant dense<[{1}.0, 0.0]> : tensor<2xf32>
      %shared = arith.constant dense<0.5> : tensor<1000xf32>
      %a = tensor.extract %own[%i] : tensor<2xf32>
      %b = tensor.extract %shared[%i] : tensor<1000xf32>
      %sum = arith.addf %a, %b : f32
      return %sum : f32
    }}"""
    text = f"""{callee.format("f", 1)} {callee.format("g", 2)}
    func.func @main(%i: index) -> (f32, f32) {{
      %f = call @f(%i) : (index) -> f32
      %g = call @g(%i) : (index) -> f32
      return %f, %g : f32, f32
    }}"""
    module = tensorc.run_passes(text, "record-target,bufferize")
    program = compile_to_llvm(module, CPUPipeline(compile_from="lower"))
    assert sorted(entry.size for entry in program.globals) == [8, 8, 4000]
    assert CompiledProgram(program)["main"](0) == (1.5, 2.5)


def test_an_error_in_a_dispatch_points_at_the_users_line(monkeypatch):
    def refuse(self, function):
        if not function.is_public:
            raise function.error(f"is @{function.sym_name}")

    monkeypatch.setattr(Vectorize, "run", refuse)
    with pytest.raises(tensorc.Error, match=r"^<string>:3:.* is @main_dispatch_0"):
        tensorc.compile(layers([3]))


def test_a_warning_in_a_dispatch_points_there_too_and_comes_each_time(cache_folder, monkeypatch):
    monkeypatch.setattr(Vectorize, "run", lambda self, function: function.is_public or warn(function, "take care"))
    for name in ("first", "second"):
        with pytest.warns(UserWarning, match="^<string>:3:.* take care") as warned:
            assert tensorc.compile(layers([3], name))[name](*inputs([3])).tolist() == [5] * 3
        assert len(warned) == 1


def test_a_bug_in_a_dispatch_names_the_whole_pipeline(monkeypatch):
    monkeypatch.setattr(Vectorize, "run", lambda self, function: function.is_public or 1 / 0)
    with pytest.raises(ZeroDivisionError) as raised:
        tensorc.compile(layers([3]))
    assert "--pass-pipeline='builtin.module(tensorc-cpu-pipeline)'" in raised.value.__notes__[0]


def test_a_small_program_starts_no_worker(monkeypatch):
    monkeypatch.setenv("TENSORC_COMPILE_PROCESSES", "8")
    started = []
    monkeypatch.setattr(workers.Workers, "_employ", lambda *arguments: started.append(arguments))
    tensorc.compile(layers([3, 4]))
    assert started == []


@pytest.mark.parametrize("setting", ["0", "-1", "many"])
def test_a_bad_number_of_processes_is_an_error(monkeypatch, setting):
    monkeypatch.setenv("TENSORC_COMPILE_PROCESSES", setting)
    with pytest.raises(tensorc.Error, match=f"TENSORC_COMPILE_PROCESSES is '{setting}', but must be a positive"):
        tensorc.compile(layers([3]))


def script(tmp_path, text):
    """A script with no `__main__` guard, beside a module of jobs."""
    (tmp_path / "jobs.py").write_text(
        textwrap.dedent("""
        import os, time
        def same(): return 0
        def own_process(job): return os.getpid()
        def die_in_worker(parent): return "here" if os.getpid() == parent else os._exit(1)
        def hang(path):
            with open(path, "w") as pipe:
                print(os.getpid(), file=pipe)
            time.sleep(600)
        """)
    )
    head = "import os, signal, threading, time, jobs\nfrom tensorc.system.workers import Workers\n"
    (tmp_path / "script.py").write_text(head + textwrap.dedent(text))
    return subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, env=ENVIRONMENT, stdout=subprocess.PIPE)


def test_workers_serve_a_thread_of_an_unguarded_script_and_may_die(tmp_path):
    text = """
    print("once")
    def work(function, identity=jobs.same):
        with Workers(function, identity) as workers:
            workers.hire(1)
            workers.submit([os.getpid()])
            while workers._returned.empty() and workers._feeders[0][0].is_alive():
                time.sleep(0.01)
            ((_, result),) = workers.results()
        print({os.getpid(): "here", "here": "here"}.get(result, "there"))
    for arguments in ([jobs.own_process], [jobs.die_in_worker], [jobs.own_process, os.getpid]):
        thread = threading.Thread(target=work, args=arguments)
        thread.start()
        thread.join()
    """
    with script(tmp_path, text) as process:
        assert process.stdout.read().split() == [b"once", b"there", b"here", b"here"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_its_parent(tmp_path, ending):
    os.mkfifo(tmp_path / "started")
    text = """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with Workers(jobs.hang, jobs.same) as workers:
            workers.hire(1)
            workers.submit(["started"])
            time.sleep(600)
    except KeyboardInterrupt:
        time.sleep(600)
    """
    with script(tmp_path, text) as process:
        try:
            worker = psutil.Process(int((tmp_path / "started").read_text()))
            process.send_signal(ending)
            # Where nothing adopts orphans, a dead one stays in the table.
            for _ in range(600):
                if not psutil.wait_procs([worker], 0.1)[1] or is_zombie(worker):
                    break
            else:
                worker.kill()
                pytest.fail("the worker still runs")
        finally:
            process.kill()


def is_zombie(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
