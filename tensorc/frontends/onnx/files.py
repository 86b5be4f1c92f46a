"""Opens a model, in binary or as text, and knows where its nodes stand."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from google.protobuf.message import DecodeError
from onnx import ModelProto, NodeProto

from tensorc.frontends.onnx import text
from tensorc.frontends.onnx.data import TensorData, is_lfs_pointer
from tensorc.frontends.onnx.protos import all_nodes, as_text, op_of
from tensorc.frontends.onnx.recognition import is_onnx_text
from tensorc.frontends.onnx.wire import WireError, without_large_data
from tensorc.ir.diagnostics import Error, Location, Source, WholeSource, error_at
from tensorc.syntax.files import read_source


class ModelFile:
    """`proto` lacks the data of large tensors, which `data` reads for as long as the file is open."""

    def __init__(self, name: str, proto: ModelProto, data: TensorData, source: Source | None = None) -> None:
        self.name, self.proto, self.data, self._source = name, proto, data, source
        self.location = text.graph_location(source) if source else WholeSource(Source("", name))

    def error(self, message: str) -> Error:
        """For a fault that is no node's."""
        return error_at(self.location, message) if self._source else Error(f"can't import '{self.name}': {message}")

    def location_of(self, node: NodeProto) -> Location | None:
        """None for a node from elsewhere. A binary file counts as having one node to a line."""
        if (found := self._places.get(id(node))) is None:
            return None
        if self._source:
            return Location(self._source, found[1])
        outputs, inputs = (", ".join(map(as_text, names)) for names in (node.output, node.input))
        line = f"{outputs} = {op_of(node)}({inputs})"
        return Location(Source(line if line.isprintable() else ascii(line), self.name, found[1] + 1))

    @cached_property
    def _places(self) -> dict[int, tuple[NodeProto, int]]:
        nodes = list(all_nodes(self.proto))
        places = text.node_offsets(self._source, self.proto) if self._source else range(len(nodes))
        return {id(node): (node, place) for node, place in zip(nodes, places, strict=True)}


def in_memory(proto: ModelProto) -> ModelFile:
    return ModelFile(f"<{as_text(proto.graph.name) or 'model'}>", proto, TensorData(io.BytesIO(), None))


@contextmanager
def opened(source: Path | Source) -> Iterator[ModelFile]:
    if isinstance(source, Path) and is_onnx_text(source):
        source = read_source(source)
    if isinstance(source, Source):
        path = Path(source.name)
        data = TensorData(io.BytesIO(), path.parent if is_onnx_text(path) else None)
        yield ModelFile(source.name, text.parse_text(source), data, source)
        return
    try:
        with source.open("rb") as stream:
            file = stream if stream.seekable() else io.BytesIO(stream.read())
            yield ModelFile(str(source), _parsed(file, source), TensorData(file, source.parent))
    except OSError as error:
        raise Error(f"can't read '{source}': {error.strerror}") from None


def _parsed(file: BinaryIO, path: Path) -> ModelProto:
    if is_lfs_pointer(file):
        raise Error(f"'{path}' is a Git LFS pointer, not the model; fetch it with `git lfs pull`")
    try:
        model: ModelProto = ModelProto.FromString(without_large_data(file))
    except WireError as error:
        raise Error(f"'{path}' is not an ONNX model, or {error}") from None
    except (DecodeError, UnicodeDecodeError):
        raise Error(f"'{path}' is not an ONNX model, or it is damaged or nested too deeply") from None
    if not model.HasField("graph"):
        raise Error(f"'{path}' is not an ONNX model: it has no graph")
    return model
