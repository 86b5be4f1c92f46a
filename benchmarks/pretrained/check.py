"""Compiles pretrained models from huggingface.co, compares each with its own runtime, and times both.

Needs both extras, and huggingface_hub, onnxruntime and transformers. Exits with 1 if a model disagrees.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from make_resnet50 import CALIBRATION_IMAGES, INPUT, image, make_model

import tensorc

FLOAT_TOLERANCE = 1e-4
"""Of the largest difference, relative to the largest element."""
LEAST_COSINE = 0.99
"""For quantized models, where one step of rounding is more than any tolerance."""


class Model(NamedTuple):
    read: Callable
    """Gives what `tensorc.compile` takes."""
    reference: Callable
    """Gives the first output for a dict of inputs."""
    inputs: list[dict]
    is_quantized: bool = False


def from_onnx(path, inputs, is_quantized, options):
    import onnxruntime

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads or 0
    session = onnxruntime.InferenceSession(path, settings, providers=["CPUExecutionProvider"])
    return Model(lambda: Path(path), lambda feeds: session.run(None, feeds)[0], inputs, is_quantized)


def from_torch(module, inputs, constants, dynamic_shapes, options):
    import torch

    torch.set_num_threads(options.threads or torch.get_num_threads())

    def arguments(feeds):
        return {name: torch.from_numpy(array) for name, array in feeds.items()} | constants

    @torch.no_grad()
    def reference(feeds):
        return module(**arguments(feeds)).logits.numpy()

    read = partial(tensorc.from_torch, module.eval(), (), arguments(inputs[0]), dynamic_shapes=dynamic_shapes)
    return Model(read, reference, inputs)


def tokens(batch, length):
    return np.random.default_rng(length).integers(1000, 30000, (batch, length))


def minilm(file, options):
    from huggingface_hub import hf_hub_download

    def feeds(batch, length):
        ids, lengths = tokens(batch, length), length - 2 * np.arange(batch)
        mask = (np.arange(length) < lengths[:, None]).astype(np.int64)
        return {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}

    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", f"onnx/{file}.onnx")
    return from_onnx(path, [feeds(1, 128), feeds(1, 19), feeds(8, 45)], "quantized" in file, options)


def resnet50_onnx(form, options):
    return from_onnx(make_model(options.folder, form), [{INPUT: image(CALIBRATION_IMAGES)}], form != "f32", options)


def resnet50_torch(options):
    from transformers import ResNetForImageClassification

    module = ResNetForImageClassification.from_pretrained("microsoft/resnet-50")
    return from_torch(module, [{INPUT: image(0)}], {}, None, options)


def distilgpt2(options):
    from torch.export import Dim
    from transformers import GPT2LMHeadModel

    module = GPT2LMHeadModel.from_pretrained("distilbert/distilgpt2")
    inputs = [{"input_ids": tokens(1, length)} for length in (64, 11)]
    shapes = {"input_ids": {1: Dim("length", max=module.config.n_positions)}, "use_cache": None}
    return from_torch(module, inputs, {"use_cache": False}, shapes, options)


MODELS = {
    "minilm": partial(minilm, "model"),
    "minilm-quantized": partial(minilm, "model_quantized"),
    "resnet50-torch": resnet50_torch,
    "resnet50": partial(resnet50_onnx, "f32"),
    "resnet50-qdq-tensor": partial(resnet50_onnx, "tensor"),
    "resnet50-qdq-channel": partial(resnet50_onnx, "channel"),
    "distilgpt2": distilgpt2,
}


def milliseconds(call, seconds):
    """The median time of a call, after a pause that lets the other runtime's threads stop spinning."""
    time.sleep(0.1)
    times, end = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < end or len(times) < 3:
        call()
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def check(name, load, options):
    """Prints a row for each set of inputs, all from one compile, and says whether they all agree."""
    model, start = load(options), time.perf_counter()
    main = tensorc.compile(model.read(), threads=options.threads, cache=False)["main"]
    compile_seconds, all_agree = time.perf_counter() - start, True
    for feeds in model.inputs:
        found, expected = (np.float64(run(feeds)).ravel() for run in (main, model.reference))
        error = np.abs(found - expected).max() / np.abs(expected).max()
        cosine = found @ expected / np.linalg.norm(found) / np.linalg.norm(expected)
        agrees = cosine >= LEAST_COSINE if model.is_quantized else error <= FLOAT_TOLERANCE
        ours, theirs = (milliseconds(partial(run, feeds), options.seconds) for run in (main, model.reference))
        shape = "x".join(map(str, next(iter(feeds.values())).shape))
        cells = f"{error:.1e} | {cosine:.5f} | {compile_seconds:.1f} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.2f}"
        print(f"| {name} | {shape} | {'yes' if agrees else 'NO'} | {cells} |", flush=True)
        all_agree &= agrees
    return all_agree


def main(models):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"some of {', '.join(models)}; by default all")
    parser.add_argument("--threads", type=int, help="for both runtimes; by default one for each CPU")
    parser.add_argument("--seconds", type=float, default=1.0, help="how long to time each runtime on each input")
    parser.add_argument("--folder", type=Path, default=Path("build/models"), help="keeps the exports of ResNet-50")
    options = parser.parse_args()
    if unknown := set(options.models) - set(models):
        parser.error(f"there is no model '{min(unknown)}'")
    print("| Model | Input | Agrees | Error | Cosine | Compile, s | tensorc, ms | Own runtime, ms | Speed |")
    print("|---" * 9 + "|")
    outcomes = [check(name, models[name], options) for name in options.models or models]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(MODELS))
