"""Turns an executable into the manifest and body of a saved program, and back.

Every release must read what earlier ones wrote. So a key keeps its meaning, a new one needs a default here, and what an
older reader must not ignore needs a new `container.VERSION`.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from tensorc.backend.cpu.abi import Dispatch, Failure, Global
from tensorc.backend.executable import Executable, NativeProgram
from tensorc.backend.linking import CompiledUnit
from tensorc.convention.signature import Binding, Parameter, Signature
from tensorc.ir.diagnostics import Error, Location, Source
from tensorc.ir.types import Type
from tensorc.runtime.container import BODY_ALIGNMENT, Container, RefusedFileError, packed
from tensorc.syntax.attribute_parser import AttributeParser
from tensorc.syntax.writing import write_file
from tensorc.target.cpu import CPU
from tensorc.version import __version__

Json = dict[str, Any]
T = TypeVar("T")


def save_program(program: Executable, path: str | os.PathLike[str]) -> None:
    if not isinstance(path, (str, os.PathLike)):
        raise Error(f"the path is a {type(path).__name__}, but must be a str or a pathlib.Path")
    write_file(Path(path), saved_parts(program))


def saved_parts(program: Executable) -> list[bytes | memoryview]:
    """The contents of the file, in order."""
    body, cpu = _Body(), program.cpu
    manifest = {
        "compiler": f"tensorc {__version__}",
        "cpu": {"name": cpu.name, "triple": cpu.triple, "features": sorted(cpu.features)},
        **({"gpu": program.gpu} if program.gpu else {}),
        "code": body.add(program.object_code()),
        "needs_plain_bools": isinstance(program, NativeProgram) and program.needs_plain_bools,
        "needs_inputs_apart": isinstance(program, NativeProgram) and program.needs_inputs_apart,
        "functions": [_function(symbol, signature) for symbol, signature in program.entries.items()],
        **_tables(program, body, _place),
    }
    return packed(json.dumps(manifest, separators=(",", ":")).encode(), body.parts)


class _Body:
    def __init__(self) -> None:
        self.parts: list[bytes | memoryview] = []
        self._size = 0

    def add(self, data: bytes | memoryview) -> tuple[int, int]:
        """Gives the offset and the length."""
        padding = bytes(-self._size % BODY_ALIGNMENT)
        self.parts += (padding, data)
        self._size += len(padding) + len(data)
        return self._size - len(data), len(data)


def _function(symbol: str, signature: Signature) -> Json:
    names = signature.result_names or [None] * len(signature.results)
    return {
        "name": signature.name,
        "symbol": symbol,
        "arguments": list(map(_argument, signature.arguments)),
        "results": [{"name": name, "type": str(type)} for name, type in zip(names, signature.results, strict=True)],
        "bindings": [{"slot": binding.slot, "is_written": binding.is_written} for binding in signature.bindings],
        "constant_count": signature.constant_count,
        "workgroups": signature.workgroups,
        "narrow_results": signature.narrow_results,
        "lacks_workload": signature.lacks_workload,
    }


def _argument(port: Parameter) -> Json:
    return {"name": port.name, "type": str(port.type), "is_written": port.is_written, "is_room": port.is_room}


def _tables(owner: Executable | CompiledUnit[bytes], body: _Body, place: Callable[[Location], object]) -> Json:
    def record(entry: Global | Failure | Dispatch, **replaced: object) -> Json:
        return entry._asdict() | {"location": place(entry.location), **replaced}

    return {
        "globals": [record(entry, data=body.add(entry.data)) for entry in owner.globals],
        "failures": list(map(record, owner.failures)),
        "dispatches": list(map(record, owner.dispatches)),
    }


def _place(place: Location) -> Json:
    source = place.source
    known = source and {"file": source.name, "line": place.line, "column": place.column, "text": source.text}
    return {**(known or {}), "origin": place.origin}


def dispatch_parts(unit: CompiledUnit[bytes]) -> list[bytes | memoryview]:
    """A compiled dispatch, for the cache. Only the release that wrote it reads it. Its locations are mere numbers."""
    body = _Body()
    manifest = _tables(unit, body, lambda location: location.offset) | {"code": body.add(unit.code)}
    return packed(json.dumps(manifest).encode(), body.parts)


def read_program(container: Container) -> NativeProgram:
    """The globals' data are views of the file."""
    return _read(container, _program)


def read_dispatch(container: Container) -> CompiledUnit[bytes]:
    return _read(container, lambda manifest, body: _unit(manifest, body, lambda number: Location(offset=number)))


def _read(container: Container, read: Callable[[Json, memoryview], T]) -> T:
    text, body = container.parts()
    try:
        return read(json.loads(text), body)
    except (ValueError, LookupError, TypeError, Error) as error:
        raise RefusedFileError(container.name, f"its manifest is malformed ({type(error).__name__}: {error})") from None


def _program(manifest: Json, body: memoryview) -> NativeProgram:
    cpu, unit = manifest["cpu"], _unit(manifest, body, _location)
    return NativeProgram(
        CPU(cpu["name"], cpu["triple"], frozenset(cpu["features"])),
        {function["symbol"]: _signature(function) for function in manifest["functions"]},
        unit.globals,
        unit.failures,
        unit.dispatches,
        unit.code,
        manifest.get("needs_plain_bools", True),
        manifest.get("needs_inputs_apart", True),
        gpu=manifest.get("gpu"),
    )


def _unit(manifest: Json, body: memoryview, location: Callable[[Any], Location]) -> CompiledUnit[bytes]:
    def part(offset: int, length: int) -> memoryview:
        if not 0 <= offset <= offset + length <= len(body):
            raise ValueError(f"{length} bytes at {offset} lie outside the {len(body)} of the body")
        return body[offset : offset + length]

    return CompiledUnit(
        bytes(part(*manifest["code"])),
        [
            Global(location(g["location"]), g["size"], part(*g["data"]), g["is_constant"], g.get("holds_buffer", False))
            for g in manifest["globals"]
        ],
        [
            Failure(location(f["location"]), f["message"], f["reports_bytes"], f["binding"] and tuple(f["binding"]))
            for f in manifest["failures"]
        ],
        [
            Dispatch(d["name"], location(d["location"]), d["loops"], tuple(d["buffers"]), d["is_counted"])
            for d in manifest["dispatches"]
        ],
    )


def _signature(function: Json) -> Signature:
    names = tuple(result["name"] for result in function["results"])
    return Signature(
        function["name"],
        tuple(map(_parameter, function["arguments"])),
        tuple(map(_type, function["results"])),
        tuple(Binding(tuple(entry["slot"]), entry["is_written"]) for entry in function["bindings"]),
        function["constant_count"],
        names if any(names) else (),
        tuple(function.get("workgroups", ())),
        tuple(function.get("narrow_results", ())),
        lacks_workload=function.get("lacks_workload", False),
    )


def _parameter(entry: Json) -> Parameter:
    return Parameter(_type(entry), entry["is_written"], entry["name"], entry.get("is_room", False))


def _type(entry: Json) -> Type:
    # A memref's layout and memory space are attributes.
    return AttributeParser(Source(entry["type"])).type()


def _location(place: Json) -> Location:
    if "file" not in place:
        return Location(origin=place["origin"])
    return Location(Source(place["text"], place["file"], place["line"]), place["column"] - 1, place["origin"])
