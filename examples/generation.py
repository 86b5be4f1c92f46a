"""What chat.py and transcribe.py share: a cache of fixed size, a saved program, and the loop that gives tokens."""

import hashlib
import os
import sys
from pathlib import Path

import numpy as np
import torch
from tokenizers.decoders import DecodeStream
from transformers.cache_utils import Cache, StaticLayer
from transformers.utils import cached_file

import tensorc

SAVED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tensorc-examples"


def static_cache(layers, capacity):
    """A model's first call gives it its tensors. A layer with a sliding window also keeps all its tokens."""
    return Cache(layers=[StaticLayer(capacity) for _ in range(layers)])


class Step(torch.nn.Module):
    """Puts `ids` into the cache from the position `start` on, and gives the logits of the token that follows them."""

    def __init__(self, model, cache):
        super().__init__()
        self.model, self.cache = model, cache

    def forward(self, ids, start):
        for layer in self.cache.layers:
            layer.cumulative_length.copy_(start)
        return self.logits(ids)[0, -1].float()

    def logits(self, ids):
        return self.model(ids, cache=self.cache, use_cache=True, logits_to_keep=1).logits

    @torch.no_grad()
    def exported(self):
        example = torch.zeros((1, 2), dtype=torch.int64), torch.tensor(0)
        self(*example)
        if not self.cache.is_initialized:
            sys.exit("The model doesn't keep the keys and values of all its layers in the cache that it is given.")
        program = torch.export.export(self, example, dynamic_shapes=({1: torch.export.Dim.DYNAMIC}, None))
        self.cache.reset()  # Zeros take no room in a saved program.
        return program


def add_compile_options(parser, dtype):
    parser.add_argument("--dtype", choices=["float32", "bfloat16", "float16"], default=dtype, help=f"default: {dtype}")
    parser.add_argument("--weights", choices=["int8", "int4"], help="quantize the weights")


def saved_program(options, make_module, *settings):
    """Compiles what `make_module` gives, unless a run with the same model and settings has left its program."""
    folder = Path(options.model)
    revision = cached_file(options.model, "config.json")  # The path of a download has its commit.
    files = [(str(each), each.stat().st_mtime_ns) for each in sorted(folder.resolve().glob("*"))]
    code = [Path(file).read_bytes() for file in (__file__, make_module.__code__.co_filename)]
    key = revision, files, options.dtype, options.weights, settings, tensorc.__version__, code
    path = SAVED / f"{folder.name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.tc"
    try:
        return tensorc.load(path)
    except tensorc.Error:  # It is missing, damaged, or for another CPU.
        print(f"Compiling {options.model} to {path}", file=sys.stderr)
    program = tensorc.compile(make_module(), weights=options.weights, cache=False)
    SAVED.mkdir(parents=True, exist_ok=True)
    program.save(path)
    return program


def generate(step, tokens, most, ends=(), cached=0, choose=np.argmax):
    """Yields up to `most` tokens that follow `tokens`, of which the cache holds the first `cached`."""
    pending = tokens[cached:]
    for _ in range(most):
        token = int(choose(step(np.array([pending]), np.array(cached))))
        if token in ends:
            return
        yield token
        cached, pending = cached + len(pending), [token]


def print_as_they_come(tokenizer, prompt, tokens):
    """Gives the tokens. One may be only part of a character, and its text may depend on the tokens before it."""
    stream, seen = DecodeStream(prompt, skip_special_tokens=True), []
    for token in tokens:
        print(stream.step(tokenizer.backend_tokenizer, token) or "", end="", flush=True)
        seen.append(token)
    print()
    return seen
