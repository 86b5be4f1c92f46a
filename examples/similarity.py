"""Prints how alike sentences are in meaning, with the pretrained model all-MiniLM-L6-v2.

pip install '.[onnx]' huggingface_hub tokenizers
python examples/similarity.py "A first sentence." "A second one." ...
"""

import argparse
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import tensorc

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MOST_TOKENS = 256
SENTENCES = [
    "The compiler turns a model into machine code.",
    "A neural network is translated to native instructions.",
    "We had soup and bread for lunch.",
    "Our midday meal was broth with a roll.",
]


def tokenize(sentences):
    """The model's inputs by their names, padded to the longest sentence."""
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    encoded = tokenizer.encode_batch(sentences)
    return {
        "input_ids": np.array([each.ids for each in encoded]),
        "attention_mask": np.array([each.attention_mask for each in encoded]),
        "token_type_ids": np.array([each.type_ids for each in encoded]),
    }


def embed(model, sentences):
    """A unit vector for each sentence, along the mean of its tokens' vectors."""
    inputs = tokenize(sentences)
    sums = (model(**inputs) * inputs["attention_mask"][..., None]).sum(axis=1)
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sentences", nargs="*", default=SENTENCES)
    parser.add_argument("--quantized", action="store_true", help="use the model with int8 weights")
    options = parser.parse_args()
    file = hf_hub_download(REPOSITORY, "onnx/model_quantized.onnx" if options.quantized else "onnx/model.onnx")
    vectors = embed(tensorc.compile(Path(file))["main"], options.sentences)
    for similarities, sentence in zip(vectors @ vectors.T, options.sentences, strict=True):
        print(*(f"{similarity:5.2f}" for similarity in similarities), "", sentence)


if __name__ == "__main__":
    main()
