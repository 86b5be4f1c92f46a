"""How the package's modules refer to each other. import-linter checks the layers."""

import graphlib
import subprocess
import sys
from pathlib import Path

import grimp
import pytest

from tensorc import dialects
from tensorc.passes import load_passes
from tensorc.rewrite.passes import REGISTERED_PASSES, PassGroup

ROOT = Path(__file__).resolve().parents[2]


def test_no_module_imports_itself_round_a_circle():
    graph = grimp.build_graph("tensorc", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


def test_each_pass_is_in_the_module_of_its_name():
    load_passes()
    own = {kind for kind in REGISTERED_PASSES.values() if not kind.plugin() and not issubclass(kind, PassGroup)}
    misplaced = [kind.name for kind in own if kind.__module__.rpartition(".")[2] != kind.name.replace("-", "_")]
    assert own and not misplaced


@pytest.mark.parametrize("name", ["generalize-named-ops", "linalg-generalize-named-ops"])
def test_naming_a_pass_imports_no_other(name):
    code = f"import tensorc.passes as p; p.REGISTERED_PASSES[{name!r}]; print(*p.REGISTERED_PASSES.loaded)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["generalize-named-ops", "linalg-generalize-named-ops"]


LOOK_UP = """
import os, sys
from tensorc.dialects import DIALECT_ATTRIBUTES, DIALECT_TYPES, OLDER_FORMS
for word in sys.argv[1:]:
    table, name = word.split(":")
    if not os.fork():
        print(word, name in globals()[table], flush=True)
        os._exit(0)
    os.wait()
"""


def test_each_parser_is_found_when_nothing_else_has_been_imported():
    """An op is looked for in every dialect at last. These aren't, and lit's servers have them all in advance."""
    tables = ("DIALECT_ATTRIBUTES", "DIALECT_TYPES", "OLDER_FORMS")
    words = [f"{table}:{name}" for table in tables for name in getattr(dialects, table)]
    done = subprocess.run([sys.executable, "-c", LOOK_UP, *words], cwd=ROOT, capture_output=True, text=True)
    assert words and done.stdout.splitlines() == [f"{word} True" for word in words], done.stderr
