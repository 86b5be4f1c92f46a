"""Lists each `Declined(...)` and `report_decline(...)` whose reason no lit case pins, and fails if there is one."""

import argparse
import ast
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tools.servers import CORES, ROOT, SERVED, command_servers
from tools.sources import FOLDERS, existing_path, python_files, shown

RECORDER = {"tensorc-opt": ["tools.declines.recorder", *SERVED["tensorc-opt"]]}
_REASON_POSITIONS = {"Declined": 0, "report_decline": 2}


class Refusal(NamedTuple):
    path: Path
    line: int
    column: int
    reason: str


def refusals_in(path: Path) -> Iterator[Refusal]:
    text = path.read_text()
    for node in ast.walk(ast.parse(text)) if any(name in text for name in _REASON_POSITIONS) else ():
        if isinstance(node, ast.Call) and (name := _last_name(node.func)) in _REASON_POSITIONS:
            named = [keyword.value for keyword in node.keywords if keyword.arg == "reason"]
            reason = [*named, *node.args[_REASON_POSITIONS[name] :], node][0]
            yield Refusal(path, node.lineno, node.col_offset, ast.unparse(reason))


def _last_name(node: ast.expr) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def report(sources: list[Path], pins: Path) -> int:
    pinned = set(pins.read_text().splitlines()) if pins.exists() else set()
    refusals = sorted(refusal for path in python_files(sources) for refusal in refusals_in(path))
    unpinned = [each for each in refusals if f"{each.path}:{each.line}:{each.column}" not in pinned]
    for refusal in unpinned:
        print(f"{shown(refusal.path)}:{refusal.line}: no lit case pins {refusal.reason}")
    print(f"{len(refusals) - len(unpinned)} of {len(refusals)} refusals are pinned")
    return 1 if unpinned else 0


def _run_lit(tests: list[Path], scratch: Path) -> int:
    lit = [Path(sys.executable).with_name("lit"), f"--workers={CORES}", "--verbose", "--succinct", *tests]
    with command_servers(scratch, {"filecheck": SERVED["filecheck"]} | RECORDER):
        parameters = [f"--param=servers={scratch}", f"--param=pins={scratch / 'pins'}"]
        return subprocess.run([*lit, *parameters]).returncode


def main() -> int:
    parser = argparse.ArgumentParser("tools/unpinned-declines", description=__doc__)
    add = parser.add_argument
    add("sources", nargs="*", type=existing_path, default=FOLDERS, help="default: passes/, transforms/ and analysis/")
    add(
        "--tests",
        nargs="+",
        type=existing_path,
        default=[ROOT / "test" / "passes"],
        help="the lit files or folders to run (default: test/passes)",
    )
    add("--recorded", type=Path, metavar="FILE", help="run nothing, and read what `lit -Dpins=FILE` has recorded")
    options = parser.parse_args()
    if options.recorded:
        return report(options.sources, options.recorded)
    with tempfile.TemporaryDirectory() as folder:
        status = _run_lit(options.tests, Path(folder))
        return report(options.sources, Path(folder, "pins")) or status


if __name__ == "__main__":
    sys.exit(main())
