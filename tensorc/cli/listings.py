"""What tensorc-opt says about itself: its passes, its dialects, and the pipeline that it will run."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Sequence

from tensorc.ir.operation import REGISTERED_OPS
from tensorc.rewrite.passes import REGISTERED_PASSES, PassGroup, spell_option
from tensorc.rewrite.pipelines import Nested, Step


def describe_passes() -> str:
    lines = ["Passes:"]
    for kind in sorted(set(REGISTERED_PASSES.values()), key=lambda kind: kind.name):
        lines.append("  " + ", ".join(f"--{name}" for name in (kind.name, *kind.aliases)))
        lines.append(textwrap.indent(inspect.cleandoc(kind.__doc__ or ""), "      "))
        lines += [f"      --{alias} sets {preset}." for alias, preset in kind.aliases.items() if preset]
        if plugin := kind.plugin():
            lines.append(f"      From the plugin '{plugin}'.")
        for key, field in kind.options().items():
            choices = f" One of {', '.join(field.metadata['choices'])}." if field.metadata["choices"] else ""
            lines.append(f"        {key}={spell_option(field.default)}: {field.metadata['help']}{choices}")
    return "\n".join(lines) + "\n"


def describe_dialects() -> str:
    dialects = {kind.name.partition(".")[0] for kind in REGISTERED_OPS.values()}
    return f"Available Dialects: {','.join(sorted(dialects))}\n"


def describe_pipeline(steps: Sequence[Step]) -> str:
    """All but the first line is what `--pass-pipeline` takes."""
    return f"Pass Manager with {len(_ungrouped(steps))} passes:\n{_spell(Nested('builtin.module', steps))}"


def _ungrouped(steps: Sequence[Step]) -> list[Step]:
    return [each for step in steps for each in (_ungrouped(step.members()) if isinstance(step, PassGroup) else [step])]


def _spell(step: Step) -> str:
    if not isinstance(step, Nested):
        return str(step)
    inner = textwrap.indent(",\n".join(map(_spell, _ungrouped(step.steps))), "  ")
    return f"{step.op_name}(\n{inner}\n)"
