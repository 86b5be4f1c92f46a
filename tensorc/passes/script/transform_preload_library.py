from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.passes.script.transform_interpreter.library import Library
from tensorc.rewrite.passes import Pass, option


@dataclass(frozen=True)
class TransformPreloadLibrary(Pass, name="transform-preload-library", anchor=Op):
    """Reads named sequences for a later `transform-interpreter` to use. It changes no IR."""

    keeps_encodings = keeps_scalable_vectors = True

    transform_library_paths: str = option("", help="Files or folders, with commas between them.")

    def run(self, op: Op) -> None:
        Library.preload(op, [path for path in self.transform_library_paths.split(",") if path])
