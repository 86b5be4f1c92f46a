"""`tensorc-run --compare-to=onnxruntime`: compares the outputs, and if they differ the value of every node."""

from __future__ import annotations

import argparse
import importlib
import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tensorc.checking.baselines import spell_inputs
from tensorc.checking.comparison import Tolerance, describe_elements, describe_layouts, wrong_elements
from tensorc.checking.inputs import Inputs
from tensorc.checking.outcomes import call_function
from tensorc.cli.common import UsageError, tell
from tensorc.cli.programs import ProgramFile
from tensorc.convention.dtypes import Array
from tensorc.convention.outputs import Output
from tensorc.frontends import ENTRY_POINT
from tensorc.ir.diagnostics import Diagnostic, Error, Source

if TYPE_CHECKING:
    from onnx import ModelProto

    from tensorc.frontends.onnx.files import ModelFile

_MOST_SHOWN = 5
_THEIRS = "ONNX Runtime gives {}"


def agrees_with_onnx_runtime(
    file: ProgramFile, inputs: Inputs, outputs: Sequence[Output], options: argparse.Namespace
) -> bool:
    if (source := file.onnx_source) is None:
        raise UsageError(f"--compare-to=onnxruntime needs an ONNX model, and '{file.name}' is not one")
    if options.state:
        raise UsageError("ONNX Runtime keeps no state, so compare the model without --state")
    if find_spec("onnxruntime") is None:
        raise Error("--compare-to=onnxruntime needs ONNX Runtime; install it with: pip install onnxruntime")
    from tensorc.frontends.onnx.files import opened

    with opened(source) as model:
        differing = list(_differences(source, model, inputs, outputs, options))
        for output, difference in differing:
            tell(f"tensorc-run: error: {output.label} doesn't match: {difference}")
        if not differing:
            print("the outputs match ONNX Runtime's")
            return True
        if not options.input and inputs.arrays:
            tell(f"tensorc-run: note: with random inputs: {spell_inputs(inputs)}")
        tell(_first_node(source, model, inputs, options))
    return False


def _first_node(source: Path | Source, model: ModelFile, inputs: Inputs, options: argparse.Namespace) -> str:
    from tensorc.frontends.onnx.importer import import_all_values
    from tensorc.frontends.onnx.protos import domain_of, opsets_of
    from tensorc.frontends.onnx.trail import describe_node

    module, nodes = import_all_values(model, dict(options.size))
    values = call_function(ProgramFile(model.name, part=module).load(options)[ENTRY_POINT], inputs)
    # ONNX Runtime gives only NumPy's own types.
    values = [x for x in values if x.array.dtype.isbuiltin == 1 and x.type and x.type.width not in (2, 4)]
    for value, difference in _differences(source, model, inputs, values, options):
        node = nodes[value.name or ""]
        spelt = describe_node(node, opsets_of(model.proto).get(domain_of(node.domain)))
        message = f"the first value that differs is '{value.label}', of {spelt}: {difference}"
        return str(Diagnostic(model.location_of(node) or model.location, message, "note"))
    return (
        "tensorc-run: note: all values match when each node is computed by itself, so the difference comes from "
        "fusing them; --find-mismatch tells whether that is more than rounding"
    )


def _differences(
    source: Path | Source, model: ModelFile, inputs: Inputs, found: Sequence[Output], options: argparse.Namespace
) -> Iterator[tuple[Output, str]]:
    theirs = _run(source, model, inputs, [output.name or "" for output in found])
    for output in found:
        ours, expected = output.array, theirs[output.name or ""]
        if layouts := describe_layouts(ours, expected, _THEIRS):
            yield output, layouts
        elif (wrong := wrong_elements(ours, expected, Tolerance(options.atol, options.rtol))).any():
            places = map(tuple, np.argwhere(wrong)[1:_MOST_SHOWN].tolist())
            more = [f"\n  element {list(at)} is {ours[at]!s}, but {_THEIRS.format(str(expected[at]))}" for at in places]
            yield output, describe_elements(ours, expected, wrong, _THEIRS) + "".join(more)


def _run(source: Path | Source, model: ModelFile, inputs: Inputs, names: Sequence[str]) -> dict[str, Array]:
    """These values of the main graph, with each node computed as it is written."""
    from onnx import ModelProto, helper

    from tensorc.frontends.files import is_onnx_text
    from tensorc.frontends.onnx.importer import inputs_of

    is_binary = isinstance(source, Path) and not is_onnx_text(source)
    proto = ModelProto.FromString(Path(model.name).read_bytes() if is_binary else model.proto.SerializeToString())
    proto.ir_version = proto.ir_version or helper.find_min_ir_version_for(proto.opset_import, ignore_unknown=True)
    declared, wanted = {output.name for output in proto.graph.output}, list(dict.fromkeys(names))
    for name in wanted:
        if name not in declared:
            proto.graph.output.add(name=name)
    runtime = importlib.import_module("onnxruntime")
    settings = runtime.SessionOptions()
    settings.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    settings.log_severity_level = 4
    folder = _with_links_resolved(proto, Path(model.name).parent)
    settings.add_session_config_entry("session.model_external_initializers_file_folder_path", folder)
    feeds = {port.name: np.asarray(x) for port, x in zip(inputs_of(proto.graph), inputs.arrays, strict=True)}
    try:
        session = runtime.InferenceSession(proto.SerializeToString(), settings, providers=["CPUExecutionProvider"])
        return dict(zip(wanted, map(np.asarray, session.run(wanted, feeds)), strict=True))
    except Exception as error:
        # Its errors have no base class of their own.
        raise Error(f"ONNX Runtime can't run '{model.name}': {str(error).strip()}") from None


def _with_links_resolved(proto: ModelProto, folder: Path) -> str:
    """Gives the folder that the external data is then named from. ONNX Runtime follows no link out of it."""
    from tensorc.frontends.onnx.data import external_path
    from tensorc.frontends.onnx.protos import all_tensors

    tensors = [tensor for tensor in all_tensors(proto) if tensor.data_location == tensor.EXTERNAL]
    paths = [external_path(tensor, folder).resolve() for tensor in tensors]
    common = os.path.commonpath([path.parent for path in paths] or [folder.resolve()])
    for tensor, path in zip(tensors, paths, strict=True):
        for entry in tensor.external_data:
            if entry.key == "location":
                entry.value = str(path.relative_to(common))
    return common
