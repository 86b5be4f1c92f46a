"""The lit suite: `lit test`, or `lit test/passes/graph/fuse-elementwise-ops.mlir` for one file."""

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent
sys.path.insert(0, str(root))

from tensorc.lit import llvm_filecheck  # noqa: E402

config.name = "tensorc"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".onnxtxt", ".test"]
config.excludes = ["Inputs", "python", "examples", "benchmarks", "build", "docs", ".venv"]
# lit ends a test that takes longer through psutil.
config.maxIndividualTestTime = 300
config.test_source_root = str(root)
config.test_exec_root = str(root / "build" / "lit")

# The commands run from this checkout, on the Python that runs lit, so nothing needs installing first.
# Each sets PYTHONPATH itself, since lit's `diff` overwrites it for the rest of a test.
python = ["env", f"PYTHONPATH={root}", sys.executable, "-P"]
config.substitutions.append(("%python", shlex.join(python)))
commands = Path(config.test_exec_root, "bin")
if data_file := lit_config.params.get("coverage"):
    measured = ",".join(str(root / "tensorc" / package) for package in ("passes", "transforms"))
    python += ["-m", "coverage", "run", "--parallel-mode", f"--data-file={data_file}", f"--source={measured}"]
    commands = commands.with_name("bin-coverage")
modules = {
    tool.name: f"tensorc.cli.{tool.name.removeprefix('tensorc-')}" for tool in (root / "tools").glob("tensorc-*")
}
if pins := lit_config.params.get("pins"):
    config.environment["TENSORC_TEST_PINS"] = pins
    modules["tensorc-opt"] = "tools.declines.recorder"
    commands = commands.with_name("bin-pins")
llvm = llvm_filecheck()
checker = lit_config.params.get("filecheck", "both" if llvm else "python")
if checker not in ("python", "llvm", "both"):
    lit_config.fatal(f"-Dfilecheck is '{checker}', but must be python, llvm or both")
if checker != "python" and not llvm:
    lit_config.fatal("LLVM's FileCheck is not installed; .ci/run installs it")
commands = commands.with_name(f"{commands.name}-{checker}")
commands.mkdir(parents=True, exist_ok=True)
config.substitutions.append(("%{commands}", str(commands)))


def write_script(name, text):
    with tempfile.NamedTemporaryFile("w", dir=commands, delete=False) as script:
        script.write(f"#!/bin/sh\n{text}")
    os.chmod(script.name, 0o755)
    os.replace(script.name, commands / name)


def launcher(name, command):
    """It hands its work to a server of that name where tools/check has started one."""
    server = f'"$TENSORC_TEST_SERVERS/{name}"'
    client = shlex.join([*python[:3], "-S", "-I", str(root / "tools" / "command_client.py")])
    return f'[ -S {server} ] && exec {client} {server} {name} "$@"\nexec {shlex.join(command)} "$@"\n'


python_filecheck = launcher("filecheck", [str(Path(sys.executable).with_name("filecheck"))])
filechecks = {
    "python": python_filecheck,
    "llvm": f'exec {shlex.quote(llvm or "")} "$@"\n',
    "both": (
        'input=$(mktemp) || exit\ncat > "$input"\nexec < "$input" 3< "$input"\nrm "$input"\n'
        f"""{shlex.quote(llvm or "")} "$@" <&3 || {{ echo "LLVM's FileCheck fails" >&2; exit 1; }}\n"""
        f"{python_filecheck}"
    ),
}
write_script("filecheck", filechecks[checker])
for name, module in modules.items():
    write_script(name, launcher(name, [*python, "-m", module]))

config.available_features.update(tool for tool in ("cc", "cmake") if shutil.which(tool))
if lit_config.params.get("long") != "off":
    config.available_features.add("long")
if lit_config.params.get("nvidia"):
    in_wheel = (path for entry in sys.path for path in Path(entry).glob("nvidia/cu*/bin/ptxas"))
    if not (ptxas := next(in_wheel, None) or shutil.which("ptxas")):
        lit_config.fatal("the tests of GPU code need ptxas; tools/check --nvidia installs it")
    config.substitutions.append(("%ptxas", shlex.quote(str(ptxas))))
    config.available_features.add("nvidia")
if (sanitizer := lit_config.params.get("compute-sanitizer")) or lit_config.params.get("gpu"):
    if sanitizer not in (None, "memcheck", "racecheck", "initcheck", "synccheck"):
        lit_config.fatal(f"-Dcompute-sanitizer is '{sanitizer}', but must name one of its tools, such as memcheck")
    if sanitizer and not shutil.which("compute-sanitizer"):
        lit_config.fatal("compute-sanitizer is not on PATH; it comes with the CUDA toolkit")
    checked = ["compute-sanitizer", f"--tool={sanitizer}", "--error-exitcode=1", "--target-processes=all"]
    # A server's process would be outside the sanitizer.
    run = [*python[:2], *(checked if sanitizer else []), *python[2:], "-m", "tensorc.cli.run", "--target=cuda"]
    config.substitutions.append(("%run_on_gpu", shlex.join(run)))
    config.environment.update({name: value for name, value in os.environ.items() if name.startswith("CUDA_")})
    config.available_features.add("gpu")
if lit_config.params.get("aarch64"):
    if missing := [tool for tool in ("aarch64-linux-gnu-gcc", "qemu-aarch64") if not shutil.which(tool)]:
        lit_config.fatal(f"the AArch64 tests need {' and '.join(missing)}; .ci/run installs them")
    config.available_features.add("qemu-aarch64")
if lit_config.params.get("other-compilers"):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    programs = ("iree-opt", "iree-compile", "iree-run-module", "mlir-opt", "mlir-runner", "FileCheck")
    if missing := [program for program in programs if not shutil.which(program, path=path)]:
        lit_config.fatal(f"the tests of other compilers need {' and '.join(missing)} on PATH; .ci/run installs them")
    config.available_features.update(["iree", "mlir"])

if servers := lit_config.params.get("servers"):
    config.environment["TENSORC_TEST_SERVERS"] = servers
# Every test compiles for itself, and none touches the user's cache.
config.environment["TENSORC_CACHE_BYTES"] = "0"
# The other tests keep the other cores busy.
config.environment.update(TENSORC_COMPILE_PROCESSES="1", OPENBLAS_NUM_THREADS="1")
config.environment["PATH"] = os.pathsep.join([str(commands), str(Path(sys.executable).parent), os.environ["PATH"]])
