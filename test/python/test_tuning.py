"""tensorc-tune, with made-up times: a candidate is as fast as a test says, and the clock ticks when it is read."""

import itertools
import os
import random
import signal
from functools import partial

import numpy as np
import pytest

import tensorc
from tensorc.checking.inputs import Inputs
from tensorc.cli import compile as compile_command
from tensorc.cli import run as run_command
from tensorc.cli import tune
from tensorc.compiling.progress import Progress
from tensorc.ir.diagnostics import Error
from tensorc.passes.pipeline import CPUPipeline
from tensorc.tuner import search
from tensorc.tuner.comparisons import MOST_PAIRS, Pair, is_gain
from tensorc.tuner.dispatches import Dispatch
from tensorc.tuner.files import Key, Record, read_records, update_records
from tensorc.tuner.search import Search
from tensorc.tuner.trials import Trials
from tensorc.tuner.variants import Build, Sample, Tuned, Variant, Workload

OTHER_ENTRY = """module {
  // Of another machine.
  module attributes {tensorc.dispatch = "1", tensorc.target = "other", tensorc.tuning = [{op = 0, loops = "4"}]} {}
}"""


def product(rows="32", name="main", weight=0.5, start=0.0):
    a, b, c = f"tensor<{rows}x8xf32>", "tensor<8x16xf32>", f"tensor<{rows}x16xf32>"
    return f"""func.func @{name}(%a: {a}) -> {c} {{
      %b = arith.constant dense<{(np.arange(128).reshape(8, 16) * weight).tolist()}> : {b}
      %start = arith.constant {start} : f32
      %c0 = arith.constant 0 : index
      %rows = tensor.dim %a, %c0 : {a}
      %empty = tensor.empty({"%rows" * (rows == "?")}) : {c}
      %c = linalg.fill ins(%start : f32) outs(%empty : {c}) -> {c}
      %r = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      return %r : {c}
    }}"""


def workload_of(text, *arrays):
    build = Build(tensorc.parse(text), CPUPipeline("tiny"), None, 2, Progress())
    return Workload(build, "main", Inputs(list(arrays)))


def rows_of(count):
    return np.arange(count * 8, dtype=np.float32).reshape(count, 8)


@pytest.fixture(scope="module")
def workload():
    return workload_of(product(), rows_of(32))


@pytest.fixture(autouse=True)
def one_candidate_at_a_time(monkeypatch):
    monkeypatch.setattr(search, "_MOST_AT_ONCE", 1)


def timer(tuned=500, whole=None):
    """Every dispatch takes 1000 ns without tuning."""

    def sample(variant):
        dispatches = variant.workload.build.dispatches
        parts = {name: tuned if each in variant.tuning else 1000 for each in dispatches for name in each.names}
        return Sample(whole or sum(parts.values()), parts)

    return sample


def searched(workload, path, timer, tries=1, on_line=lambda line: None):
    """Gives what the search says. The time is up once so many candidates have been judged."""
    lines, progress = [], Progress()

    def say(line):
        lines.append(line)
        on_line(line)

    def clock():
        is_over = os.getpid() == parent and progress.activity.startswith(f"{tries} tried")
        return 100.0 if is_over and next(readings) else 0.0

    parent, readings = os.getpid(), itertools.count()
    Search(workload, path, say, progress, timer, clock).run(100)
    return "\n".join(lines)


def scheduled(text, path):
    return str(tensorc.run_passes(text, [CPUPipeline("tiny", compile_to="tile", tuning=path and str(path))]))


@pytest.fixture
def tuning(workload, tmp_path):
    searched(workload, path := tmp_path / "tuning.mlir", timer())
    return path


def test_a_gain_is_written_and_applied(workload, tmp_path):
    said = searched(workload, path := tmp_path / "tuning.mlir", timer())
    assert "main_dispatch_0: 2.00x with tasks, 4 to a thread" in said
    assert said.endswith("@main: from 0.001 to 0.0005 ms, 2.00x")
    text = path.read_text()
    assert "// main_dispatch_0, 32x16 over 8 on 32x8xf32" in text
    assert "// from 0.001 to 0.0005 ms, 2.00x on 2 threads" in text
    assert '{op = 1, loops = "32x16x8", lowering_config = #iree_cpu.lowering_config<distribution = [' in text
    assert scheduled(product(), path) != scheduled(product(), "")
    found = tensorc.compile(product(), "tiny", tuning=path)["main"](rows_of(32))
    np.testing.assert_array_equal(found, rows_of(32) @ (np.arange(128).reshape(8, 16) * 0.5))


