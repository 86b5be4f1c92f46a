"""A pretrained causal model, as examples/chat.py compiles it."""

import argparse
import sys
from pathlib import Path
from typing import Any

from harness.timing import positive

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="default: SmolLM2-135M-Instruct")
    parser.add_argument("--layers", type=positive, help="keep only the first layers")


def load_model(name: str, layers: int | None, dtype: str) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    fewer = {"num_hidden_layers": layers} if layers else {}
    return transformers.AutoModelForCausalLM.from_pretrained(name, dtype=dtype, **fewer).eval()


def exported(model: Any, capacity: int) -> tuple[Any, int]:
    """The program of `main(ids, start)`, and the bytes that a token takes in its cache."""
    from generation import Step, static_cache

    cache = static_cache(model.config.num_hidden_layers, capacity)
    program = Step(model, cache).exported()
    return program, sum(layer.keys.nbytes + layer.values.nbytes for layer in cache.layers) // capacity
