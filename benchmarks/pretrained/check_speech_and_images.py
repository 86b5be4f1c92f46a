"""Compiles two voices, a U-Net and a detector once each, and compares them with ONNX Runtime at three sizes.

Needs the onnx extra, huggingface_hub, onnxruntime and torch. Exits with 1 if a model disagrees.
"""

import argparse
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from check import milliseconds

import tensorc

TOLERANCE = 1e-3
"""Of the largest difference, relative to the largest element. The voices are over a hundred layers deep."""
LEAST_SPECTRAL_COSINE = 0.9
"""Kokoro's vocoder takes the angles of sums that nearly cancel, so ONNX Runtime's own optimizations show here too."""
BEFORE_KOKOROS_VOCODER = ("/encoder/F0_proj/Conv_output_0", "/decoder/decoder/decode.3/Div_4_output_0")
"""The pitch and the features, which are all that the vocoder gets besides the style."""
IMAGE_SIZES = ((1, 3, 256, 256), (2, 3, 97, 131), (1, 3, 360, 480))


def phonemes(batch, length):
    return np.random.default_rng(length).integers(14, 120, (batch, length))


def piper(folder):
    from huggingface_hub import hf_hub_download

    def feeds(batch, length):
        no_noise = np.float32([0, 1, 0])
        return {"input": phonemes(batch, length), "input_lengths": length - 5 * np.arange(batch), "scales": no_noise}

    path = hf_hub_download("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx")
    return Path(path), [feeds(1, 80), feeds(1, 3), feeds(2, 33)]


def add_floor(graph):
    """Adds an input to the result of Kokoro's STFT, to lift it above the noise of rounding.

    The model takes the phase of each frequency, even where a part is exactly 0: at both ends of the spectrum,
    and nearly everywhere in silence. There the sound depends on the signs of one runtime's rounding errors.
    """
    at, node = next((at, node) for at, node in enumerate(graph.node) if node.op_type == "STFT")
    graph.input.append(onnx.helper.make_tensor_value_info("floor", onnx.TensorProto.FLOAT, [1]))
    graph.node.insert(at + 1, onnx.helper.make_node("Add", ["spectrum", "floor"], node.output))
    node.output[0] = "spectrum"


def kokoro(folder):
    from huggingface_hub import hf_hub_download

    if not (path := folder / "kokoro.onnx").exists():
        model = onnx.load(hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx"))
        model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, BEFORE_KOKOROS_VOCODER))
        add_floor(model.graph)
        onnx.save(model, path)
    style = np.random.default_rng(0).normal(0, 0.1, (1, 256)).astype(np.float32)
    texts = [np.pad(phonemes(1, length), [(0, 0), (1, 1)]) for length in (30, 5, 60)]
    settings = {"style": style, "speed": np.float32([1]), "floor": np.float32([1e-5])}
    return path, [{"input_ids": text, **settings} for text in texts]


def exported(name, folder):
    if not (path := folder / f"{name.lower()}.onnx").exists():
        import image_models

        image_models.export(getattr(image_models, name), path)
    return path, [{"images": np.random.default_rng(shape).standard_normal(shape, np.float32)} for shape in IMAGE_SIZES]


MODELS = {
    "piper": piper,
    "kokoro": kokoro,
    "unet": partial(exported, "UNet"),
    "detector": partial(exported, "Detector"),
}


def error_of(found, expected):
    """Integers must be equal."""
    if found.shape != expected.shape or (expected.dtype.kind == "i" and (found != expected).any()):
        return np.inf
    return np.abs(found - expected).max() / np.abs(expected).max()


def spectral_cosine(*sounds):
    frames = (np.lib.stride_tricks.sliding_window_view(sound.ravel(), 1024)[::256] for sound in sounds)
    first, second = (np.abs(np.fft.rfft(each * np.hanning(1024))).ravel() for each in frames)
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second) if first.size == second.size else 0


def check(name, options):
    """Prints a row for each set of inputs, all from one compile, and says whether they all agree."""
    path, inputs = MODELS[name](options.folder)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads or 0
    reference = partial(onnxruntime.InferenceSession(path, settings, providers=["CPUExecutionProvider"]).run, None)
    start, module, imported = time.process_time(), tensorc.parse(path), time.process_time()
    main = tensorc.compile(module, threads=options.threads, cache=False)["main"]
    costs, all_agree = f"{imported - start:.1f} | {time.process_time() - imported:.1f}", True
    for feeds in inputs:
        found = main(feeds)
        pairs = list(zip(found if isinstance(found, tuple) else [found], reference(feeds), strict=True))
        cosine = spectral_cosine(*pairs.pop(0)) if name == "kokoro" else None
        error = np.max([error_of(*pair) for pair in pairs])
        agrees = bool(error <= TOLERANCE and (cosine is None or cosine >= LEAST_SPECTRAL_COSINE))
        ours, theirs = (milliseconds(partial(run, feeds), options.seconds) for run in (main, reference))
        shape, spectra = "x".join(map(str, next(iter(feeds.values())).shape)), ""
        if cosine is not None:
            plain = (run(feeds | {"floor": np.float32([0])})[0] for run in (main, reference))
            spectra = f"{cosine:.3f} ({spectral_cosine(*plain):.3f} with no floor)"
        cells = f"{error:.1e} | {spectra} | {costs} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.2f}"
        print(f"| {name} | {shape} | {'yes' if agrees else 'NO'} | {cells} |", flush=True)
        all_agree &= agrees
    return all_agree


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"some of {', '.join(MODELS)}; by default all")
    parser.add_argument("--threads", type=int, help="for both runtimes; by default one for each CPU")
    parser.add_argument("--seconds", type=float, default=1.0, help="how long to time each runtime on each input")
    parser.add_argument("--folder", type=Path, default=Path("build/models"), help="keeps the exports")
    options = parser.parse_args()
    if unknown := set(options.models) - set(MODELS):
        parser.error(f"there is no model '{min(unknown)}'")
    options.folder.mkdir(parents=True, exist_ok=True)
    times = "Import, CPU s | Compile, CPU s | tensorc, ms | ONNX Runtime, ms"
    print(f"| Model | Input | Agrees | Error | Cosine of spectra | {times} | Speed |")
    print("|---" * 10 + "|")
    outcomes = [check(name, options) for name in options.models or MODELS]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
