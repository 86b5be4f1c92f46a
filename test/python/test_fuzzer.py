"""The program generator, and what tensorc-fuzz does with each way of failing. `tools/check fuzz` is the run itself."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from lit_lint import find_faults

import tensorc
from tensorc.checking.outcomes import call_function
from tensorc.cli.fuzz import main
from tensorc.convention.entry_points import entry_points
from tensorc.fuzzer.examples import example_inputs
from tensorc.fuzzer.generator.programs import KINDS, generate

ROOT = Path(__file__).resolve().parents[2]
FAULTY = f"--load-pass-plugin={ROOT / 'test/Inputs/faulty_passes.py'}"
WRONG = f"--load-pass-plugin={ROOT / 'test/Inputs/wrong_passes.py'}"


def shortest_seed(kind, word):
    programs = {seed: generate(seed, [kind]) for seed in range(120)}
    return min((len(it.text), seed) for seed, it in programs.items() if word in it.text and not it.is_large)[1]


@pytest.mark.parametrize("kind", KINDS)
def test_programs_are_valid_and_defined(kind):
    for seed in range(2):
        module = tensorc.parse(generate(seed, [kind], steps=1, avoids_poison=True).text)
        inputs = example_inputs(entry_points(module)["main"], 0)
        assert call_function(tensorc.interpret(module, sanitize=True)["main"], inputs)


def test_many_seeds_give_a_program():
    # Among these, a convolution follows a reduction to rank 0.
    assert all(generate(seed).text for seed in range(12300, 12400))


def test_seed_fixes_the_program_in_another_process():
    command = [sys.executable, "-m", "tensorc.cli.fuzz", "--print", "--seed=7", "--count=12"]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "1"}, text=True)
    assert printed.split("// -----\n") == [generate(seed).text for seed in range(7, 19)]


@pytest.fixture
def run(tmp_path, capfd):
    def run(*options):
        return main(["--count=1", "-o", str(tmp_path / "found"), *options]), "".join(capfd.readouterr())

    return run


@pytest.mark.long
def test_failure_becomes_a_lit_test_that_passes_once_fixed(run, tmp_path):
    seed = shortest_seed("reduction", "arith.extsi")
    options = [f"--seed={seed}", "--kinds=reduction", "--targets=host", WRONG]
    status, output = run(*options, "--pipeline=wrong-zero-extend")
    (saved,) = (tmp_path / "found").iterdir()
    assert status == 1 and "wrong result" in output and f"saved as {saved}" in output
    text = saved.read_text()
    assert len(str(tensorc.parse(text)).splitlines()) < 15 and not list(find_faults(text))

    (tmp_path / "found/fixed.mlir").write_text(text.replace("=wrong-zero-extend", "=cse"))
    (tmp_path / "found/lit.cfg.py").write_text(
        f"__file__ = {str(ROOT / 'lit.cfg.py')!r}\nexec(open(__file__).read())\n"
        f"config.test_source_root = config.test_exec_root = {str(tmp_path / 'found')!r}\n"
    )
    lit = subprocess.run([Path(sys.executable).with_name("lit"), tmp_path / "found"], capture_output=True, text=True)
    assert "PASS: tensorc :: fixed.mlir" in lit.stdout and f"FAIL: tensorc :: {saved.name}" in lit.stdout


@pytest.mark.parametrize(
    ("name", "kind", "word", "said"),
    [
        ("die", "elementwise", "arith.mulf", "the compiler ends with SIGKILL"),
        ("raise", "elementwise", "arith.mulf", "KeyError: 'arith.mulf'"),
        ("loop-forever", "loop", "scf.while", "doesn't end"),
    ],
)
def test_run_survives(run, tmp_path, name, kind, word, said):
    options = [f"--seed={shortest_seed(kind, word)}", f"--kinds={kind}", "--targets=host", "--reduce-seconds=0"]
    status, output = run(*options, FAULTY, f"--pipeline=faulty-{name}", "--timeout=1")
    assert status == 1 and said in output and output.endswith("0 passed, 1 failed\n")
    (saved,) = (tmp_path / "found").iterdir()
    assert word in saved.read_text()


@pytest.mark.parametrize(
    ("option", "said"),
    [("--kinds=conv", "no kind 'conv'"), ("--targets=z80", "no target 'z80'"), ("--count=0", "--count is 0")],
)
def test_wrong_usage(run, option, said):
    status, output = run(option)
    assert status == 2 and said in output
