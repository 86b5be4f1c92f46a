"""The functions that `tensorc` offers to Python. Each imports only what it needs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tensorc.frontends.extras import require_extra
from tensorc.ir.diagnostics import Error
from tensorc.syntax.pasted import pasted_source
from tensorc.system.floats import default_float_mode
from tensorc.system.forks import inside_tensorc

if TYPE_CHECKING:
    from tensorc.compiling.models import Model
    from tensorc.dialects.builtin import ModuleOp
    from tensorc.frontends.onnx.choices import FixedSizes, StatePairs
    from tensorc.interpreter.program import InterpretedProgram
    from tensorc.interpreter.sanitized import SanitizedProgram
    from tensorc.ir.operation import Op
    from tensorc.rewrite.passes import Pass
    from tensorc.runtime.gpu.program import GPUProgram
    from tensorc.runtime.program import CompiledProgram

Text = str | os.PathLike[str]
"""IR or ONNX's text syntax as a `str`, or the path of a file that holds IR or an ONNX model."""

_FILE_NAME = re.compile(r"(?![^\n]{0,4096}// )[^\n]{0,4096}\.(?:mlir|onnx|onnxte?xt|tc)", re.IGNORECASE)
_ADVICE = {
    "torch": "; tensorc.from_torch(module, example_inputs) gives a PyTorch module's IR",
    "onnx": "; write the model with onnx.save, and pass its path",
}


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Keeps the caller's floating-point mode from a function, and other threads' forks from what it imports."""
    with inside_tensorc(), default_float_mode():
        yield


@_undisturbed()
def parse(source: Text, *, sizes: FixedSizes | None = None, state: StatePairs | None = None) -> ModuleOp:
    """Reads and verifies a module. `str(module)` prints it.

    For an ONNX model, `sizes` fixes dynamic sizes by name. `state` maps inputs to the outputs that are their next
    values; the program then keeps those itself.
    """
    return _model(source, sizes, state).own_module()


def compile(
    source: Text | ModuleOp,
    target: str = "host",
    threads: int | None = None,
    cache: bool = True,
    *,
    device: str | None = None,
    sizes: FixedSizes | None = None,
    state: StatePairs | None = None,
    vscale: int | None = None,
    weights: str | None = None,
    quantized_math: str = "auto",
    fast_math: bool = False,
    tiny_tiles: bool = False,
    transform_script: Text | None = None,
    tuning: str | os.PathLike[str] | None = None,
) -> CompiledProgram | GPUProgram:
    """A program whose functions run as native code: `compile(source)["main"](a, b)`.

    `target` is `host` or the name of a CPU whose features this machine has. A call uses up to `threads` threads, by
    default one for each CPU that the process may use. Without `cache`, the disk cache is neither read nor
    written. `sizes` is as for `parse`. `quantized_math` is `integer`, `float`, or `auto` for integer arithmetic on just
    ONNX models' quantized tensors. `tiny_tiles` makes small inputs reach every loop and thread, for testing.
    `vscale` multiplies the sizes of scalable vectors; by default it is 2. `transform_script` is the text or the path
    of a transform script that schedules each dispatch. `tuning` is the path of a file that `tensorc-tune` wrote.
    `state` is as for `parse`.

    `weights` is `int8` or `int4`, to quantize the constant weights of products and lookups. That changes the results.

    `target` may also be a GPU, such as `sm_80`, or `cuda` for the one that is present. With `device="emulator"`, its
    kernels run on the CPU. `fast_math` gives up accuracy for speed, as docs/numbers.md tells.
    `device="cuda:1"` picks one of several GPUs.
    """
    # As a decorator this would hold on to the source, whose weights could then not be freed as they are packed.
    with _undisturbed():
        from tensorc.compiling.programs import compile_and_load
        from tensorc.transforms.quantization.blocks import WEIGHT_BITS
        from tensorc.transforms.quantization.rounding import QUANTIZED_MATH

        if quantized_math not in QUANTIZED_MATH:
            raise Error(f"quantized_math is {quantized_math!r}, but must be one of {', '.join(QUANTIZED_MATH)}")
        _check_switches(cache=cache, fast_math=fast_math, tiny_tiles=tiny_tiles)
        options = {"target": target, "quantized_math": quantized_math, "fast_math": fast_math, "tiny_tiles": tiny_tiles}
        if weights not in (None, *WEIGHT_BITS):
            raise Error(f"weights is {weights!r}, but must be None or one of {', '.join(WEIGHT_BITS)}")
        options["weights"] = weights or ""
        if transform_script is not None:
            if not isinstance(transform_script, (str, os.PathLike)) or not os.fspath(transform_script):
                raise Error(f"transform_script is {transform_script!r}, but must be a str of IR or a pathlib.Path")
            options["transform_script"] = os.fspath(transform_script)
        if tuning is not None:
            if not isinstance(tuning, (str, os.PathLike)) or not os.fspath(tuning):
                raise Error(f"tuning is {tuning!r}, but must be the path of a file that tensorc-tune wrote")
            if "\n" in os.fspath(tuning):
                raise Error("tuning is text of several lines, but must be the path of a file that tensorc-tune wrote")
            options["tuning"] = os.fspath(tuning)
        model = _model(source, sizes, state, vscale)
        model.is_read_once = True
        del source
        return compile_and_load(model, options, threads, cache, device)


@_undisturbed()
def load(
    path: str | os.PathLike[str], threads: int | None = None, *, share: bool = False, device: str | None = None
) -> CompiledProgram | GPUProgram:
    """The program that `program.save` or `tensorc-compile` wrote. It is native code: trust it as an executable.

    With `share`, the weights are mapped from the file, so processes that load it share their memory. The file may then
    be replaced or deleted, but must not be overwritten in place, as `cp` does. `device` is as for `compile`.
    """
    from tensorc.runtime.container import Container

    if not isinstance(path, (str, os.PathLike)):
        raise Error(f"the path is a {type(path).__name__}, but must be a str or a pathlib.Path")
    # The file is read and checked while NumPy and LLVM are imported.
    container = Container.open(Path(path), share)
    from tensorc.runtime.program import load_program

    return load_program(container, threads, device)


@_undisturbed()
def interpret(
    source: Text | ModuleOp,
    *,
    sizes: FixedSizes | None = None,
    state: StatePairs | None = None,
    sanitize: bool = False,
    vscale: int | None = None,
) -> InterpretedProgram | SanitizedProgram:
    """A program whose functions run in the reference interpreter: `interpret(source)["main"](a, b)`.

    With `sanitize`, a call also fails if an output depends on undefined contents or on poison, if it divides by zero,
    if it writes to something read-only, or if two iterations of an `scf.forall` write one element.
    """
    from tensorc.convention.ports import FRONT_END_KEY
    from tensorc.interpreter.program import InterpretedProgram
    from tensorc.interpreter.sanitized import SanitizedProgram
    from tensorc.target.record import has_recorded_target

    module = _model(source, sizes, state, vscale).own_module()
    if not sanitize:
        return InterpretedProgram(module)
    # The importers and the passes rely on what tensorc defines beyond MLIR, such as a cast that saturates.
    return SanitizedProgram(module, allows_poison=FRONT_END_KEY in module.attributes or has_recorded_target(module))


@_undisturbed()
def run_passes(module: Text | Op, pipeline: str | Sequence[Pass], *, verify_each: bool = True) -> Any:
    """Changes a module or a function in place, and gives it back. Text or a path is parsed first.

    `pipeline` is what `tensorc-opt --pass-pipeline` takes, such as "cse,canonicalize", or a list of passes. A pass that
    fails leaves the module as far as it had got, so pass `module.clone()` to keep the original.
    """
    from tensorc.ir.operation import Op
    from tensorc.ir.verifier import verify
    from tensorc.passes.plugins import load_installed_plugins
    from tensorc.rewrite.instrumentation import VerifyEach
    from tensorc.rewrite.passes import Pass
    from tensorc.rewrite.pipelines import parse_pipeline, run_pipeline

    load_installed_plugins()
    is_listed = isinstance(pipeline, (list, tuple)) and all(isinstance(step, Pass) for step in pipeline)
    if not (isinstance(pipeline, str) or is_listed):
        raise Error(f"the pipeline is {pipeline!r}, but must be a str or a list of passes, such as [MyPass()]")
    steps = parse_pipeline(pipeline) if isinstance(pipeline, str) else pipeline
    if isinstance(module, Op):
        # It may have been edited, and no pass should be blamed for that.
        verify(module)
    else:
        module = parse(module)
    run_pipeline(steps, module, [VerifyEach()] if verify_each else [])
    return module


@_undisturbed()
def from_torch(
    module: Any, args: Sequence[Any] = (), kwargs: Mapping[str, Any] | None = None, *, dynamic_shapes: Any = None
) -> ModuleOp:
    """The IR of a PyTorch module or an `ExportedProgram`, with a copy of its weights, to pass to `compile`.

    The other parameters are those of `torch.export.export`. The function `main` takes the tensors among the example
    inputs, in order or by name. Buffers that the module changes become the program's state.

    A dict of `ExportedProgram`s gives a function for each key. Those share the tensors that their modules share.
    """
    require_extra("torch", "tensorc.from_torch")
    from tensorc.frontends.torch.export import import_torch

    if not isinstance(args, (tuple, list)):
        raise Error(f"the example inputs are a {type(args).__name__}, but must be a tuple")
    return import_torch(module, args, kwargs, dynamic_shapes)


@_undisturbed()
def torch_backend(
    graph: Any, examples: Sequence[Any], *, options: Mapping[str, Any] | None = None, mode: str | None = None
) -> Any:
    """An inference-only back end: `torch.compile(model, backend="tensorc")`, or this function as the `backend`.

    `options` may hold `target`, `device`, `threads`, `cache`, `fast_math` and `tuning` as for `compile`. A graph with
    CUDA tensors is compiled for their GPU. With `freeze`, a copy of the parameters is compiled in, and each call
    compares them with it. `snapshot_parameters` saves that comparison, so no later change to a parameter reaches its
    copy. With either, `weights` quantizes that copy.
    `mode` names a preset of PyTorch's own compiler, and changes nothing here. An op that tensorc lacks runs in PyTorch,
    with a `FallbackWarning`.
    """
    require_extra("torch", "the torch.compile back end")
    from tensorc.frontends.torch.backend import compile_graph
    from tensorc.frontends.torch.snapshots import Parameters

    settings = dict(options or {})
    copies = {"freeze": Parameters.COMPARED, "snapshot_parameters": Parameters.SNAPSHOT}
    known = ("target", "device", "threads", "cache", "fast_math", "tuning", "weights", *copies)
    if unknown := settings.keys() - known:
        raise Error(f"the back end has no option '{min(unknown)}'; its options are {', '.join(known)}")
    _check_switches(**{name: settings.get(name) for name in copies})
    parameters, *others = [kind for name, kind in copies.items() if settings.pop(name, False)] or [Parameters.PASSED]
    if others:
        raise Error("the options 'freeze' and 'snapshot_parameters' exclude each other")
    if settings.get("weights") and parameters is Parameters.PASSED:
        raise Error("the option 'weights' needs 'freeze' or 'snapshot_parameters', which compile the parameters in")

    def compiler(module: ModuleOp, gpu: str | None) -> Any:
        defaults: dict[str, Any] = {"target": "cuda", "device": gpu} if gpu else {}
        return compile(module, **defaults | settings)["main"]

    return compile_graph(graph, examples, compiler, parameters)


def _check_switches(**switches: object) -> None:
    """A setting that was read from a file or the environment may be "false", which Python takes as true."""
    for name, value in switches.items():
        if isinstance(value, str):
            raise Error(f"{name} is {value!r}, but must be True or False")


def _model(
    source: Text | ModuleOp, sizes: FixedSizes | None, state: StatePairs | None, vscale: int | None = None
) -> Model:
    from tensorc.compiling.models import Model
    from tensorc.dialects.builtin import ModuleOp
    from tensorc.frontends.onnx.choices import Choices
    from tensorc.passes.plugins import load_installed_plugins

    load_installed_plugins()
    choices = Choices.checked(sizes, state)
    if isinstance(source, os.PathLike):
        return Model(Path(source), choices, vscale)
    if isinstance(source, ModuleOp):
        return Model(source, choices, vscale)
    if not isinstance(source, str):
        found = f"the source is a {type(source).__name__}, but must be a str of IR or a pathlib.Path"
        libraries = (kind.__module__.partition(".")[0] for kind in type(source).__mro__)
        raise Error(found + next((_ADVICE[library] for library in libraries if library in _ADVICE), ""))
    if _FILE_NAME.fullmatch(source):
        raise Error(f"a str is read as IR; to read the file, pass pathlib.Path({source!r})")
    return Model(pasted_source(source), choices, vscale)
