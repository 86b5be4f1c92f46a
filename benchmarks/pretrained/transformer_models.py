"""Models of the transformers package, each with its dynamic axes and three sizes of inputs, and their ONNX exports.

Needs torch and transformers, and for the exports onnx and onnxscript.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Transformer(NamedTuple):
    repository: str
    kind: str
    """Its class in the transformers package."""
    inputs: list[dict]
    """An export takes the first as its example, so no dynamic size of that is 1."""
    axes: dict[str, tuple[int, ...]]
    """The dynamic axes of each input."""
    constants: dict
    exported_attention: str | None = None
    """The implementation for ONNX, where PyTorch can't export the default one."""

    def module(self, attention=None):
        """Takes the inputs as one dict, and gives the model's first result."""
        import torch
        import transformers

        constants = self.constants

        class FirstResult(torch.nn.Module):
            def __init__(self, model):
                super().__init__()
                self.model = model

            def forward(self, feeds):
                return self.model(**feeds, **constants)[0]

        model = getattr(transformers, self.kind).from_pretrained(self.repository, attn_implementation=attention)
        return FirstResult(model).eval()

    def dynamic_shapes(self):
        from torch.export import Dim

        return {name: dict.fromkeys(axes, Dim.DYNAMIC) for name, axes in self.axes.items()}


def tokens(batch, length):
    return np.random.default_rng(length).integers(1000, 30000, (batch, length))


def padding_mask(batch, length):
    return (np.arange(length) < length - 2 * np.arange(batch)[:, None]).astype(np.int64)


def noise(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


TRANSFORMERS = {
    "whisper-tiny": Transformer(
        "openai/whisper-tiny",
        "WhisperForConditionalGeneration",
        [
            {"input_features": noise(batch, 80, 3000), "decoder_input_ids": tokens(batch, length)}
            for batch, length in ((2, 9), (1, 32), (1, 1))
        ],
        {"input_features": (0,), "decoder_input_ids": (0, 1)},
        {"use_cache": False},
    ),
    "t5-small": Transformer(
        "google-t5/t5-small",
        "T5ForConditionalGeneration",
        [
            {
                "input_ids": tokens(batch, length),
                "attention_mask": padding_mask(batch, length),
                "decoder_input_ids": tokens(batch, decoded),
            }
            for batch, length, decoded in ((3, 21, 7), (1, 128, 32), (1, 10, 1))
        ],
        {"input_ids": (0, 1), "attention_mask": (0, 1), "decoder_input_ids": (0, 1)},
        {"use_cache": False},
        "eager",
    ),
    "wav2vec2": Transformer(
        "facebook/wav2vec2-base-960h",
        "Wav2Vec2ForCTC",
        [{"input_values": noise(*shape)} for shape in ((2, 12345), (1, 48000), (1, 4000))],
        {"input_values": (0, 1)},
        {},
    ),
    "dinov2-small": Transformer(
        "facebook/dinov2-small",
        "Dinov2Model",
        [{"pixel_values": noise(*shape)} for shape in ((2, 3, 112, 154), (1, 3, 224, 224), (1, 3, 75, 300))],
        {"pixel_values": (0, 2, 3)},
        {},
    ),
}


def make_model(folder, name):
    """The path of a model's ONNX export, which is made if it is missing."""
    path = folder / f"{name}.onnx"
    if not path.exists():
        import torch

        folder.mkdir(parents=True, exist_ok=True)
        model, draft = TRANSFORMERS[name], path.with_suffix(".draft.onnx")
        example = {key: torch.from_numpy(array) for key, array in model.inputs[0].items()}
        settings = {"dynamic_shapes": {"feeds": model.dynamic_shapes()}, "input_names": list(example), "verbose": False}
        module = model.module(model.exported_attention)
        torch.onnx.export(module, (), draft, kwargs={"feeds": example}, external_data=False, **settings)
        draft.replace(path)
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the exports go")
    for name in TRANSFORMERS:
        print(make_model(parser.parse_args().folder, name))
