"""Checks on the lit suite itself: that nothing in it is skipped in silence, and that it leaves nothing out."""

import re
from pathlib import Path

import pytest
from lit_lint import find_faults, run_lines

from tensorc.cli.semantic_flags import EXCUSE
from tensorc.passes import load_passes
from tensorc.rewrite.passes import REGISTERED_PASSES

TESTS = Path(__file__).resolve().parents[1]
LIT_FILES = sorted(
    path for path in TESTS.rglob("*") if path.suffix in (".mlir", ".onnxtxt", ".test") and "Inputs" not in path.parts
)
CHECKED = "// RUN: tensorc-opt %s | filecheck %s\n// CHECK: module\n"


def test_every_directive_takes_effect():
    faults = [
        f"{path.relative_to(TESTS)}: {fault}"
        for path in LIT_FILES
        for fault in find_faults(path.read_text(), verifies_declines=path.is_relative_to(TESTS / "passes"))
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (CHECKED + "// CHECK-NXET: x", "known suffix"),
        (CHECKED + "// CHECK_NEXT: x", "known suffix"),
        (CHECKED + "// CHECK-next: x", "known suffix"),
        (CHECKED + "// CHECK-COUNT: x", "known suffix"),
        (CHECKED + "// CHEKC: x", "declared prefix"),
        (CHECKED + "// Check: x", "declared prefix"),
        (CHECKED + "return // OTHER-NEXT: x", "declared prefix"),
        (CHECKED + "// CHECK-NEXT x", "needs a colon"),
        (CHECKED + "// CHECK : x", "needs a colon"),
        (CHECKED + "// RUN tensorc-opt %s", "needs a colon"),
        (CHECKED + "// CHECK: %[[TRUNC:.+]] = f %[[CHECKED]]", "RUN or COM"),
        (CHECKED + "// CHECK: %[[RUN:.+]] = f", "for a command"),
        (CHECKED + "// CHECK: %[[#N:]]", "numeric variables"),
        (CHECKED + "// CHECK: [[@LINE+1]]", "numeric variables"),
        (CHECKED + "// RUN: f | filecheck %s --check-prefixes=CHECK,SPARE", "SPARE is never used"),
        (CHECKED + "// RUN: f | filecheck %s --check-prefixes=CHECK --check-prefixes=CHECK", "only the last"),
        (CHECKED + "// RUN: f | filecheck %s \\\n// RUN: --implicit-check-not=x", "--implicit-check-not"),
        (CHECKED + "// RUN: f | filecheck %s -enable-var-scope", "--enable-var-scope"),
        (CHECKED + "// RUN: not tensorc-opt %s", "traceback"),
        (CHECKED + "// RUN: not tensorc-opt %s | filecheck %s --allow-empty", "traceback"),
        (CHECKED + "// expected-error @+1 {{x}}", "--verify-diagnostics"),
        (CHECKED + "// expected-decline {{x}}", "--verify-declines"),
        ("// RUN: tensorc-opt %s --verify-declines\n// expected-decline {{x}} if peel", "no RUN line meets"),
        ("// RUN: tensorc-opt %s\n// CHECK: module", "declared prefix"),
    ],
)
def test_lint_finds(text, fault):
    (found,) = find_faults(text)
    assert fault in found


def test_lint_accepts_what_works():
    assert not find_faults(
        CHECKED + "// RUN: not tensorc-opt %s 2>&1 | filecheck %s --check-prefix BAD-FLAG\n"
        "// RUN: not tensorc-opt %s 2> %t && filecheck %s --input-file=%t\n"
        "// Checks that prose passes: like this.\n"
        "// BAD-FLAG-SAME: :[[# @LINE + 1]]:\n// CHECK-COUNT-2{LITERAL}: [[0]]\n// CHECK: %[[TRUNC:.+]] ="
    )


def test_every_pass_has_a_lit_file():
    load_passes()
    tested = {path.stem for path in LIT_FILES if path.is_relative_to(TESTS / "passes")}
    untested = sorted({kind.name for kind in REGISTERED_PASSES.values()} - tested)
    assert not untested, f"no test/passes/STAGE/NAME.mlir for {', '.join(untested)}"


def test_few_pass_tests_are_excused_from_running():
    lines = [
        line for path in LIT_FILES if path.is_relative_to(TESTS / "passes") for line in path.read_text().splitlines()
    ]
    cases = sum(bool(re.match(r"\s*(func|util)\.func (public )?@", line)) for line in lines)
    excused = sum(bool(EXCUSE.match(line)) for line in lines)
    assert excused <= 0.05 * cases, f"{excused} of {cases} cases are `not-runnable`, but at most 5% may be"


def test_the_plain_run_has_every_test_of_a_pass_or_a_regression_and_some_of_each_folder():
    long = {path for path in LIT_FILES if re.search(r"REQUIRES:.*\blong\b", path.read_text())}
    assert long and not [path for path in long if path.relative_to(TESTS).parts[0] in ("passes", "regression")]
    assert {path.parent for path in long} <= {path.parent for path in LIT_FILES if path not in long}


def test_end_to_end_files_run_in_every_mode():
    modes = [f"tensorc-run %s --check{flag}" for flag in ("", " --tiny-tiles", " --interpret")]
    missing = [
        f"{path.relative_to(TESTS)} lacks `RUN: {mode}`"
        for path in LIT_FILES
        if path.is_relative_to(TESTS / "e2e")
        for mode in modes
        if mode not in run_lines(path.read_text())
    ]
    assert not missing, "\n".join(missing)
