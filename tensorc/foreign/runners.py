"""The shell commands with which a compiler itself runs the `@main` on their input. They fail unless it returns 0."""

from __future__ import annotations

import shlex
import shutil
from pathlib import Path

from tensorc.foreign.commands import Command
from tensorc.foreign.tools import tool_of

_IREE_FLAGS = (
    "--iree-hal-target-device=local --iree-hal-local-target-device-backends=llvm-cpu"
    " --iree-llvmcpu-target-cpu=generic --iree-input-demote-f64-to-f32=false"
)
_CHECKS = "generate-runtime-verification"
_LOWERING = (
    "--convert-elementwise-to-linalg"
    " --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops'"
    " --convert-bufferization-to-memref --convert-linalg-to-loops --scf-forall-to-for --lower-vector-multi-reduction"
    " --convert-vector-to-scf --expand-strided-metadata --affine-expand-index-ops --lower-affine"
    " --convert-complex-to-standard --arith-expand --convert-scf-to-cf --convert-vector-to-llvm"
    " --convert-math-to-llvm --convert-math-to-libm --convert-to-llvm --reconcile-unrealized-casts"
)


def runner_of(command: Command, *, checks_bounds: bool = False) -> list[str]:
    """They are to be joined by pipes. There are none for a tool that is neither IREE's nor a kin of `mlir-opt`.

    A read out of bounds needn't show in native code. With `checks_bounds` it does, which only the latter can arrange.
    """
    tool = tool_of(command)
    reader = tool.reader(command)
    if checks_bounds and _CHECKS not in tool.passes:
        return []
    if "hal" in (tool.dialects or ()):
        return [
            f"{_beside(command, 'iree-compile')} - {_IREE_FLAGS}",
            f"{_beside(command, 'iree-run-module')} --module=- --device=local-sync --function=main",
            "grep i32=0",
        ]
    if reader is None or "convert-to-llvm" not in tool.passes:
        return []
    runner = _beside(command, "mlir-runner")
    run = f"{runner} -e main --entry-point-result=i32{_libraries(runner)}"
    checks = f" --{_CHECKS}" * checks_bounds
    return [f"{reader}{checks} {_LOWERING}", run, "grep -x 0"]


def version_of(command: Command) -> str:
    """`iree-opt` tells only the version of its LLVM, and the `iree-compile` beside it IREE's too."""
    tool = tool_of(command)
    if "hal" in (tool.dialects or ()) and "IREE" not in tool.version:
        sibling, own = shutil.which(shlex.split(_beside(command, "iree-compile"))[0]), shutil.which(command.words[0])
        if sibling and own and Path(sibling).parent == Path(own).parent:
            return tool_of(Command((sibling,))).version or tool.version
    return tool.version


def _beside(command: Command, name: str) -> str:
    """In the tool's folder where it is named with one, and with its version where it has one, as `mlir-opt-22` does."""
    path = Path(command.words[0])
    version = path.name.rpartition("-")[2]
    name += f"-{version}" if version.isdigit() else ""
    return shlex.quote(str(path.with_name(name)) if path.with_name(name).is_file() and path.parent.name else name)


def _libraries(runner: str) -> str:
    """A copy between memrefs with strides is a call to this library."""
    program = shutil.which(runner)
    found = sorted(Path(program).resolve().parents[1].glob("lib/libmlir_c_runner_utils.so*")) if program else []
    return f" --shared-libs={shlex.quote(str(found[0]))}" if found else ""