@pytest.mark.filterwarnings("error")
def test_an_entry_outlasts_new_names_and_weights(tuning):
    other = product(name="renamed", weight=3.0)
    assert scheduled(other, tuning) != scheduled(other, "")


def test_an_entry_that_does_not_fit_is_ignored_with_a_remark(tuning):
    with pytest.warns(UserWarning, match=r"tuning.mlir:5:3: remark: .* its dispatch has changed"):
        assert scheduled(product("33"), tuning) == scheduled(product("33"), "")
    with pytest.warns(UserWarning, match="remark: .* but the target is"):
        tensorc.compile(product(), tuning=tuning)


def test_the_key_of_the_cache_covers_the_file(tuning, cache_folder, tmp_path):
    def code():
        tensorc.compile(product(), "tiny", tuning=tuning).save(tmp_path / "saved.tc")
        return (tmp_path / "saved.tc").read_bytes()

    tuned = code()
    tuning.write_text("module {}")
    assert code() != tuned


def test_a_small_gain_is_not_kept(workload, tmp_path):
    said = searched(workload, path := tmp_path / "tuning.mlir", timer(tuned=980))
    assert "the time is up" in said and "no schedule is clearly faster" in said
    assert not read_records(path)


def test_a_search_says_that_it_has_run_out_of_candidates(workload, tmp_path, monkeypatch):
    monkeypatch.setattr(Dispatch, "candidates", lambda dispatch, choices, threads: [])
    assert "0 for faults; there are no more" in searched(workload, tmp_path / "tuning.mlir", timer())


def test_a_program_that_is_no_faster_as_a_whole_keeps_its_earlier_entries(workload, tmp_path):
    (path := tmp_path / "tuning.mlir").write_text(OTHER_ENTRY)
    before = read_records(path)
    said = searched(workload, path, timer(whole=2000))
    assert "2.00x with" in said and "as a whole the tuned program is no faster" in said
    assert read_records(path) == before


def test_a_search_continues_from_its_output(workload, tmp_path):
    (path := tmp_path / "tuning.mlir").write_text(OTHER_ENTRY)
    searched(workload, path, timer())
    before = read_records(path)
    assert [record.comment[0][:15] for record in before.values()] == ["Of another mach", "main_dispatch_0"]
    said = searched(workload, path, timer())
    assert "continuing from 1 of the 2 entries" in said and "x with" not in said and said.endswith("2.00x")
    assert read_records(path) == before


def test_a_further_search_must_beat_the_entries_that_it_continued_from(workload, tuning):
    before = read_records(tuning)
    (earlier,) = (record.choices for record in before.values())

    def sample(variant):
        (dispatch,) = variant.workload.build.dispatches
        tuned = variant.tuning.get(dispatch)
        is_luck_over = any("x with" in line for line in lines)
        own = 1000 if tuned is None else 500 if tuned.choices == earlier else 750 if is_luck_over else 250
        return Sample(own, dict.fromkeys(dispatch.names, own))

    lines = []
    said = searched(workload, tuning, sample, on_line=lines.append)
    assert "2.00x with" in said and "as a whole the tuned program is no faster" in said
    assert read_records(tuning) == before


def test_a_search_replaces_an_entry_whose_op_is_gone(workload, tuning):
    before = read_records(tuning)
    tuning.write_text(tuning.read_text().replace("op = 1", "op = 7"))
    assert "continuing from 0 of the 1 entry" in searched(workload, tuning, timer())
    assert read_records(tuning) == before


