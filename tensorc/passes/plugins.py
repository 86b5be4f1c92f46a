"""Loads the user's own passes and dialects. Defining a pass's or an op's class registers it, so importing is enough."""

from __future__ import annotations

import contextlib
import dataclasses
import importlib.util
import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path

from tensorc.dialects import load_dialects
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import REGISTERED_OPS
from tensorc.passes import load_passes
from tensorc.passes.extensions import EXTENSIONS
from tensorc.rewrite.passes import REGISTERED_PASSES, Pass, plugin_file

ENTRY_POINT_GROUP = "tensorc.plugins"

_LOADED_FILES: dict[Path, str] = {}
"""The name that each plugin file is imported under."""


class PluginError(Error):
    """A plugin can't be loaded."""


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Runs a Python file, or a package's folder, that defines passes or ops. Loading it again does nothing."""
    file = Path(path, "__init__.py") if Path(path).is_dir() else Path(path)
    if not file.is_file():
        raise PluginError(f"can't load the plugin '{path}': there is no file '{file}'")
    if file.suffix in (".so", ".dylib", ".dll"):
        raise PluginError(f"can't load the plugin '{path}': it is a shared library, but a plugin is a Python file")
    file = file.resolve()
    # It may also have been imported by another plugin, or through its entry point.
    if any(file == Path(known).resolve() for known in plugin_modules().values()):
        return
    home = file.parent if file.name == "__init__.py" else file
    # As for a script, the modules beside a plugin can be imported. They come last, so they hide no others.
    if str(home.parent) not in sys.path:
        sys.path.append(str(home.parent))
    name = _module_name(home.stem, file)
    specification = importlib.util.spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    assert specification is not None and specification.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(specification)
    try:
        with _registering(str(path)):
            specification.loader.exec_module(module)
    except PluginError:
        del sys.modules[name]
        raise
    _LOADED_FILES[file] = name


@cache
def load_installed_plugins() -> None:
    """Imports the modules that installed packages list in the entry-point group. A broken one gives a warning."""
    if not any(map(_declares_plugins, _entry_point_files())):
        return
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            with _registering(entry.value):
                entry.load()
        except PluginError as error:
            print(f"warning: {error}", file=sys.stderr)


def plugin_modules() -> dict[str, str]:
    """The file of each Python module that was loaded as a plugin, or that has defined a pass or op outside tensorc."""
    kinds = (*REGISTERED_PASSES.loaded.values(), *REGISTERED_OPS.loaded.values())
    modules = [*_LOADED_FILES.values(), *(kind.__module__ for kind in kinds)]
    modules += [type(extension.step).__module__ for extension in EXTENSIONS]
    return {module: file for module in modules if (file := plugin_file(module))}


def _module_name(stem: str, file: Path) -> str:
    """The file's own name where `import` would find this file under it, so that it isn't run twice."""
    if stem.isidentifier() and stem not in sys.modules:
        found = importlib.util.find_spec(stem)
        if found and found.origin and Path(found.origin).resolve() == file:
            return stem
    return f"_tensorc_plugin_{len(_LOADED_FILES)}"


@contextlib.contextmanager
def _registering(plugin: str) -> Iterator[None]:
    """Turns a failure of a plugin's code into an error, and forgets what it had registered until then."""
    # With tensorc's own names taken first, a clash is reported as the plugin's.
    load_dialects()
    load_passes()
    passes, ops = set(REGISTERED_PASSES), set(REGISTERED_OPS)
    extensions = len(EXTENSIONS)
    try:
        yield
        for name in REGISTERED_PASSES.keys() - passes:
            _check_options(REGISTERED_PASSES[name])
    except (Exception, SystemExit) as error:
        del EXTENSIONS[extensions:]
        for name in REGISTERED_PASSES.keys() - passes:
            del REGISTERED_PASSES[name]
        for name in REGISTERED_OPS.keys() - ops:
            del REGISTERED_OPS[name]
        raise PluginError(f"can't load the plugin '{plugin}': {_describe(error)}") from error


def _check_options(kind: type[Pass]) -> None:
    if any(isinstance(value, dataclasses.Field) for value in vars(kind).values()):
        raise PluginError(f"the pass '{kind.name}' has options, so its class needs @dataclass(frozen=True)")
    for key, field in kind.options().items():
        if "help" not in field.metadata:
            raise PluginError(f"the option '{key}' of '{kind.name}' must be declared with option(default, help=...)")


def _describe(error: BaseException) -> str:
    """An exception, with the last line of the plugin's code that it passed through."""
    import traceback

    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}"
    skipped = (f"{Path(__file__).parents[1]}{os.sep}", "<", contextlib.__file__, *importlib.__path__)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(skipped)]
    place = f"{frames[-1].filename}:{frames[-1].lineno}: " if frames else ""
    return place + (str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}")


# Importing `importlib.metadata` takes a good part of a command's start-up, so a quick look decides whether to.


def _entry_point_files() -> Iterator[str]:
    for folder in sys.path:
        with contextlib.suppress(OSError):
            for name in os.listdir(folder or "."):
                if name.endswith((".dist-info", ".egg-info")):
                    yield os.path.join(folder, name, "entry_points.txt")


def _declares_plugins(file: str) -> bool:
    with contextlib.suppress(OSError), open(file, "rb") as text:
        return ENTRY_POINT_GROUP.encode() in text.read()
    return False
