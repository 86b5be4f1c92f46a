"""Importing this imports what most of lit's commands would, so that a server does it once for all of them.

Passes and the back end's translations are left out, so each test still finds those as a user's command does.
test/python/test_imports.py checks that for the dialects.
"""

import importlib
import pkgutil

_PACKAGES = ("tensorc.dialects", "tensorc.interpreter", "tensorc.analysis", "tensorc.transforms")
_MODULES = (
    "ml_dtypes",
    "numpy.random",
    "tensorc.checking.baselines",
    "tensorc.cli.declines",
    "tensorc.cli.semantic_flags",
    "tensorc.frontends.onnx.importer",
)

for package in _PACKAGES:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
for name in _MODULES:
    importlib.import_module(name)
