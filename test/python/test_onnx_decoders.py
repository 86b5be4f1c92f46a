"""ONNX decoders whose past keys and values are state: they compute as before, and a step never copies the cache."""

import ctypes

import numpy as np
import pytest

import tensorc
from tensorc.runtime import native
from tensorc.runtime.native import native_runtime, usable_memory

pytest.importorskip("onnx")

HEADER = '<ir_version: 10, opset_import: ["" : 21, "com.microsoft" : 1]>'
STATE = {"past_*": "present_*"}
DEPTH = 64
PAST = f"float[batch, 2, past, {DEPTH}] past_key, float[batch, 2, past, {DEPTH}] past_value"
NEW = f"float[batch, 2, n, {DEPTH}] x"
RESULTS = "(y, present_key, present_value)"
ATTEND = """
    shape = Shape({key})
    values = Expand({value}, shape)
    keys = Transpose<perm = [0, 1, 3, 2]>({key})
    scores = MatMul(x, keys)
    weights = Softmax(scores)
    {y} = MatMul(weights, values)"""
EXTEND = """
    {key} = Concat<axis = 2>(past_key, x)
    {value} = Concat<axis = 2>(past_value, v)"""
PRESENT = {"key": "present_key", "value": "present_value", "y": "y"}
INNER = {"key": "all_keys", "value": "all_values", "y": "mixed"}
CONCATENATED = f"""{HEADER}
step ({NEW}, {PAST}) => {RESULTS} {{
    v = Neg(x) {(EXTEND + ATTEND).format(**PRESENT)}
}}"""
MERGED = f"""{HEADER}
step ({NEW}, bool[1] use_cache_branch, {PAST}) => {RESULTS} {{
    v = Neg(x)
    y, present_key, present_value = If(use_cache_branch) <
        then_branch = with_past () => (mixed, all_keys, all_values) {{ {(EXTEND + ATTEND).format(**INNER)} }},
        else_branch = without () => (mixed, all_keys, all_values) {{
            all_keys = Identity(x)
            all_values = Identity(v) {ATTEND.format(**INNER)}
        }}>
}}"""
JOINED_IN_A_BRANCH = f"""{HEADER}
step ({NEW}, bool[1] use_cache_branch, {PAST}) => {RESULTS} {{
    v = Neg(x)
    present_key, present_value = If(use_cache_branch) <
        then_branch = with_past () => (all_keys, all_values) {{ {EXTEND.format(**INNER)} }},
        else_branch = without () => (all_keys, all_values) {{
            all_keys = Identity(x)
            all_values = Identity(v)
        }}> {ATTEND.format(**PRESENT).replace("Expand(present_value, shape)", "Identity(present_value)")}
}}"""
GROUPED = f"""{HEADER}
step (float[batch, n, {4 * DEPTH}] q, float[batch, n, {2 * DEPTH}] k, int32[batch] last, int32 total, {PAST})
    => {RESULTS} {{
    v = Neg(k)
    y, present_key, present_value = com.microsoft.GroupQueryAttention<num_heads = 4, kv_num_heads = 2>(
        q, k, v, past_key, past_value, last, total)
}}"""
LONG = 512
"""Tokens whose keys take 256 KiB, which is far more than all else that a step needs."""


def random(*shape):
    return np.random.default_rng(sum(shape)).standard_normal(shape, np.float32) / 4


def assert_follows(main, model, calls, batch, capacity=0):
    """Compares with the model whose past is passed in."""
    plain, past = tensorc.interpret(model)["main"], [np.zeros((batch, 2, capacity, DEPTH), np.float32)] * 2
    for inputs in calls:
        y, *past = plain(*inputs, *past)
        np.testing.assert_allclose(main(*inputs), y, rtol=1e-4, atol=1e-5)


def assert_allocates_little(step):
    """The first step may double the room. The second runs with no block to be had of half the cache's size."""
    step(0)
    signature = ctypes.PYFUNCTYPE(None, ctypes.c_int64, ctypes.c_int64)
    configure = signature(native_runtime().address("tensorc_configure_allocator"))
    most_cached = min(usable_memory() // 8, native._MOST_CACHED_BYTES)
    configure(LONG * DEPTH * 4, most_cached)
    try:
        assert np.isfinite(step(1)).all()
    finally:
        configure(usable_memory(), most_cached)


@pytest.mark.long
@pytest.mark.parametrize("model", [CONCATENATED, MERGED, JOINED_IN_A_BRANCH], ids=["plain", "merged", "joined"])
def test_a_concatenated_cache_grows_in_place(model):
    def inputs(batch, count, has_past=True):
        return [random(batch, 2, count, DEPTH), *[np.array([has_past])] * (model != CONCATENATED)]

    program = tensorc.compile(model, state=STATE)
    for each in (program, tensorc.interpret(model, state=STATE)):
        calls = [inputs(2, *call) for call in ((3,), (1,), (2, False), (1,), (5,))]
        assert_follows(each["main"], model, calls, 2)
    program.reset()
    program["main"](*inputs(1, LONG, False))
    assert_allocates_little(lambda _: program["main"](*inputs(1, 1)))


def grouped_inputs(count, *lengths):
    q, k = (random(len(lengths), count, heads * DEPTH) for heads in (4, 2))
    return [q, k, np.int32(lengths) - 1, np.int32(max(lengths))]


@pytest.mark.long
@pytest.mark.parametrize("sizes", [{}, {"past": LONG + 2}, {"past": LONG + 2, "batch": 2}], ids=str)
def test_group_query_attention_writes_its_cache_in_place(sizes):
    program, capacity = tensorc.compile(GROUPED, state=STATE, sizes=sizes), sizes.get("past", 0)
    # A prompt with padding, two steps, a step back, and a new prompt.
    calls = [grouped_inputs(*call) for call in ((4, 4, 2), (1, 5, 3), (1, 6, 4), (1, 3, 4), (2, 2, 2), (1, 3, 3))]
    for each in (program, tensorc.interpret(GROUPED, state=STATE, sizes=sizes)):
        assert_follows(each["main"], GROUPED, calls, 2, capacity)
    program["main"](*grouped_inputs(LONG, LONG, LONG - 5))
    assert_allocates_little(lambda step: program["main"](*grouped_inputs(1, LONG + 1 + step, LONG - 4 + step)))
    program.reset()
    with pytest.raises(tensorc.Error, match="goes past the capacity" if sizes else "the past holds fewer tokens"):
        program["main"](*grouped_inputs(1, LONG + 3, 1))
    assert_follows(program["main"], GROUPED, calls[:2], 2, capacity)


@pytest.mark.parametrize("make", [tensorc.interpret, tensorc.compile])
def test_a_first_call_that_fails_has_not_sized_the_state(make):
    model = f"""{HEADER}
    step (float[batch, 3] x, int64[1] at, float[batch, 3] hidden) => (y, next) {{
        next = Add(hidden, x)
        y = Gather<axis = 1>(next, at)
    }}"""
    main = make(model, state={"hidden": "next"})["main"]
    with pytest.raises(tensorc.Error, match="an index is outside"):
        main(random(2, 3), np.array([3]))
    for calls in (1, 2):
        np.testing.assert_allclose(main(x := random(4, 3), np.array([1])), calls * x[:, 1:2])
