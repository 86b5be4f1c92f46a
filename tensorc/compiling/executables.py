"""Compiles a model, or finds it in the cache."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

from tensorc.backend.executable import NativeProgram
from tensorc.compiling.keys import cache_key
from tensorc.compiling.models import Model
from tensorc.compiling.progress import Progress, show_progress
from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.collector import collector_paused
from tensorc.passes.plugins import plugin_modules
from tensorc.runtime.cache import Cache
from tensorc.system.bulk import meanwhile
from tensorc.target.lookup import find_target


def compile_model(model: Model, options: Mapping[str, Any], cache: bool) -> NativeProgram:
    """`options` are those of `Pipeline`, with `target` among them."""
    with ExitStack() as storing:
        return compile_and_store(model, options, cache, storing)


def compile_and_store(model: Model, options: Mapping[str, Any], cache: bool, storing: ExitStack) -> NativeProgram:
    """A large program is still being written to the cache until `storing` is closed."""
    target, store = find_target(options["target"]), Cache.of_user() if cache else None
    with show_progress(model.name) as progress:
        key = cache_key(model, target, options) if store else None
        if store and key and (found := store.find(key)):
            return found
        with collector_paused():
            module = model.own_module()

            # A file that has been edited meanwhile may have been read in either state.
            def key_again() -> str | None:
                return key and (cache_key(model, target, options) if model.is_file else key)

            with meanwhile(key_again, model.file_bytes if key else 0) as later_key:
                program = _compile(module, options, store, progress)
        if store and key and key == later_key():
            storing.enter_context(meanwhile(partial(store.store, key, program), program.size))
        return program


def _compile(module: ModuleOp, options: Mapping[str, Any], store: Cache | None, progress: Progress) -> NativeProgram:
    from tensorc.backend.driver import compile_to_llvm
    from tensorc.compiling.units import compile_units
    from tensorc.passes.targets import pipeline_for

    pipeline = pipeline_for(**options)
    if not plugin_modules():
        return compile_units(module, pipeline, store, progress).linked()
    # A plugin's pass may look at the whole module, and its code may exist only in this process.
    progress.expect(pipeline.members())
    program = compile_to_llvm(module, pipeline, [progress])
    progress.activity = "generating machine code"
    return NativeProgram.of(program)
