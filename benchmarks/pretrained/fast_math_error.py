"""Prints how far the logits of microsoft/resnet-50 are from those of PyTorch in f64, with and without `fast_math`.

Needs the onnx extra, torch and transformers.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from make_resnet50 import image, make_model
from transformers import ResNetForImageClassification

import tensorc

TOP = 5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the ONNX file is kept")
    parser.add_argument("--images", type=int, default=16)
    options = parser.parse_args()
    path, images = make_model(options.folder, "f32"), [image(seed) for seed in range(options.images)]
    model = ResNetForImageClassification.from_pretrained("microsoft/resnet-50").eval().double()
    with torch.no_grad():
        exact = np.concatenate([model(torch.from_numpy(each).double()).logits.numpy() for each in images])
    for fast_math in (False, True):
        run = tensorc.compile(path, fast_math=fast_math)["main"]
        logits = np.concatenate([run(each) for each in images])
        errors = np.abs(logits - exact).max(1) / np.abs(exact).max(1)
        same = (np.argsort(-logits)[:, :TOP] == np.argsort(-exact)[:, :TOP]).all(1).sum()
        print(
            f"{fast_math=}: of the largest logit, median error {np.median(errors):.1e}, worst {errors.max():.1e}; "
            f"the same top {TOP} for {same} of {len(images)} images"
        )


if __name__ == "__main__":
    main()
