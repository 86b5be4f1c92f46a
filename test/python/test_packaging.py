import importlib
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_a_wheel_holds_every_data_file():
    listed = {
        path
        for package, patterns in PROJECT["tool"]["setuptools"]["package-data"].items()
        for pattern in patterns
        for path in ROOT.joinpath(*package.split(".")).glob(pattern)
    }
    files = {path for path in (ROOT / "tensorc").rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc")}
    assert files == listed


def test_every_folder_of_code_is_a_package():
    folders = {path.parent for path in (ROOT / "tensorc").rglob("*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


def test_each_command_has_an_entry_point():
    scripts = PROJECT["project"]["scripts"]
    assert set(scripts) == {path.name for path in (ROOT / "tools").glob("tensorc-*")}
    for module, _, function in (target.partition(":") for target in scripts.values()):
        assert callable(getattr(importlib.import_module(module), function))
