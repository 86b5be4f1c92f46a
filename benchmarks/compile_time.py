"""Compares the compile times of this checkout with those of another.

    .venv/bin/python benchmarks/compile_time.py OTHER_CHECKOUT [MODEL...] [--rounds N] [--no-cache]

A model is one of the names below, or a file of IR or ONNX. Each time is that of `tensorc.compile` in a new process with
an empty cache, from the model to a program that can be called. The checkouts take turns, and the best round counts.
"""

from __future__ import annotations

import argparse
import compileall
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NETWORKS = ("mobilenet_v3", "resnet50", "minilm", "vit_small")
VOICE = "piper"
LANGUAGE_MODEL = "smollm2"
_TOKENS = 32


def file_of(model: str) -> str:
    """The language model has none: each checkout imports it from PyTorch, before the clock starts."""
    if model == VOICE:
        from huggingface_hub import hf_hub_download

        return hf_hub_download("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx")
    if model in NETWORKS:
        from harness.exports import MLIR, Exports, default_folder

        exports = Exports(default_folder())
        exports.complete(model, [MLIR])
        return str(exports.path(model, MLIR))
    return model if model == LANGUAGE_MODEL else os.path.abspath(model)


def language_model():
    import torch
    import transformers

    import tensorc

    class Logits(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            name = "HuggingFaceTB/SmolLM2-135M-Instruct"
            self.model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32).eval()

        def forward(self, tokens):
            return self.model(tokens, use_cache=False).logits

    return tensorc.from_torch(Logits(), (torch.zeros(1, _TOKENS, dtype=torch.int64),))


def cpu_seconds() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def measure_here(checkout: str, file: str, cache: str) -> None:
    sys.path.insert(0, checkout)
    import tensorc

    source = language_model() if file == LANGUAGE_MODEL else Path(file)
    start, used = time.perf_counter(), cpu_seconds()
    tensorc.compile(source, cache=cache == "True")
    print(json.dumps([time.perf_counter() - start, cpu_seconds() - used]))


def measure(checkout: Path, file: str, cache: bool) -> tuple[float, float]:
    """The seconds that passed, and those of CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, __file__, "--measure", str(checkout), file, str(cache)]
        environment = {name: value for name, value in os.environ.items() if name != "TENSORC_CACHE_BYTES"}
        done = subprocess.run(command, env=environment | {"TENSORC_CACHE_DIR": folder}, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{checkout} fails on {file}:\n{done.stderr}")
    return tuple(json.loads(done.stdout.splitlines()[-1]))


def main() -> None:
    from harness import BENCHMARKS
    from harness.reporting import figure, print_header, print_row, print_setting

    from tensorc.system.limits import usable_cores

    names = (*NETWORKS, VOICE, LANGUAGE_MODEL)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path, metavar="OTHER_CHECKOUT")
    parser.add_argument("models", nargs="*", default=names, metavar="MODEL", help=f"by default {', '.join(names)}")
    parser.add_argument("--rounds", type=int, default=2, help="the compiles of a model by a checkout (default: 2)")
    parser.add_argument("--no-cache", dest="cache", action="store_false", help="neither hash nor store the programs")
    options = parser.parse_args()
    if missing := [model for model in options.models if model not in names and not os.path.isfile(model)]:
        parser.error(f"'{missing[0]}' is neither a file nor one of {', '.join(names)}")
    if not (options.other / "tensorc/api.py").is_file():
        parser.error(f"'{options.other}' is not a checkout of tensorc")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    checkouts = options.other.resolve(), BENCHMARKS.parent
    for checkout in checkouts:
        # An installed package has its bytecode.
        compileall.compile_dir(checkout / "tensorc", quiet=1)
    files = {model: file_of(model) for model in options.models}
    print_setting(str(usable_cores()), ["llvmlite", "numpy"])
    print_header(["Model", "Other, s", "This, s", "Times as fast", "Other, CPU s", "This, CPU s"])
    for model, file in files.items():
        rounds = [[measure(checkout, file, options.cache) for checkout in checkouts] for _ in range(options.rounds)]
        (other, other_cpu), (this, this_cpu) = map(min, zip(*rounds, strict=True))
        print_row([Path(model).name, *map(figure, (other, this, other / this, other_cpu, this_cpu))])


if __name__ == "__main__":
    measure_here(*sys.argv[2:]) if sys.argv[1:2] == ["--measure"] else main()
