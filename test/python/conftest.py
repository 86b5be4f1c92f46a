import os
import sys

import pytest

from tensorc.ir.operation import REGISTERED_OPS
from tensorc.passes import plugins
from tensorc.passes.extensions import EXTENSIONS
from tensorc.rewrite.passes import REGISTERED_PASSES, plugin_file

# Every test compiles for itself, and none touches the user's cache.
os.environ["TENSORC_CACHE_BYTES"] = "0"
# The other tests keep the other cores busy.
os.environ["TENSORC_COMPILE_PROCESSES"] = "1"


def pytest_addoption(parser):
    parser.addoption("--without", action="append", default=[], metavar="MODULE", help="act as if it weren't installed")


def pytest_configure(config):
    sys.modules.update(dict.fromkeys(config.getoption("without")))


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    """Turns the compile cache on, in a folder of the test's own."""
    monkeypatch.setenv("TENSORC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("TENSORC_CACHE_BYTES")
    return tmp_path / "cache"


@pytest.fixture(autouse=True, scope="module")
def forget_plugins():
    """A plugin that one file loads would change the pipeline, and turn the cache off, for the files after it."""
    yield
    for registry in (REGISTERED_PASSES, REGISTERED_OPS):
        for name in [name for name, kind in registry.loaded.items() if plugin_file(kind.__module__)]:
            del registry[name]
    EXTENSIONS.clear()
    for name in plugins._LOADED_FILES.values():
        sys.modules.pop(name, None)
    plugins._LOADED_FILES.clear()
