"""tensorc-opt starts hundreds of times in a run of the suite, and NumPy and llvmlite take longer to load than it."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

PROGRAM = """
func.func @f() -> f32 {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[1.5, 2.5]> : tensor<2xf32>
  %element = tensor.extract %table[%c1] : tensor<2xf32>
  return %element : f32
}
"""


def test_plain_pass_loads_neither_numpy_nor_llvmlite():
    command = [sys.executable, "-X", "importtime", "-m", "tensorc.cli.opt", "--canonicalize"]
    done = subprocess.run(command, input=PROGRAM, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "arith.constant 2.5" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "tensorc.ir.operation" in imported
    assert not imported & {"numpy", "llvmlite", "ml_dtypes"}
