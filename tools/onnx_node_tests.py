"""Runs the node tests of the onnx package through tensorc.onnx_backend.

All are interpreted, and a fixed sample is compiled too. Each must pass or be refused, and the refused ones must be
exactly those in test/import/Inputs/refused-node-tests.txt.
"""

from __future__ import annotations

import argparse
import multiprocessing
import re
import sys
import traceback
import warnings
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import numpy as np  # noqa: E402
from onnx import ModelProto, TensorProto, numpy_helper  # noqa: E402
from onnx.backend.test.case.node import collect_testcases  # noqa: E402

import tensorc  # noqa: E402
from tensorc import onnx_backend  # noqa: E402

REFUSED = ROOT / "test" / "import" / "Inputs" / "refused-node-tests.txt"
COMPILED_ONE_IN = 16
# The expected values of these come from NumPy's generator, which the specification doesn't ask for.
RANDOM = re.compile(r"bernoulli|random|multinomial|training_dropout(?!.*zero_ratio)")
# The tests ask less than a unit in the last place of these types, and their references round after every step.
TOLERANCES = {"float16": (2**-8, 2**-10), "bfloat16": (2**-6, 2**-7)}
CASES = {}


def as_array(value):
    return numpy_helper.to_array(value) if isinstance(value, TensorProto) else value


def with_constant_axes(model, inputs):
    """Axes decide ranks, so tensorc needs them as constants, which is how exporters write them."""
    fixed, rest = ModelProto.FromString(model.SerializeToString()), []
    for port, value in zip(model.graph.input, inputs, strict=True):
        if port.name in ("axes", "axis"):
            fixed.graph.initializer.append(numpy_helper.from_array(np.asarray(value), port.name))
        else:
            rest.append(value)
    return fixed, rest


def compare(case, found, expected):
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape), f"{found!r} is not like {expected!r}"
    if RANDOM.search(case.name):
        return
    if found.dtype.kind in "biu":
        np.testing.assert_array_equal(found, expected)
        return
    relative, absolute = TOLERANCES.get(found.dtype.name, (0, 1e-6))
    wide = np.complex128 if found.dtype.kind == "c" else np.float64
    np.testing.assert_allclose(
        found.astype(wide), expected.astype(wide), max(case.rtol, relative), max(case.atol, absolute)
    )


def outcome_of(name):
    """Whether the test passed, was refused or failed, and why."""
    case = CASES[name]
    modes = [{"interpret": True}, *[{"cache": False}] * (zlib.crc32(name.encode()) % COMPILED_ONE_IN == 0)]
    try:
        for inputs, outputs in case.data_sets:
            model, arrays = with_constant_axes(case.model, list(map(as_array, inputs)))
            for options in modes:
                try:
                    prepared = onnx_backend.prepare(model, **options)
                except tensorc.Error as error:
                    if options is not modes[0]:
                        raise
                    return "refused", str(error).partition("\n")[0]
                for found, expected in zip(prepared.run(arrays), outputs, strict=True):
                    compare(case, found, np.asarray(as_array(expected)))
    except Exception:
        return "failed", traceback.format_exc(limit=-1)
    return "passed", ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression for the tests' names")
    parser.add_argument("--prune", action="store_true", help="take the tests that pass off the list of refused ones")
    parser.add_argument("--verbose", action="store_true", help="say why each listed test is refused")
    options = parser.parse_args()
    with warnings.catch_warnings(action="ignore"):
        CASES.update((case.name, case) for case in collect_testcases() if re.search(options.pattern, case.name))
    lines = REFUSED.read_text().splitlines()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        outcomes = dict(zip(CASES, pool.map(outcome_of, CASES, chunksize=16), strict=True))
    passing = {name for name, (kind, _) in outcomes.items() if kind == "passed"}
    if options.prune:
        lines = [line for line in lines if line not in passing]
        REFUSED.write_text("".join(f"{line}\n" for line in lines))
    faults = 0
    for name, (kind, why) in sorted(outcomes.items()):
        is_fault = kind != ("refused" if name in lines else "passed")
        if is_fault or (options.verbose and why):
            print(f"{name}: {kind}: {why or f'take it off {REFUSED.relative_to(ROOT)}, with --prune'}")
        faults += is_fault
    print(f"of {len(outcomes)} node tests, {len(passing)} pass, and {faults} don't do what is expected")
    return int(bool(faults) or not outcomes)


if __name__ == "__main__":
    sys.exit(main())
