"""tensorc-opt starts hundreds of times in a run of the suite, and NumPy and llvmlite take longer to load than it."""

import subprocess
import sys
from pathlib import Path

from tensorc.dialects import load_dialects
from tensorc.interpreter import registry
from tensorc.ir.operation import REGISTERED_OPS

ROOT = Path(__file__).resolve().parents[2]

PROGRAM = """
func.func @f() -> f32 {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[1.5, 2.5]> : tensor<2xf32>
  %element = tensor.extract %table[%c1] : tensor<2xf32>
  return %element : f32
}
"""

EVALUATE = """
import sys, tensorc
from tensorc.passes.graph.evaluate_constants import EvaluateConstants
module = tensorc.parse(sys.stdin.read())
for op in [module] if isinstance(module, EvaluateConstants.anchor) else module.children():
    EvaluateConstants().run(op)
print(module)
print(*sys.modules, file=sys.stderr)
"""


def test_plain_pass_loads_neither_numpy_nor_llvmlite():
    command = [sys.executable, "-X", "importtime", "-m", "tensorc.cli.opt", "--canonicalize"]
    done = subprocess.run(command, input=PROGRAM, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "arith.constant 2.5" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "tensorc.ir.operation" in imported
    assert not imported & {"numpy", "llvmlite", "ml_dtypes"}


def test_evaluating_constants_loads_nothing_for_gpus():
    program = """
    func.func @f() -> tensor<2xf32> {
      %x = arith.constant dense<[1.5, 2.5]> : tensor<2xf32>
      %y = math.floor %x : tensor<2xf32>
      return %y : tensor<2xf32>
    }
    """
    done = subprocess.run([sys.executable, "-c", EVALUATE], input=program, cwd=ROOT, capture_output=True, text=True)
    assert "dense<[1.0" in done.stdout, done.stderr
    assert "tensorc.interpreter.ops.math" in (imported := done.stderr.split())
    assert not [name for name in imported if "gpu" in name or "threaded" in name]


def test_the_basic_meanings_are_overridden_nowhere():
    """Otherwise an op's meaning would depend on what has been imported."""
    load_dialects()
    registry._load_meanings()
    basic_modules = {f"tensorc.interpreter.ops.{name}" for name in registry.BASIC_MODULES}
    kinds = [kind for kind in REGISTERED_OPS.values() if kind.name.startswith(registry.BASIC_DIALECTS)]
    assert kinds
    for kind in kinds:
        assert not any(base in registry._SUBGROUP_MEANINGS for base in kind.__mro__), kind
        modules = [registry._MEANINGS[base].prepare.__module__ for base in kind.__mro__ if base in registry._MEANINGS]
        assert len(set(modules)) < 2 or modules[0] in basic_modules, kind


def test_no_module_of_the_compiler_loads_ml_dtypes():
    """It is slow to load. A plugin loads every pass, and any run on a GPU loads the support for DLPack."""
    code = (
        "import sys, tensorc.passes, tensorc.runtime.gpu.dlpack, tensorc.checking.baselines, tensorc.cli.run\n"
        "tensorc.passes.load_passes(); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "tensorc.passes.graph.quantize_weights.encoding" in (imported := done.stdout.split())
    assert "ml_dtypes" not in imported
