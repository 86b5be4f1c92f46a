"""Compiles pretrained models from huggingface.co, compares each with its own runtime, and times both.

Needs both extras, and huggingface_hub, onnxruntime, onnxscript and transformers. Exits with 1 if a model disagrees.
The QDQ MobileNets, U-Nets and YOLO are built here, with random weights.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import make_minilm
import make_resnet50
import numpy as np
import qdq_networks
import transformer_models
from make_resnet50 import CALIBRATION_IMAGES, INPUT, image
from transformer_models import TRANSFORMERS, padding_mask, tokens

import tensorc

FLOAT_TOLERANCE = 1e-4
"""Of the largest difference, relative to the largest element."""
HALF_TOLERANCE = 1e-2
"""The same for models in f16. ONNX Runtime computes most of their ops in f32, and skips the roundings between those."""
LEAST_COSINE = 0.99
"""For quantized models, where one step of rounding is more than any tolerance."""


class Model(NamedTuple):
    read: Callable
    """Gives what `tensorc.compile` takes."""
    reference: Callable
    """Gives the first output for a dict of inputs."""
    inputs: list[dict]
    tolerance: float | None = FLOAT_TOLERANCE
    """None for a model whose activations are quantized."""


def from_onnx(path, inputs, tolerance, options):
    import onnxruntime

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads or 0
    session = onnxruntime.InferenceSession(path, settings, providers=["CPUExecutionProvider"])
    return Model(lambda: Path(path), lambda feeds: session.run(None, feeds)[0], inputs, tolerance)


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


def minilm(form, options):
    def feeds(batch, length):
        ids = tokens(batch, length)
        return {"input_ids": ids, "attention_mask": padding_mask(batch, length), "token_type_ids": np.zeros_like(ids)}

    tolerance = None if "quantized" in form else HALF_TOLERANCE if form == "f16" else FLOAT_TOLERANCE
    inputs = [feeds(1, 128), feeds(1, 19), feeds(8, 45)]
    return from_onnx(make_minilm.make_model(options.folder, form), inputs, tolerance, options)


def resnet50_onnx(form, options, is_dynamic=False):
    path, images = make_resnet50.make_model(options.folder, form), [image(CALIBRATION_IMAGES)]
    if is_dynamic:
        path, batch = make_resnet50.with_dynamic_sizes(path), np.concatenate([image(seed) for seed in (10, 11, 12)])
        images += [batch[:2, :, :160, :201].copy(), batch[:, :, :97, :64].copy()]
    return from_onnx(path, [{INPUT: each} for each in images], FLOAT_TOLERANCE if form == "f32" else None, options)


def qdq_network(name, options):
    feeds = {qdq_networks.INPUT: qdq_networks.image(name, qdq_networks.CALIBRATION_IMAGES)}
    return from_onnx(qdq_networks.make_model(options.folder, name), [feeds], None, options)


def transformer_onnx(name, options):
    path = transformer_models.make_model(options.folder, name)
    return from_onnx(path, TRANSFORMERS[name].inputs, FLOAT_TOLERANCE, options)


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
    "minilm": partial(minilm, "f32"),
    **{f"minilm-{form}": partial(minilm, form) for form in ("quantized", *make_minilm.CONVERTERS)},
    "resnet50-torch": resnet50_torch,
    "resnet50": partial(resnet50_onnx, "f32"),
    "resnet50-qdq-tensor": partial(resnet50_onnx, "tensor"),
    "resnet50-qdq-channel": partial(resnet50_onnx, "channel"),
    "resnet50-qdq-tensor-dynamic": partial(resnet50_onnx, "tensor", is_dynamic=True),
    "resnet50-qdq-channel-dynamic": partial(resnet50_onnx, "channel", is_dynamic=True),
    **{f"{name}-qdq": partial(qdq_network, name) for name in qdq_networks.NETWORKS},
    "distilgpt2": distilgpt2,
    **{name: partial(transformer_onnx, name) for name in TRANSFORMERS},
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
        agrees = cosine >= LEAST_COSINE if model.tolerance is None else error <= model.tolerance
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
