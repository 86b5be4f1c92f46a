"""Compares text generation with llama.cpp's, for each format of the weights: tokens a second, and perplexity.

It also gives the bytes that the steps read in a second, beside what the same threads get from memory with `memchr`.
"""

import ctypes
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
import transformers
from harness.decoders import add_model_options, exported, load_model
from harness.llama import LlamaStep, in_format, write_model
from harness.reporting import figure, print_header, print_row, print_setting
from harness.timing import timing_parser

import tensorc

FORMATS = {"bf16": None, "int8": "int8", "int4": "int4"}
PROMPT, STEPS, SCORED, CAPACITY = 256, 64, 256, 2048
TEXT = topics["objects"]
"""A page of Python's reference."""
SPIN_SECONDS = 0.25
"""After this, the threads of the engine that ran last are asleep."""
BANDWIDTH_BYTES = 1 << 30

Step = Callable[[np.ndarray, np.ndarray], np.ndarray]


def read_bandwidth(threads: int, rounds: int) -> float:
    """In bytes a second, of the best round."""
    search = ctypes.CDLL(None).memchr
    search.argtypes = ctypes.c_void_p, ctypes.c_int, ctypes.c_size_t
    parts, seconds = np.array_split(np.ones(BANDWIDTH_BYTES, np.uint8), threads), []
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(rounds):
            start = time.perf_counter()
            list(pool.map(lambda part: search(part.ctypes.data, 0, part.size), parts))
            seconds.append(time.perf_counter() - start)
    return BANDWIDTH_BYTES / min(seconds)


def predictions(step: Step, ids: np.ndarray, steps: int) -> Iterator[np.ndarray]:
    """The logits after the prompt, and after each of the tokens that follow it."""
    yield step(ids[:, :PROMPT], np.array(0))
    for position in range(PROMPT, PROMPT + steps):
        yield step(ids[:, position, None], np.array(position))


def perplexity(step: Step, ids: np.ndarray) -> float:
    pairs = zip(predictions(step, ids, SCORED - 1), ids[0, PROMPT : PROMPT + SCORED], strict=True)
    return float(np.exp(np.mean([np.logaddexp.reduce(logits, dtype=float) - logits[token] for logits, token in pairs])))


def tokens_a_second(step: Step, ids: np.ndarray) -> tuple[float, float]:
    """Of the prompt, and of the steps."""
    time.sleep(SPIN_SECONDS)
    moments = [time.perf_counter(), *(time.perf_counter() for _ in predictions(step, ids, STEPS))]
    return PROMPT / (moments[1] - moments[0]), STEPS / (moments[-1] - moments[1])


def main() -> None:
    parser = timing_parser(__doc__)
    add_model_options(parser)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    options = parser.parse_args()
    print_setting(str(options.threads), ["llama-cpp-python", "torch", "transformers"])
    bandwidth = read_bandwidth(options.threads, options.rounds)
    model = load_model(options.model, options.layers, "bfloat16")
    ids = np.array([transformers.AutoTokenizer.from_pretrained(options.model).encode(TEXT)])
    program, token_bytes = exported(model, CAPACITY)
    module, speed_ups = tensorc.from_torch(program), []
    rates = [title for what in ("Prompt", "Step") for title in (f"{what}, tokens/s", "llama.cpp", "Speed-up")]
    print_header(["Weights", *rates, "Perplexity", "llama.cpp", "Steps read, GB/s"])
    with tempfile.TemporaryDirectory() as folder:
        write_model(model, gguf := Path(folder, "bf16.gguf"))
        for format in options.formats:
            compiled = tensorc.compile(module, threads=options.threads, cache=False, weights=FORMATS[format])
            compiled.save(saved := Path(folder, "model.tc"))
            path = in_format(gguf, format)
            peers = [LlamaStep(path, CAPACITY, options.threads, flash_attention=flash) for flash in (False, True)]
            engines = [compiled["main"], *peers]
            perplexities = [perplexity(engine, ids) for engine in engines[:2]]
            turns = [[tokens_a_second(engine, ids) for engine in engines] for _ in range(options.rounds)]
            own, *others = np.median(turns, axis=0)
            cells = [format]
            for ours, theirs in zip(own, np.max(others, axis=0), strict=True):
                speed_ups.append(ours / theirs)
                cells += [figure(ours), figure(theirs), f"{ours / theirs:.2f}x"]
            step_bytes = saved.stat().st_size + token_bytes * (PROMPT + STEPS / 2)
            print_row([*cells, *(f"{each:.2f}" for each in perplexities), figure(step_bytes * own[1] / 1e9)])
    print(f"\nThe speed-ups have a geometric mean of {statistics.geometric_mean(speed_ups):.2f}.", end=" ")
    print(f"The same threads read {figure(bandwidth / 1e9)} GB/s from memory.")


if __name__ == "__main__":
    main()
