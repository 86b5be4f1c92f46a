"""The source files that the lit suite answers for."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from tools.servers import ROOT

FOLDERS = [ROOT / "tensorc" / package for package in ("passes", "transforms", "analysis")]


def existing_path(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"there is no file or folder '{text}'")
    return Path(text).resolve()


def python_files(paths: Iterable[Path]) -> list[Path]:
    return sorted({file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])})


def shown(path: Path) -> str:
    return str(path.relative_to(ROOT) if path.is_relative_to(ROOT) else path)
