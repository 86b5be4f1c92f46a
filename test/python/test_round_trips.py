"""Every op has a case in test/dialects, whose text reads back in both forms and is safe to damage."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

import tensorc
from tensorc.ir.operation import REGISTERED_OPS
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir

pytestmark = pytest.mark.long

DIALECTS = Path(__file__).resolve().parents[1] / "dialects"
TOKEN = re.compile(r'"[^"\n]*"|[%#!@^]?[\w.]+|->|\S')
MUTANTS_PER_FILE = 60


def valid_parts(path):
    return [part for part in path.read_text().split("// -----") if "expected-error" not in part]


CASES = {str(path.relative_to(DIALECTS)): parts for path in DIALECTS.rglob("*.mlir") if (parts := valid_parts(path))}
each_file = pytest.mark.parametrize("name", sorted(CASES))


def test_every_op_has_a_case():
    seen = {op.name for parts in CASES.values() for part in parts for op in tensorc.parse(part).walk()}
    seen |= {name for parts in CASES.values() for part in parts for name in TOKEN.findall(part)}
    untested = sorted({kind.name for kind in REGISTERED_OPS.values()} - seen)
    assert not untested, f"no case in test/dialects for {', '.join(untested)}"


@each_file
def test_both_forms_read_back(name):
    for module in map(tensorc.parse, CASES[name]):
        for options in (PrintOptions(), PrintOptions(generic=True, locations=True)):
            assert str(tensorc.parse(print_ir(module, options))) == str(module)


def mutated(text, chance):
    tokens = list(TOKEN.finditer(text))
    token, other = chance.choice(tokens), chance.choice(tokens)[0]
    before, after = text[: token.start()], text[token.end() :]
    return chance.choice([before, before + after, before + other + after, f"{before}{token[0]} {other} {after}"])


@each_file
def test_damaged_text_gives_a_diagnostic(name):
    """Any exception but tensorc.Error would reach the user as a traceback."""
    chance = random.Random(name)
    modules = map(tensorc.parse, CASES[name])
    texts = [print_ir(module, PrintOptions(generic)) for module in modules for generic in (False, True)]
    for _ in range(MUTANTS_PER_FILE):
        with suppress(tensorc.Error):
            str(tensorc.parse(mutated(chance.choice(texts), chance)))
