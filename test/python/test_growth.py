"""Work grows no faster than the program, and what a long program becomes still parses and means the same.

Work is counted in Python calls. benchmarks/growth.py has the times, along more axes.
"""

import cProfile
import random
import re
from contextlib import contextmanager

import numpy as np
import pytest

import tensorc
from benchmarks.growing import PROGRAMS
from tensorc.backend.driver import compile_to_llvm
from tensorc.convention.functions import signatures_of
from tensorc.dialects.func import CallLike
from tensorc.passes.buffer.plan_arena.arena import assign_offsets
from tensorc.passes.pipeline import CPUPipeline
from tensorc.rewrite.pipelines import Instrumentation, run_pipeline

pytestmark = pytest.mark.long


def calls_of(profile):
    return sum(entry.callcount for entry in profile.getstats())


class CallCounter(Instrumentation):
    def __init__(self, name):
        self.name, self.profile = name, cProfile.Profile()

    @contextmanager
    def around(self, step, op):
        if step.name == self.name:
            self.profile.enable()
        yield
        self.profile.disable()


def work(program, size, name):
    passes, counter = CPUPipeline(target="x86-64-v3").members(), CallCounter(name)
    run_pipeline(
        passes[: [step.name for step in passes].index(name) + 1], tensorc.parse(PROGRAMS[program](size)), [counter]
    )
    return calls_of(counter.profile)


@pytest.mark.parametrize(
    ("program", "size", "name"),
    [
        ("appends_dynamic", 16, "decompose-tensor-ops"),
        ("assertions", 20, "name-dynamic-sizes"),
        ("blocks", 20, "lift-cf-to-scf"),
        ("call_depth_static", 10, "inline"),
        ("clamped_sizes", 5, "fuse-elementwise-ops"),
        ("concat_dynamic", 16, "decompose-tensor-ops"),
        ("early_exits", 30, "cse"),
        ("equal_sizes", 20, "name-dynamic-sizes"),
        ("initializers", 10, "lower-globals"),
        ("layers_dynamic", 25, "decompose-composite-ops"),
        ("loop_body_static", 40, "fuse-elementwise-ops"),
        ("loops_dynamic", 10, "insert-runtime-checks"),
        ("mutable_globals", 40, "bufferize"),
        ("softmaxes_static", 8, "collapse-dimensions"),
    ],
)
def test_four_times_the_program_takes_about_four_times_the_work(program, size, name):
    work(program, 2, name)
    assert work(program, 4 * size, name) < 6 * work(program, size, name)


def after_input_stage(text):
    """The module as it is read back from its printed form."""
    return tensorc.parse(str(tensorc.run_passes(text, [CPUPipeline(compile_to="input")])))


def test_copies_of_callees_do_not_multiply():
    text = PROGRAMS["call_tree_static"](40)
    assert len(tensorc.run_passes(text, "inline{for-compile},symbol-dce").walk()) < 10 * len(tensorc.parse(text).walk())


@pytest.mark.parametrize("program", ["call_ladder", "public_chain", "entries_of_a_chain"])
def test_inlining_keeps_the_whole_module_in_proportion(program):
    small, large = (
        len(tensorc.run_passes(PROGRAMS[program](n), "inline{for-compile},symbol-dce").walk()) for n in (30, 120)
    )
    assert large < 5 * small


def test_signatures_of_a_chain_take_work_in_proportion():
    def reading(count):
        module = tensorc.parse(PROGRAMS["public_chain"](count))
        with cProfile.Profile() as profile:
            signatures_of(module)
        return calls_of(profile)

    assert reading(200) < 5 * reading(50)


def test_public_functions_that_stay_give_the_same_results():
    text, x = PROGRAMS["public_chain"](30).replace("f32", "i32").replace("mulf", "addi"), np.ones((3, 16), "i4")
    assert any(tensorc.run_passes(text, "inline{for-compile}").find(CallLike))
    program = tensorc.compile(text)
    for level in range(30):
        np.testing.assert_array_equal(program[f"level{level}"](x), x * (level + 2))


def test_callees_that_stay_give_the_same_result():
    depth, x = 12, np.arange(128, dtype="i4").reshape(8, 16)
    text = PROGRAMS["call_tree_dynamic"](depth).replace("f32", "i32").replace("mulf", "addi")
    assert any(tensorc.run_passes(text, "inline{for-compile},symbol-dce").find(CallLike))
    factor = 2
    for _ in range(depth):
        factor = (factor * factor + 1) % 2**32
    np.testing.assert_array_equal(tensorc.compile(text)["main"](x), (x.astype("i8") * factor).astype("i4"))


def test_a_layer_is_inlined_however_often_it_is_called():
    assert not any(tensorc.run_passes(PROGRAMS["call_sites"](300), "inline{for-compile},symbol-dce").find(CallLike))


def test_inlined_regions_nest_no_deeper_than_the_parser_reads():
    levels = "".join(
        f"""func.func private @f{level}(%c: i1, %x: i32) -> i32 {{
          %r = scf.if %c -> i32 {{
            %y = func.call @f{level + 1}(%c, %x) : (i1, i32) -> i32
            %z = arith.addi %x, %y : i32
            scf.yield %z : i32
          }} else {{ scf.yield %x : i32 }}
          return %r : i32
        }}"""
        for level in range(120)
    )
    text = levels.replace("private", "", 1) + "func.func private @f120(%c: i1, %x: i32) -> i32 { return %x : i32 }"
    assert tensorc.interpret(tensorc.parse(str(tensorc.run_passes(text, "inline{for-compile}"))))["f0"](True, 2) == 242


