"""The names of cache entries."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tensorc.passes.plugins import plugin_modules
from tensorc.rewrite.passes import PassGroup
from tensorc.target.gpu import Target, host_of

if TYPE_CHECKING:
    from tensorc.compiling.models import Model


def cache_key(model: Model, target: Target, options: Mapping[str, object]) -> str | None:
    """None where the outcome may depend on something that no key covers, such as a plugin's code."""
    if plugin_modules() or (compiler := compiler_identity()) is None or (source := model.fingerprint()) is None:
        return None
    if (script := _script_text(str(options.get("transform_script", "")))) is None:
        return None
    if (tuning := _file_text(str(options.get("tuning", "")))) is None:
        return None
    import numpy as np

    cpu = {name: sorted(each) if isinstance(each, frozenset) else each for name, each in vars(host_of(target)).items()}
    # NumPy evaluates the constants.
    settings = sorted((name, value) for name, value in options.items() if value != "")
    return _digest(compiler, np.__version__, cpu, target.name, target.machine, settings, script, tuning, source)


def _script_text(script: str) -> str | None:
    return script if "{" in script else _file_text(script)


def _file_text(name: str) -> str | None:
    """None for a folder, a pipe, or a file that can't be read."""
    try:
        return name and (Path(name).read_text(encoding="utf-8") if Path(name).is_file() else None)
    except (OSError, UnicodeDecodeError):
        return None


def dispatch_key(text: str, pipeline: PassGroup) -> str | None:
    """The text records the target. Options that only earlier stages read are left out."""
    compiler = compiler_identity()
    return compiler and _digest(compiler, _passes_of(pipeline), text)


def compiler_identity() -> str | None:
    """Equal in two processes only if they compile alike."""
    import llvmlite

    digest = _compiler_digest()
    return digest and f"{digest} {llvmlite.__version__}"


@cache
def _passes_of(pipeline: PassGroup) -> str:
    return ",".join(map(str, pipeline.members()))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def _compiler_digest() -> str | None:
    """None where the sources aren't there to be read, as in a frozen application."""
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    paths = sorted(map(str, root.rglob("*.py")))
    try:
        for path in map(Path, paths):
            text = path.read_bytes()
            digest.update(f"{path.relative_to(root)} {len(text)}\n".encode() + text)
    except OSError:
        return None
    return digest.hexdigest() if paths else None
