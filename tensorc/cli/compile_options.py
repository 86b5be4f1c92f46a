"""The flags that change what is compiled, which tensorc-run, tensorc-compile and tensorc-tune share."""

from __future__ import annotations

import argparse
from typing import Any

from tensorc.passes.script import TRANSFORM_SCRIPT_HELP
from tensorc.target.gpu import FAST_MATH_HELP
from tensorc.transforms.quantization.blocks import WEIGHT_BITS, WEIGHTS_HELP
from tensorc.transforms.quantization.rounding import QUANTIZED_MATH, QUANTIZED_MATH_HELP


def add_compile_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--weights", choices=tuple(WEIGHT_BITS), default="", help=WEIGHTS_HELP[0].lower() + WEIGHTS_HELP[1:])
    add("--quantized-math", choices=QUANTIZED_MATH, default="auto", help=QUANTIZED_MATH_HELP)
    add("--fast-math", action="store_true", help=FAST_MATH_HELP)
    add("--transform-script", default="", metavar="FILE", help=TRANSFORM_SCRIPT_HELP)
    add("--tiny-tiles", action="store_true", help="force tiny tiles, so that small inputs reach every loop and thread")


def compile_settings(options: object) -> dict[str, Any]:
    """The options of `Pipeline`, from the parsed flags or from a pipeline."""
    names = ("target", "weights", "quantized_math", "fast_math", "tiny_tiles", "transform_script", "tuning")
    return {name: getattr(options, name) for name in names}
