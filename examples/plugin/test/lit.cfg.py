"""Run with `lit test`, where tensorc, lit and filecheck are installed."""

import os
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
here = Path(__file__).resolve().parent

config.name = "my-plugin"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir"]
config.test_source_root = str(here)
config.test_exec_root = str(here.parent / "build")
# The commands are on PATH, or beside the Python that runs lit.
config.environment["PATH"] = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)])
