"""What is to be compiled. It is read only when that is needed, since a cached program needs just its fingerprint."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tensorc.dialects.arith import ConstantOp, constant_elements
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.vscale import check_vscale, record_vscale
from tensorc.frontends.files import is_onnx, read_module
from tensorc.frontends.onnx.choices import NO_CHOICES, Choices
from tensorc.frontends.onnx.model import LOCATION_KEY, external_files
from tensorc.frontends.onnx.recognition import is_onnx_text
from tensorc.ir.attributes import DenseElements
from tensorc.ir.collector import free_all_garbage
from tensorc.ir.diagnostics import Error, Location, Source
from tensorc.ir.verifier import verify
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import Printer
from tensorc.system.bulk import map_on_cores

T = TypeVar("T")
Chunk = str | bytes | memoryview
_CHUNK_BYTES = 1 << 20
_HEAVY_BYTES = 128 << 20
"""Not to hold this many bytes of weights twice is worth a search of the whole process for garbage."""


class Model:
    def __init__(
        self, source: Path | Source | ModuleOp, choices: Choices = NO_CHOICES, vscale: int | None = None
    ) -> None:
        check_vscale(vscale)
        self._source, self._choices, self._vscale = source, choices, vscale
        if not isinstance(source, Path) and not self.is_onnx:
            choices.refuse("a str of IR" if isinstance(source, Source) else "a module that is already parsed")
        self._kept: ModuleOp | None = None
        self.is_read_once = False
        """Whether `own_module` lets go of a module, whose weights are then freed unless the caller holds it."""
        self.has_searched_process = False
        """Whether that took a full collection, after which only another frees the copy."""

    @property
    def name(self) -> str:
        source = self._source.location.source if isinstance(self._source, ModuleOp) else self._source
        return source.name if source else "the module"

    @property
    def is_file(self) -> bool:
        return isinstance(self._source, Path)

    @property
    def file_bytes(self) -> int:
        """0 where there is no file to measure."""
        with suppress(OSError):
            return self._source.stat().st_size if isinstance(self._source, Path) else 0
        return 0

    @property
    def is_onnx(self) -> bool:
        return self.onnx_source is not None

    @property
    def onnx_source(self) -> Path | Source | None:
        """The file or the text of an ONNX model."""
        return None if isinstance(self._source, ModuleOp) or not is_onnx(self._source) else self._source

    @property
    def module(self) -> ModuleOp:
        """The module as it was read, which is then kept. It must not be changed."""
        if self._kept is None:
            self._kept = self.own_module()
        return self._kept

    def own_module(self) -> ModuleOp:
        """A valid module that nothing else shares."""
        if self._kept is not None:
            return self._kept.clone()
        if isinstance(self._source, ModuleOp):
            verify(self._source)
            module = self._source.clone()
            if self.is_read_once:
                self._forget_source(module)
        else:
            module = read_module(self._source, self._choices)
        record_vscale(module, self._vscale)
        return module

    def _forget_source(self, copy: ModuleOp) -> None:
        self._source = ModuleOp()
        weights = filter(None, (constant_elements(op.output) for op in copy.find(ConstantOp)))
        if sum(len(each.data or b"") for each in weights) >= _HEAVY_BYTES:
            free_all_garbage(everywhere=True)
            self.has_searched_process = True

    def fingerprint(self) -> str | None:
        """A hash of all that the module and its locations follow from. None where that can't be read twice."""
        digest = hashlib.sha256()
        try:
            for chunk in self._chunks():
                data = chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else chunk
                digest.update(memoryview(data).nbytes.to_bytes(8))
                digest.update(data)
        except (OSError, Error):
            # Reading the module says what is wrong.
            return None
        return digest.hexdigest()

    def _chunks(self) -> Iterator[Chunk]:
        source = self._source
        yield f"vscale {self._vscale}"
        if isinstance(source, ModuleOp):
            verify(source)
            yield from _module_chunks(source)
            return
        yield repr(self._choices)
        if self.is_onnx:
            yield from _importer_chunks(source)
        if isinstance(source, Source):
            yield f"text {source.name}:{source.first_line}"
            yield from (source.text[start : start + _CHUNK_BYTES] for start in range(0, len(source.text), _CHUNK_BYTES))
        else:
            yield from _file_chunks(source)


def _file_chunks(path: Path) -> Iterator[Chunk]:
    yield f"file {os.fspath(path)}"
    yield b"".join(_map_file(path, lambda piece: hashlib.sha256(piece).digest()))


def _map_file(path: Path, function: Callable[[bytes], T], overlap: int = 0) -> list[T]:
    """What `function` gives for each piece of a file, which has `overlap` bytes of the next piece too."""
    if not path.is_file():
        raise OSError(f"'{path}' is not a plain file")
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size

        def on_piece(start: int) -> T:
            piece = os.pread(file.fileno(), _CHUNK_BYTES + overlap, start)
            if len(piece) != min(_CHUNK_BYTES + overlap, size - start):
                raise OSError(f"'{path}' is not as long as it says")
            return function(piece)

        return map_on_cores(on_piece, range(0, size + 1, _CHUNK_BYTES), size)


def _importer_chunks(source: Path | Source) -> Iterator[Chunk]:
    """What an ONNX model's module follows from, besides the model's own file."""
    from importlib import metadata

    try:
        yield metadata.version("onnx")
    except metadata.PackageNotFoundError as missing:
        raise Error(missing) from None
    # Asking for the files imports the onnx package, which takes longer than loading a cached program.
    if isinstance(source, Source) or is_onnx_text(source) or _holds(source, LOCATION_KEY.encode()):
        for external in external_files(source):
            yield from _file_chunks(external)


def _holds(path: Path, word: bytes) -> bool:
    return any(_map_file(path, lambda piece: word in piece, overlap=len(word)))


class _WeightlessPrinter(Printer):
    """Sets the data of constants aside, since weights in hex would take twice their memory."""

    def __init__(self, module: ModuleOp) -> None:
        super().__init__(module, PrintOptions(generic=True, local_scope=True))
        self.data: list[bytes | memoryview] = []

    def _elements(self, attribute: DenseElements) -> str:
        self.data += [] if attribute.data is None else [attribute.data]
        return (
            f"dense<{'missing' if attribute.data is None else len(self.data)} {attribute.resource}> : {attribute.type}"
        )


def _module_chunks(module: ModuleOp) -> Iterator[Chunk]:
    printer = _WeightlessPrinter(module)
    yield printer.op(module)
    yield b"".join(map_on_cores(lambda data: hashlib.sha256(data).digest(), printer.data, sum(map(len, printer.data))))
    numbers: dict[Location, int] = {}
    yield str([numbers.setdefault(op.location, len(numbers)) for op in module.walk()])
    for location in numbers:
        yield f"{location} {location.origin} {location.excerpt()}"