def test_an_interrupt_keeps_the_best_so_far(tmp_path, monkeypatch, capfd):
    def interrupted_search(workload, path, say, progress):
        def on_line(line):
            if "2.00x with" in line:
                raise KeyboardInterrupt

        searched(workload, path, timer(), tries=2, on_line=on_line)

    monkeypatch.setattr(tune, "Search", interrupted_search)
    (source := tmp_path / "model.mlir").write_text(product())
    assert tune.main([str(source), "-o", str(path := tmp_path / "tuning.mlir"), "--target=tiny"]) == 130
    assert "has the gains so far" in capfd.readouterr().err
    assert len(read_records(path)) == 1


def test_an_interrupt_before_any_gain_says_so(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(Search, "run", lambda search, seconds: signal.default_int_handler(signal.SIGINT, None))
    (source := tmp_path / "model.mlir").write_text(product())
    (path := tmp_path / "tuning.mlir").write_text(OTHER_ENTRY)
    assert tune.main([str(source), "-o", str(path), "--target=tiny"]) == 130
    assert "interrupted before any gain" in capfd.readouterr().err


COMMENTED = """// For the build server.
module {
  // Stays on one thread.

  // main_dispatch_3, 4 on 4xf32, from "add"
  // from 2 to 1 ms, 2.00x on 1 thread
  module attributes {tensorc.dispatch = "1", tensorc.target = "a // b", tensorc.tuning = [  // Was 8.
    //   {op = 0, loops = "8"}
  ]} {}
  module attributes {tensorc.dispatch = "2", tensorc.target = "other", tensorc.tuning = []} {}
}
// The end."""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_comments_outlast_a_rewrite_and_a_new_gain(tmp_path, encoding):
    (path := tmp_path / "tuning.mlir").write_text(COMMENTED, encoding, newline="\r\n")
    update_records(path, {Key("1", "a // b"): Record((), ("from 2 to 0.5 ms, 4.00x on 2 threads",))})
    assert [record.comment for record in read_records(path).values()] == [
        ("Stays on one thread.", "Was 8.", '  {op = 0, loops = "8"}', "from 2 to 0.5 ms, 4.00x on 2 threads"),
        ("The end.",),
    ]
    assert (text := path.read_text()).splitlines()[1:3] == ["// For the build server.", "module {"]
    update_records(path, {})
    assert path.read_text() == text


def test_an_only_entry_that_is_commented_out_stays(tmp_path):
    entry = OTHER_ENTRY.splitlines()[2].strip()
    (path := tmp_path / "tuning.mlir").write_text(OTHER_ENTRY.replace(entry, f"// {entry}"))
    update_records(path, {})
    assert f"// {entry}\n" in path.read_text() and not read_records(path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tuning": OTHER_ENTRY}, "tuning is text of several lines, but must be the path"),
        ({"fast_math": "false"}, "fast_math is 'false', but must be True or False"),
    ],
)
def test_an_option_of_the_wrong_kind_is_an_error(options, message):
    with pytest.raises(Error, match=message):
        tensorc.compile(product(), **options)


def _fail(dispatch, choices):
    raise Error("error: no registers")


def _crash(dispatch, choices):
    os.kill(os.getpid(), signal.SIGSEGV)


def _miscompile(dispatch, choices, compile=Dispatch.compile):
    job = dispatch.job._replace(text=dispatch.job.text.replace("arith.addf", "arith.subf"))
    return compile(Dispatch(job, dispatch.names), choices)


@pytest.mark.parametrize(
    ("compile", "scale", "reason"),
    [
        (_fail, 1, "fails to compile: no registers"),
        (_crash, 1, "fails to compile: it ends with SIGSEGV"),
        (_miscompile, 1, "gives other values in result[0]"),
        # On zeros the program can't tell.
        (_miscompile, 0, "by itself gives other values in result[0]"),
    ],
)
def test_a_faulty_candidate_is_dropped_and_reported(workload, tmp_path, monkeypatch, compile, scale, reason):
    monkeypatch.setattr(Dispatch, "compile", compile)
    said = searched(workload._replace(inputs=Inputs([rows_of(32) * scale])), path := tmp_path / "t.mlir", timer())
    assert f"which {reason}" in said and "dropped 1 for faults" in said
    assert not read_records(path)


