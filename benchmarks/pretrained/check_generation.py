"""Checks that in f32 the examples' programs give the greedy tokens of PyTorch, for 64 steps after each of two prompts.

They must do so one prompt after the other, in two instances that take turns, and from a C program. The end token is
suppressed. Needs the torch extra, transformers and `cc`.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parents[1]), str(HERE.parents[1] / "examples")]

import chat  # noqa: E402
import transcribe  # noqa: E402
from generation import generate  # noqa: E402

import tensorc  # noqa: E402
from tensorc.cli import compile as compile_command  # noqa: E402

MODELS = {
    "smollm2": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "distilgpt2": "distilbert/distilgpt2",
    "whisper": "openai/whisper-tiny",
}
TEXTS = ("The history of the printing press begins", "To bake a loaf of bread you need flour, water, salt and a little")
STEPS, CAPACITY = 64, 256


class Prompt(NamedTuple):
    tokens: list[int]
    features: np.ndarray | None = None


class Case(NamedTuple):
    model: Any
    module: Any
    step: str
    prompts: list[Prompt]


def causal_case(name, layers):
    fewer = {"num_hidden_layers": layers} if layers else {}
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype="float32", **fewer)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    return Case(model, chat.imported(model, CAPACITY), "main", [Prompt(tokenizer.encode(text)) for text in TEXTS])


def whisper_case(name, layers):
    fewer = {"encoder_layers": layers, "decoder_layers": layers} if layers else {}
    model = transformers.WhisperForConditionalGeneration.from_pretrained(name, dtype="float32", **fewer)
    extractor, settings = transformers.WhisperFeatureExtractor.from_pretrained(name), model.generation_config
    task = [settings.lang_to_id["<|en|>"], settings.task_to_id["transcribe"], settings.no_timestamps_token_id]
    seconds = np.arange(5 * extractor.sampling_rate) / extractor.sampling_rate
    sounds = (np.sin(900 * seconds**2) * np.sin(7 * seconds), np.random.default_rng(0).normal(0, np.sin(seconds) ** 2))
    features = extractor(list(sounds), sampling_rate=extractor.sampling_rate, return_tensors="np").input_features
    prompts = [Prompt([settings.decoder_start_token_id, *task], each[None]) for each in features]
    return Case(model, transcribe.imported(model), "decode", prompts)


@torch.no_grad()
def from_pytorch(case, prompt):
    """With the cache that the model makes for itself, and none of the examples' code."""
    inputs, name, cache, tokens = {}, "input_ids", None, []
    if prompt.features is not None:
        inputs, name = {"encoder_outputs": case.model.get_encoder()(torch.tensor(prompt.features))}, "decoder_input_ids"
    for _ in range(STEPS):
        outputs = case.model(**inputs, **{name: torch.tensor([tokens[-1:] or prompt.tokens])}, cache=cache)
        logits, cache = outputs.logits[0, -1], outputs.cache
        logits[case.model.config.eos_token_id] = -torch.inf
        tokens.append(int(logits.argmax()))
    return tokens


def tokens_of(instance, case, prompt):
    if prompt.features is not None:
        instance["encode"](prompt.features)
    choose = transcribe.without(case.model.config.eos_token_id)
    yield from generate(instance[case.step], prompt.tokens, STEPS, choose=choose)


def from_c(case, folder):
    (source := folder / "model.mlir").write_text(str(case.module))
    flags = ["--emit=object", f"--header={folder / 'model.h'}", "-o", str(folder / "model.o"), "--no-cache"]
    if compile_command.main([str(source), *flags]):
        sys.exit("the library didn't compile")
    config, features = case.model.config, case.prompts[0].features
    macros = [f"-DSTEP=model_{case.step}_on", f"-DVOCABULARY={config.vocab_size}"]
    macros += [] if features is None else [f"-DFEATURES={features.size}"]
    build = [
        "cc",
        "-O1",
        "-Werror",
        "-I.",
        *macros,
        HERE / "generate.c",
        "model.o",
        "-pthread",
        "-lm",
        "-o",
        "generate",
    ]
    subprocess.run(build, cwd=folder, check=True)
    for tokens, features in case.prompts:
        command = [folder / "generate", *map(str, (STEPS, config.eos_token_id, *tokens))]
        sound = b"" if features is None else features.tobytes()
        yield list(map(int, subprocess.run(command, input=sound, stdout=subprocess.PIPE, check=True).stdout.split()))


def ways(case):
    """Each way of running the model, with its tokens for each prompt."""
    program = tensorc.compile(case.module, cache=False)
    yield "one after the other", [list(tokens_of(program, case, prompt)) for prompt in case.prompts]
    turns = zip(*(tokens_of(program.instantiate(), case, prompt) for prompt in case.prompts), strict=True)
    yield "two instances", list(map(list, zip(*turns, strict=True)))
    with tempfile.TemporaryDirectory() as folder:
        yield "from C", list(from_c(case, Path(folder)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--layers", type=int, help="keep only the first layers")
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    failures = 0
    for name in options.models:
        case = (whisper_case if name == "whisper" else causal_case)(MODELS[name], options.layers)
        expected = [from_pytorch(case, prompt) for prompt in case.prompts]
        print(f"{name}: PyTorch gives {len(np.unique(expected))} different tokens", flush=True)
        for way, found in ways(case):
            wrong = np.argwhere(np.array(found) != expected)
            verdict = f"prompt {wrong[0, 0]} differs from step {wrong[0, 1]} on" if len(wrong) else "equal"
            print(f"{name}, {way}: {verdict}", flush=True)
            failures += bool(len(wrong))
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
