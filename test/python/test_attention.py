"""Attention over the keys that count: with what docs/numbers.md says of NaNs and of rows without keys."""

import math
import re
from functools import cache

import numpy as np
import pytest

import tensorc
from tensorc.checking.inputs import Inputs
from tensorc.checking.outcomes import Outcome, run_function
from tensorc.checking.reference import Reference
from tensorc.convention.entry_points import entry_points
from tensorc.passes.pipeline import CPUPipeline
from tensorc.rewrite.pipelines import run_pipeline

LOWEST = np.finfo(np.float32).min
ADDED = "%mask = arith.select %seen, %zero, %{} : f32\n%score = arith.addf %scaled, %mask : f32"
APPLICATIONS = {
    "select": "%score = arith.select %seen, %scaled, %inf : f32",
    "add": ADDED.format("inf"),
    "lowest": ADDED.format("lowest"),
}


def source(application, capacity):
    """Each item has one head of keys and two of queries. A query sees the keys from `start` up to `end`, inclusive."""

    def generic(loops, reduced, inputs, init, arguments, body):
        maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(axes)})>" for _, axes, _ in (*inputs, init))
        kinds = ", ".join('"reduction"' if loop in reduced else '"parallel"' for loop in loops)
        names, _, types = (", ".join(each) for each in zip(*inputs, strict=True))
        return f"""linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
            ins({names} : {types}) outs({init[0]} : {init[2]}) {{ ^bb0({arguments}): {body} }} -> {init[2]}"""

    q, kv, ends = "tensor<2x2x?x8xf32>", f"tensor<2x{capacity}x8xf32>", "tensor<2x?xi64>"
    wide, row = f"tensor<2x2x?x{capacity}xf32>", "tensor<2x2x?xf32>"
    one, two = "%x: f32, %out: f32", "%x: f32, %y: f32, %out: f32"
    limited = "%x: f32, %start: i64, %end: i64, %out: f32"
    give = "%r = {} : f32\nlinalg.yield %r : f32".format
    product = "%xy = arith.mulf %x, %y : f32\n" + give("arith.addf %out, %xy")
    masking = f"""%index = linalg.index 3 : index
        %key = arith.index_cast %index : index to i64
        %early = arith.cmpi sle, %key, %end : i64
        %late = arith.cmpi sge, %key, %start : i64
        %seen = arith.andi %early, %late : i1
        %scaled = arith.mulf %x, %scale : f32
        {APPLICATIONS[application]}
        linalg.yield %score : f32"""

    def over_keys(name, *others, arguments=two, body):
        return generic("bgrk", "", [(name, "bgrk", wide), *others], ("%wide", "bgrk", wide), arguments, body)

    def along_keys(name, init, combine):
        return generic("bgrk", "k", [(name, "bgrk", wide)], (init, "bgr", row), one, give(f"{combine} %out, %x"))

    factors = [("%q", "bgrd", q), ("%k", "bkd", kv)], [("%p", "bgrk", wide), ("%v", "bkd", kv)]
    limits = ("%starts", "br", ends), ("%ends", "br", ends)
    exponential = "%d = arith.subf %x, %y : f32\n" + give("math.exp %d")
    return f"""func.func @main(%q: {q}, %k: {kv}, %v: {kv}, %starts: {ends}, %ends: {ends}) -> {q} {{
        %c2 = arith.constant 2 : index
        %zero = arith.constant 0.0 : f32
        %scale = arith.constant 0.25 : f32
        %inf = arith.constant 0xFF800000 : f32
        %lowest = arith.constant 0xFF7FFFFF : f32
        %n = tensor.dim %q, %c2 : {q}
        %wide = tensor.empty(%n) : {wide}
        %row = tensor.empty(%n) : {row}
        %result = tensor.empty(%n) : {q}
        %no_products = linalg.fill ins(%zero : f32) outs(%wide : {wide}) -> {wide}
        %no_maximum = linalg.fill ins(%inf : f32) outs(%row : {row}) -> {row}
        %no_total = linalg.fill ins(%zero : f32) outs(%row : {row}) -> {row}
        %no_values = linalg.fill ins(%zero : f32) outs(%result : {q}) -> {q}
        %products = {generic("bgrkd", "d", factors[0], ("%no_products", "bgrk", wide), two, product)}
        %scores = {over_keys("%products", *limits, arguments=limited, body=masking)}
        %maximum = {along_keys("%scores", "%no_maximum", "arith.maxnumf")}
        %weights = {over_keys("%scores", ("%maximum", "bgr", row), body=exponential)}
        %total = {along_keys("%weights", "%no_total", "arith.addf")}
        %p = {over_keys("%weights", ("%total", "bgr", row), body=give("arith.divf %x, %y"))}
        %mixed = {generic("bgrdk", "k", factors[1], ("%no_values", "bgrd", q), two, product)}
        return %mixed : {q}
    }}"""


CAPACITY = 400
SETTINGS = [("select", False), ("add", True), ("lowest", False)]
"""How the mask is applied, and whether the tiles are tiny."""
ROWS = [1, 3, 130]