def test_only_the_version_that_runs_is_tuned():
    workload = workload_of(product("?"), rows_of(1))
    (dispatch,) = workload.build.dispatches
    for version, (count, loops) in enumerate([(1, "1x16x8"), (3, "?x16x8"), (9, "?x16x8")]):
        trials = Trials(workload._replace(inputs=Inputs([rows_of(count)])), timer(), lambda: 0.0)
        dispatch.version = trials.version_taken(dispatch)
        assert dispatch.version == version
        chosen = {(each["op"], each["loops"]) for candidate in dispatch.candidates((), 2) for each in candidate.choices}
        assert chosen == {(2 * version + 1, loops)}


def test_candidates_of_many_kinds_give_the_same_values(workload):
    (dispatch,) = workload.build.dispatches
    candidates = list(dispatch.candidates((), 2))[:5]
    assert len({dispatch.outcome(each.choices) for each in candidates}) >= 4
    (expected,) = Variant(workload, {}).outcomes()
    for each in candidates:
        variant = Variant(workload, {dispatch: Tuned(each.choices, dispatch.compile(each.choices))})
        np.testing.assert_array_equal(*(x.outputs[0, "result", 0].array for x in (*variant.outcomes(), expected)))
    assert variant.sample().parts.keys() == {"main_dispatch_0"}


def verdict(own, follower=0, rest=0, noise=0, seed=0):
    """For a candidate that changes those times by so much, out of 1000 each."""
    jitter, pairs = partial(random.Random(seed).expovariate, 1), []

    def sample(*changes):
        times = [1000 + change + noise * jitter() for change in changes]
        return Sample(sum(times), dict(zip("abc", times, strict=True)))

    while (answer := is_gain(pairs, "a", "ab")) is None:
        pairs.append(Pair(sample(0, 0, 0), sample(own, follower, rest)))
    assert len(pairs) <= MOST_PAIRS
    return answer


def test_a_gain_must_exceed_the_noise():
    assert sum(verdict(0, noise=200, seed=seed) for seed in range(200)) <= 2
    assert sum(verdict(-200, noise=50, seed=seed) for seed in range(200)) >= 180


def test_time_that_moves_to_another_dispatch_is_no_gain():
    assert verdict(-100) and verdict(0, follower=-100)
    assert not verdict(-100, follower=90) and not verdict(-100, rest=150)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("saved.tc -o tuning.mlir", "'saved.tc' is a saved program, which holds no IR"),
        ("model.mlir -o tuning.mlir --target=sm_80", "only the schedules of a CPU can be tuned"),
        ("model.mlir -o model.mlir", "would replace the input"),
        ("model.mlir -o -", "-o must name a file"),
        ("model.mlir -o .", "'.' is not a plain file"),
        ("model.mlir -o absent/tuning.mlir", "can't write 'absent/tuning.mlir'"),
        ("model.mlir -o tuning.mlir --seconds=0", "--seconds is 0.0, but must be positive"),
        ("model.mlir -o damaged.mlir", "it must be a tuning file; repair it, delete it or name another"),
    ],
)
def test_bad_input_is_an_error_that_changes_no_file(tmp_path, monkeypatch, capfd, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model.mlir").write_text(text := "func.func @main() { return }")
    (tmp_path / "damaged.mlir").write_text(OTHER_ENTRY[:-9])
    tensorc.compile(text).save("saved.tc")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert tune.main(arguments.split()) in (1, 2)
    assert message in capfd.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_other_commands_take_a_tuning(tuning, tmp_path, capfd):
    (source := tmp_path / "model.mlir").write_text(product())
    flags, saved = [f"--tuning={tuning}"], str(tmp_path / "saved.tc")
    assert compile_command.main([str(source), *flags, "--target=tiny", "--compile-to=dispatch"]) == 0
    assert "tensorc.tuning = [" in capfd.readouterr().out
    assert compile_command.main([str(source), *flags, "--target=tiny", "-o", saved]) == 0
    assert run_command.main([saved, *flags]) == 2
    assert "--tuning can't change it" in capfd.readouterr().err
    assert compile_command.main([str(source), *flags, "--target=sm_80", "-o", saved]) == 2
    assert "a tuning file needs a CPU target" in capfd.readouterr().err
    assert run_command.main([str(source), f"--tuning={source}"]) == 1
    assert "error: expected an entry of a tuning file" in capfd.readouterr().err
