"""Writes microsoft/resnet-50 as ONNX: in f32, and as ONNX Runtime quantizes it to QDQ form with u8 activations.

Needs torch, transformers, onnx and onnxruntime.
"""

import argparse
from pathlib import Path

import numpy as np

SHAPE = (1, 3, 224, 224)
INPUT = "pixel_values"
CALIBRATION_IMAGES = 8
FILES = {"f32": "resnet50.onnx", "tensor": "resnet50_qdq_per_tensor.onnx", "channel": "resnet50_qdq_per_channel.onnx"}


def image(seed):
    """A normalized picture of random blocks at several scales, which has a photograph's spectrum, unlike noise."""
    random = np.random.default_rng(seed)
    layers = [
        np.kron(random.normal(size=(*SHAPE[:2], n, n)), np.ones((224 // n,) * 2)) / n**0.5 for n in (2, 7, 28, 112)
    ]
    return np.clip(sum(layers), -2.1, 2.6).astype(np.float32)


def export(path):
    import torch
    from transformers import ResNetForImageClassification

    model = ResNetForImageClassification.from_pretrained("microsoft/resnet-50").eval()
    example = (torch.from_numpy(image(0)),)
    torch.onnx.export(
        model, example, path, input_names=[INPUT], output_names=["logits"], opset_version=17, dynamo=False
    )


def quantize(source, path, per_channel):
    from onnxruntime import quantization

    class Images(quantization.CalibrationDataReader):
        feeds = iter([{INPUT: image(seed)} for seed in range(CALIBRATION_IMAGES)])

        def get_next(self):
            return next(self.feeds, None)

    quantization.quantize_static(
        source,
        path,
        Images(),
        quant_format=quantization.QuantFormat.QDQ,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        per_channel=per_channel,
    )


def with_dynamic_sizes(source):
    """The path of a copy that takes any number of images, of any height and width."""
    import onnx

    model = onnx.load(source)
    for axis, name in {0: "batch", 2: "height", 3: "width"}.items():
        model.graph.input[0].type.tensor_type.shape.dim[axis].dim_param = name
    model.graph.output[0].type.tensor_type.shape.dim[0].dim_param = "batch"
    del model.graph.value_info[:]
    onnx.save(model, path := source.with_suffix(".dynamic.onnx"))
    return path


def make_model(folder, form):
    """The path of one form of the model, which is made if it is missing."""
    path = folder / FILES[form]
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft.onnx")
        if form == "f32":
            export(draft)
        else:
            quantize(make_model(folder, "f32"), draft, per_channel=form == "channel")
        draft.replace(path)
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the three files go")
    for form in FILES:
        print(make_model(parser.parse_args().folder, form))