@cache
def compiled(application, tiny_tiles):
    return tensorc.compile(source(application, CAPACITY), threads=3, tiny_tiles=tiny_tiles, cache=False)


def as_written(application, q, k, v, starts, ends):
    keys = np.arange(k.shape[1])
    seen = ((keys >= starts[..., None]) & (keys <= ends[..., None]))[:, None]
    with np.errstate(all="ignore"):
        scaled = q @ k[:, None].swapaxes(-1, -2) * np.float32(0.25)
        added = np.where(seen, 0, np.float32(LOWEST if application == "lowest" else -np.inf))
        scores = np.where(seen, scaled, -np.inf) if application == "select" else scaled + added
        weights = np.exp(scores - np.fmax.reduce(scores, -1, keepdims=True))
        return ((weights / weights.sum(-1, keepdims=True))[..., None] * v[:, None, None]).sum(-2)


def inputs(rows):
    """The two items have different spans, and each query a window of its own."""
    random = np.random.default_rng(rows)
    q, k, v = (random.standard_normal(shape, np.float32) for shape in [(2, 2, rows, 8), *[(2, CAPACITY, 8)] * 2])
    ends = np.arange(rows) + np.array([[40], [200]])
    return q, k, v, ends - np.array([[30], [150]]), ends


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("settings", SETTINGS)
def test_keys_that_no_query_sees_are_not_read(settings, rows):
    q, k, v, starts, ends = inputs(rows)
    expected = as_written(settings[0], q, k, v, starts, ends)
    for item in range(2):
        for cache_of_item in (k[item], v[item]):
            cache_of_item[: starts[item, 0]] = cache_of_item[ends[item, -1] + 1 :] = np.nan
    assert_close(compiled(*settings)["main"](q, k, v, starts, ends), expected)


@pytest.mark.parametrize("rows", ROWS[1:])
@pytest.mark.parametrize("spoilt", ["key", "value", "product"])
@pytest.mark.parametrize("settings", SETTINGS)
def test_a_key_that_some_query_sees_reaches_the_others_as_written(settings, spoilt, rows):
    q, k, v, starts, ends = inputs(rows)
    last = ends[0, -1]
    if spoilt == "product":
        q[0, :, 0, 0], k[0, last, 0] = 1e30, 1e30
    else:
        (k if spoilt == "key" else v)[0, last, 0] = np.nan if spoilt == "key" else np.inf
    expected = as_written(settings[0], q, k, v, starts, ends)
    assert np.isnan(expected[0, 0, 0, 0]) == (spoilt == "value" or settings[0] != "select")
    assert_close(compiled(*settings)["main"](q, k, v, starts, ends), expected)


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("end", [-1, np.iinfo(np.int64).min, np.iinfo(np.int64).max])
@pytest.mark.parametrize("settings", SETTINGS)
def test_a_row_with_no_key_or_with_all_gives_what_is_written(settings, end, rows):
    q, k, v, starts, ends = inputs(rows)
    starts[0, 0], ends[0, 0] = np.iinfo(np.int64).min, end
    assert_close(compiled(*settings)["main"](q, k, v, starts, ends), as_written(settings[0], q, k, v, starts, ends))


def test_the_parts_of_a_context_are_merged_alike_by_any_number_of_threads(tmp_path):
    arguments = inputs(1)
    compiled("select", False).save(tmp_path / "attention.tc")
    alone = tensorc.load(tmp_path / "attention.tc", threads=1)["main"]
    assert alone(*arguments).tobytes() == compiled("select", False)["main"](*arguments).tobytes()


def test_no_temporary_has_the_size_of_the_cache():
    def allocations(capacity):
        module = tensorc.parse(source("lowest", capacity))
        run_pipeline([CPUPipeline(target="x86-64-v3", compile_to="buffer")], module)
        return re.findall(r"memref\.alloca?\(.*: (memref<.*>)", str(module))

    assert allocations(2048) == allocations(8192) != []


@pytest.mark.long
@pytest.mark.parametrize(("application", "spoilt"), [("select", 2), ("lowest", 1)])
def test_the_checker_excuses_just_the_keys_outside_the_span(application, spoilt):
    """A version that ignores a NaN is stood in for by a call without that NaN."""
    q, k, v, starts, ends = inputs(3)
    clean, module = [q, k[:, :45], v[:, :45], starts[[0, 0]], ends[[0, 0]]], tensorc.parse(source(application, 45))
    function, tiny = entry_points(module)["main"], CPUPipeline(tiny_tiles=True)
    ignoring = run_function(tensorc.interpret(module)["main"], Inputs(clean))

    def difference(key, pipeline):
        arguments = [array.copy() for array in clean]
        arguments[spoilt][0, key] = np.nan
        reference = Reference(function, math.inf, pipeline=pipeline)
        trial = reference.trial(Inputs(arguments))
        return reference.difference(trial, Outcome(trial.outcome.outputs | results))

    results = {place: output for place, output in ignoring.outputs.items() if place[1] == "result"}
    assert difference(9, tiny) is difference(43, tiny) is None
    assert "nan" in difference(10, tiny)
    assert "nan" in difference(42, tiny)
    assert "nan" in difference(43, None)
