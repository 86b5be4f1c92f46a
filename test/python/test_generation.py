"""Decoders with random weights give PyTorch's greedy tokens. Those of Transformers run where that is installed."""

import copy
import importlib
import re
from pathlib import Path

import numpy as np
import pytest

import tensorc

torch = pytest.importorskip("torch")

ROOT = Path(__file__).resolve().parents[2]
PROMPTS, STEPS, WORDS = ([3, 1, 4, 1, 5], [2, 7]), 10, 40


class Decoder(torch.nn.Module):
    """One layer with grouped queries. Without a capacity, its cache grows."""

    def __init__(self, capacity):
        super().__init__()
        self.capacity = capacity
        self.words, self.places = torch.nn.Embedding(WORDS, 16), torch.nn.Embedding(32, 16)
        self.project, self.head = torch.nn.Linear(16, 32), torch.nn.Linear(16, WORDS)
        self.register_buffer("length", torch.tensor(0))
        for name in ("keys", "values"):
            self.register_buffer(name, torch.zeros(1, 2, capacity, 4))

    def forward(self, ids):
        positions = torch.arange(ids.shape[1]) + self.length
        self.length.add_(ids.shape[1])
        x = self.words(ids) + self.places(positions)
        query, key, value = self.project(x).unflatten(2, (8, 4)).transpose(1, 2).split([4, 2, 2], 1)
        if self.capacity:
            self.keys.index_copy_(2, positions, key)
            self.values.index_copy_(2, positions, value)
        else:
            self.keys, self.values = torch.cat([self.keys, key], 2), torch.cat([self.values, value], 2)
        mask = torch.arange(self.keys.shape[2]) <= positions[:, None]
        mixed = torch.nn.functional.scaled_dot_product_attention(query, self.keys, self.values, mask, enable_gqa=True)
        return self.head(x + 8 * mixed.transpose(1, 2).flatten(2))[0, -1]


def greedy(step, prompt):
    for _ in range(STEPS):
        prompt = [int(step(torch.tensor([prompt])).argmax())]
        yield prompt[0]


@pytest.mark.parametrize("capacity", [16, 0])
def test_two_instances_that_take_turns_give_the_tokens_of_pytorch(capacity):
    torch.manual_seed(0)
    module, shapes = Decoder(capacity), ({1: torch.export.Dim.DYNAMIC},)
    program = tensorc.compile(tensorc.from_torch(module, (torch.tensor([[0, 0]]),), dynamic_shapes=shapes))
    found = zip(*(greedy(program.instantiate()["main"], prompt) for prompt in PROMPTS), strict=True)
    assert list(found) == list(zip(*(greedy(copy.deepcopy(module), prompt) for prompt in PROMPTS), strict=True))


@pytest.fixture
def example(monkeypatch):
    pytest.importorskip("transformers", minversion="5.27")
    monkeypatch.syspath_prepend(ROOT / "examples")
    torch.manual_seed(0)
    return importlib.import_module


def tiny_model(transformers, window=None):
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 4, "num_key_value_heads": 2}
    config = transformers.MistralConfig(
        vocab_size=WORDS, num_hidden_layers=1, sliding_window=window, initializer_range=0.5, eos_token_id=None, **sizes
    )
    return transformers.MistralForCausalLM(config).eval()


def generated(model, prompt, steps=STEPS):
    return model.generate(torch.tensor([prompt]), max_new_tokens=steps, do_sample=False)[0, len(prompt) :].tolist()


def test_the_manual_s_decoder(example):
    transformers = example("transformers")
    model = tiny_model(transformers, window=4)
    with pytest.raises(tensorc.Error, match="a DynamicCache can't be an input or a result"):
        tensorc.from_torch(model, (torch.tensor([PROMPTS[0]]),))
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "text-generation.md").read_text(), re.DOTALL)[1]
    names = {"torch": torch, "transformers": transformers, "tensorc": tensorc, "np": np}
    exec(code.replace(', weights="int8"', ""), names := names | {"model": model, "prompt": PROMPTS[0]})
    assert names["tokens"] == generated(model, PROMPTS[0], 20)


def test_the_manual_s_batch(example):
    model, names = tiny_model(transformers := example("transformers")), {"torch": torch, "tensorc": tensorc}
    code = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "text-generation.md").read_text(), re.DOTALL)[1]
    exec(code, names := names | {"transformers": transformers, "model": model})
    ids, mask = np.array([PROMPTS[0], [0, 0, 0, *PROMPTS[1]]]), np.array([[1] * 5, [0, 0, 0, 1, 1]])
    for start in (0, 4):
        first = names["program"]["main"](ids[:, start:], mask).argmax(1, keepdims=True)
    second = names["program"]["main"](first, np.pad(mask, ((0, 0), (0, 1)), constant_values=1)).argmax(1)
    assert np.column_stack([first, second]).tolist() == [generated(model, prompt, 2) for prompt in PROMPTS]


def test_a_conversation_goes_on_from_its_cache_until_that_is_full(example, capsys):
    chat, transformers, tokenizers = map(example, ("chat", "transformers", "tokenizers"))
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({f"w{n}": n for n in range(WORDS)}, "w0"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words)
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }} w9 {% endfor %}"
    model, counts = tiny_model(transformers, window=4), []
    main = tensorc.compile(chat.imported(model, 24))["main"]
    conversation = chat.Conversation(lambda ids, at: counts.append(ids.size) or main(ids, at), tokenizer, set(), 24)
    tokens = []
    for prompt in PROMPTS:
        conversation.reply(tokenizer.decode(prompt), 3)
        reply = generated(model, tokens := [*tokens, *prompt, 9], 3)
        assert capsys.readouterr().out.split() == tokenizer.decode(reply).split()
        tokens += [*reply, 9]
    assert counts == [6, 1, 1, 5, 1, 1]
    with pytest.raises(SystemExit, match="The reply was cut off"):
        conversation.reply("w1", 9)
    with pytest.raises(SystemExit, match="The conversation has 27 tokens, which leaves no room"):
        conversation.reply("w1", 9)
