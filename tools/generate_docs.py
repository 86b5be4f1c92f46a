"""Writes the reference pages of docs/ from the code: ops.md, passes.md, onnx-ops.md and, with PyTorch, pytorch-ops.md.

.venv/bin/python tools/generate_docs.py            rewrites the pages
.venv/bin/python tools/generate_docs.py --check    fails if they are out of date
"""

from __future__ import annotations

import argparse
import inspect
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tensorc.dialects import load_dialects  # noqa: E402
from tensorc.frontends.onnx.support import OLDEST_LISTED, support_by_op  # noqa: E402
from tensorc.ir.operation import REGISTERED_OPS  # noqa: E402
from tensorc.passes import load_passes  # noqa: E402
from tensorc.passes.gpu.gpu_pipeline import GPUPipeline  # noqa: E402
from tensorc.passes.pipeline import STAGES, CPUPipeline, Pipeline  # noqa: E402
from tensorc.rewrite.passes import REGISTERED_PASSES, Pass, spell_option  # noqa: E402
from tensorc.syntax.parser import OLDER_FORMS  # noqa: E402
from tensorc.syntax.writing import write_file  # noqa: E402

NOTICE = "<!-- Written by tools/generate_docs.py. Edit the docstrings, and run it again. -->"


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def description(kind: type) -> str:
    text = inspect.cleandoc(vars(kind).get("__doc__") or "")
    if not text:
        sys.exit(f"{kind.__module__}.{kind.__name__} needs a docstring")
    return text


def ops_page() -> list[str]:
    load_dialects()
    kinds = sorted(set(REGISTERED_OPS.values()), key=lambda kind: kind.name)
    blocks = [
        "# Ops",
        NOTICE,
        f"tensorc reads these {len(kinds)} ops, in MLIR's custom and generic forms. Any other op is an error that"
        " names it.",
    ]
    for dialect, members in groupby(kinds, lambda kind: kind.name.partition(".")[0]):
        rows = [(f"`{kind.name}`", " ".join(description(kind).split("\n\n")[0].split())) for kind in members]
        blocks += [f"## {dialect}", table(["Op", "Meaning"], rows)]
    renamed = [(f"`{name}`", f"`{kind.name}`") for name, kind in sorted(REGISTERED_OPS.items()) if name != kind.name]
    return [
        *blocks,
        "## Other spellings",
        table(["Spelling", "Read as"], renamed),
        f"These have a syntax of their own, and are also read as the ops above: {code(sorted(OLDER_FORMS))}.",
    ]


def pass_section(kind: type[Pass]) -> list[str]:
    blocks = [f"### `{kind.name}`", description(kind)]
    if kind.aliases:
        presets = (f" `{alias}` sets `{preset}`." for alias, preset in kind.aliases.items() if preset)
        blocks.append(f"Also spelt {code(kind.aliases)}.{''.join(presets)}")
    rows = []
    for name, field in kind.options().items():
        default, choices = spell_option(field.default), field.metadata["choices"]
        meaning = field.metadata["help"] + (f" One of {code(choices)}." if choices else "")
        rows.append((f"`{name}`", f"`{default}`" if default else "", meaning))
    return [*blocks, table(["Option", "Default", "Meaning"], rows)] if rows else blocks


def stage_rows(kind: type[Pipeline]) -> list[tuple[str, str]]:
    return [
        (stage, code(step.name for step in kind(compile_from=previous, compile_to=stage).members()))
        for previous, stage in zip(("", *STAGES), STAGES, strict=False)
    ]


def passes_page() -> list[str]:
    load_passes()
    blocks = [
        "# Passes",
        NOTICE,
        "Run a pass with `tensorc-opt --NAME`, and give it options as `--NAME='a=1 b=2'` or"
        " `--pass-pipeline='builtin.module(NAME{a=1 b=2})'`.",
        "## The pipeline",
        table(["Stage", "Passes, in order"], stage_rows(CPUPipeline)),
        *pass_section(CPUPipeline),
        "## The pipeline for GPUs",
        table(["Stage", "Passes, in order"], stage_rows(GPUPipeline)[1:]),
        *pass_section(GPUPipeline),
    ]
    kinds = sorted(set(REGISTERED_PASSES.values()) - {CPUPipeline, GPUPipeline}, key=lambda kind: kind.name)
    for folder in dict.fromkeys(["common", *STAGES, *sorted(map(folder_of, kinds))]):
        sections = [block for kind in kinds if folder_of(kind) == folder for block in pass_section(kind)]
        blocks += [f"## {folder.capitalize()} passes", *sections] if sections else []
    return blocks


def folder_of(kind: type[Pass]) -> str:
    return kind.__module__.split(".")[2]


def onnx_page() -> list[str]:
    blocks = [
        "# ONNX ops",
        NOTICE,
        "A version is an opset in which the op's definition changed, and holds until the next. The table starts with"
        f" the one that holds in opset {OLDEST_LISTED}. A version in brackets is built from ONNX's own definition of"
        " the op by simpler ones. An attribute, input or element type that tensorc lacks is an error that names it."
        " `tensorc.onnx_backend.supported_ops()` gives the same table.",
    ]
    for domain, members in groupby(support_by_op(), lambda support: support.domain):
        ops = list(members)
        rows = [
            (f"`{op.name}`", ", ".join(f"({each})" if each in op.by_definition else str(each) for each in op.versions))
            for op in ops
            if op.versions
        ]
        refused = code(op.name for op in ops if not op.versions)
        blocks += [f"## {domain or 'ai.onnx'}", *[table(["Op", "Versions"], rows)] * bool(rows)]
        blocks += [f"Not supported: {refused}."] * bool(refused)
    return blocks


def pytorch_page() -> list[str]:
    from tensorc.frontends.torch.registry import supported_ops

    families = supported_ops()
    return [
        "# PyTorch ops",
        NOTICE,
        f"tensorc builds these {sum(map(len, families.values()))} ops itself. A name without a namespace is ATen's."
        " Any other op is supported if PyTorch decomposes it into these, as it does `einsum`, the losses and most of"
        " the rest. So are the forms that work in place or take `out=`. [PyTorch](pytorch.md#what-is-refused) lists"
        " what is refused.",
        table(["Family", "Ops"], [(family.capitalize(), code(names)) for family, names in families.items()]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a page is out of date")
    only_check = parser.parse_args().check
    pages = {"ops.md": ops_page(), "passes.md": passes_page(), "onnx-ops.md": onnx_page()}
    if find_spec("torch"):
        pages["pytorch-ops.md"] = pytorch_page()
    for name, blocks in pages.items():
        path, text = ROOT / "docs" / name, "\n\n".join(blocks) + "\n"
        if not only_check:
            write_file(path, [text.encode()])
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"docs/{name} is out of date; run .venv/bin/python tools/generate_docs.py")


if __name__ == "__main__":
    main()