@pytest.mark.parametrize("program", ["concat_dynamic", "appends_dynamic"])
def test_long_concats(program):
    parts = [np.full((number % 3, 16), number, "f4") for number in range(41 if program == "appends_dynamic" else 40)]
    np.testing.assert_array_equal(tensorc.compile(PROGRAMS[program](40))["main"](*parts), np.concatenate(parts))


def test_long_split_is_still_checked():
    split = tensorc.interpret(after_input_stage(PROGRAMS["split"](30)))["main"]
    whole, sizes = np.arange(60 * 16, dtype="f4").reshape(60, 16), [np.zeros(2, "f4")] * 30
    np.testing.assert_array_equal(np.concatenate(split(whole, *sizes)), whole)
    with pytest.raises(tensorc.Error, match="has a slice that reaches outside axis 0"):
        split(whole[:59], *sizes)


def test_long_product_of_sums():
    flags = [number % 16 == 0 for number in range(140)]
    assert tensorc.interpret(after_input_stage(PROGRAMS["products_of_sums"](140)))["main"](*flags).shape == (2**9,)


def test_a_long_chain_of_equalities_needs_no_deep_recursion():
    module = tensorc.run_passes(PROGRAMS["equal_sizes"](1100), "name-dynamic-sizes", verify_each=False)
    assert sum(op.name == "cf.assert" for op in module.walk()) == 1100


def test_buffers_take_the_lowest_free_offsets():
    rng = random.Random(0)
    for _ in range(50):
        sizes = [rng.randrange(5) for _ in range(rng.randint(1, 30))]
        lifetimes = [range(start, start + rng.randint(1, 15)) for start in (rng.randrange(30) for _ in sizes)]
        offsets, taken = assign_offsets(sizes, lifetimes), set()
        for index in sorted(range(len(sizes)), key=lambda index: -sizes[index]):
            places = [
                {(time, at + byte) for time in lifetimes[index] for byte in range(sizes[index])}
                for at in range(offsets[index] + 1)
            ]
            assert [taken.isdisjoint(place) for place in places] == [False] * offsets[index] + [True]
            taken |= places[-1]


def test_placing_buffers_that_all_coexist():
    def placing(count):
        with cProfile.Profile() as profile:
            assign_offsets([64] * count, [range(start, 2 * count - start) for start in range(count)])
        return calls_of(profile)

    assert placing(1000) < 20 * placing(100)


def test_many_results_take_code_in_proportion():
    def translated(count):
        return compile_to_llvm(tensorc.parse(PROGRAMS["results_dynamic"](count)), CPUPipeline()).text

    small, middle, large = (translated(count).count("\n") for count in (60, 120, 180))
    assert large - middle <= middle - small
    arrays = [np.full((number % 3, 16), number, "f4") for number in range(30)]
    for result, array in zip(tensorc.compile(PROGRAMS["results_dynamic"](30))["main"](*arrays), arrays, strict=True):
        np.testing.assert_array_equal(result, -array)


def test_only_glue_goes_unscheduled():
    text = compile_to_llvm(tensorc.parse(PROGRAMS["results_dynamic"](60)), CPUPipeline()).text
    assert re.findall(r'@"([^"]+)".* optnone', text) == ["func.main", "tensorc_entry0"]
    text = compile_to_llvm(tensorc.parse(PROGRAMS["carried_scalars"](600)), CPUPipeline()).text
    assert re.findall(r'@"([^"]+)".* optnone', text) == ["tensorc_entry0"]


def lives_in_blocks(function):
    """How many blocks each value of an LLVM function spans. A slot is no register, and a phi reads on its edge."""
    first, last = {}, {}
    for number, block in enumerate(re.split(r"\n\w+:\n", re.sub(r"  %\S+ = (alloca|phi).*", "", function))):
        first |= dict.fromkeys(re.findall(r"(%v\d+) = " if number else r"%v\d+", block), number)
        last |= dict.fromkeys(re.findall(r"%v\d+(?![.\d])", block), number)
    return [last[name] - start for name, start in first.items()]


@pytest.mark.parametrize("program", ["results_dynamic", "carried_tensors_dynamic"])
def test_values_of_long_glue_do_not_live_through_all_its_blocks(program):
    def liveness(count):
        text = compile_to_llvm(tensorc.parse(PROGRAMS[program](count)), CPUPipeline()).text
        glue = re.findall(r"(?ms)^define[^\n]* optnone.*?^}", text)
        return sum(sum(lives_in_blocks(function)) for function in glue)

    assert 0 < liveness(200) < 6 * liveness(50)


@pytest.mark.parametrize("trips", [0, 3])
def test_many_tensors_go_round_a_loop(trips):
    arrays = [np.full((number % 3, 16), number, "f4") for number in range(40)]
    results = tensorc.compile(PROGRAMS["carried_tensors_dynamic"](40))["main"](*arrays, trips)
    for result, array in zip(results, arrays, strict=True):
        np.testing.assert_array_equal(result, array * (-1) ** trips)
    results = tensorc.compile(PROGRAMS["rotated_tensors"](40))["main"](*arrays, trips)
    for result, array in zip(results, [*arrays[trips:], *(-x for x in arrays[:trips])], strict=True):
        np.testing.assert_array_equal(result, array)
