"""Streams the replies of a causal language model from huggingface.co, or from a folder. Each token is the likeliest.

pip install '.[torch]' 'transformers>=5.27' jinja2
python examples/chat.py HuggingFaceTB/SmolLM2-135M-Instruct "Why is the sky blue?" --weights=int8

With no prompt, each line of the input is one. A model that has no chat template continues the text.
"""

import argparse
import sys
from contextlib import suppress
from itertools import takewhile

import transformers
from generation import Step, add_compile_options, generate, print_as_they_come, saved_program, static_cache

import tensorc

USUAL_CAPACITY = 2048


def imported(model, capacity):
    """The IR of one function, `main(ids, start)`, for prompts and steps alike."""
    cache = static_cache(model.config.get_text_config().num_hidden_layers, capacity)
    return tensorc.from_torch(Step(model.eval(), cache).exported())


class Conversation:
    def __init__(self, step, tokenizer, ends, capacity):
        self.step, self.tokenizer, self.ends, self.capacity = step, tokenizer, ends, capacity
        self.messages, self.cached = [], []

    def tokens(self):
        if self.tokenizer.chat_template:
            return self.tokenizer.apply_chat_template(self.messages, add_generation_prompt=True, return_dict=False)
        return self.tokenizer.encode(self.messages[-1]["content"])

    def reply(self, prompt, length):
        self.messages.append({"role": "user", "content": prompt})
        tokens = self.tokens()
        if (room := self.capacity - len(tokens)) <= 0:
            what = "conversation" if self.tokenizer.chat_template and self.cached else "prompt"
            sys.exit(f"The {what} has {len(tokens)} tokens, which leaves no room in a --capacity of {self.capacity}.")
        # A template may rewrite earlier turns, so the cache counts only as far as it agrees.
        kept = sum(takewhile(bool, (old == new for old, new in zip(self.cached, tokens[:-1], strict=False))))
        reply = print_as_they_come(
            self.tokenizer, tokens, generate(self.step, tokens, min(length, room), self.ends, kept)
        )
        self.cached = tokens + reply[:-1]
        self.messages.append({"role": "assistant", "content": self.tokenizer.decode(reply, skip_special_tokens=True)})
        if len(reply) == room:
            sys.exit(f"The reply was cut off, since the --capacity of {self.capacity} tokens is used up.")


def end_tokens(name, config, tokenizer):
    with suppress(OSError):  # Not every model has this file.
        config = transformers.GenerationConfig.from_pretrained(name)
    ends = getattr(config, "eos_token_id", None)
    return {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}


def typed_lines():
    with suppress(EOFError):
        while True:
            yield input("> " if sys.stdin.isatty() else "")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("prompt", nargs="?")
    add_compile_options(parser, "bfloat16")
    parser.add_argument("--capacity", type=int, help=f"the most tokens of a conversation (default: {USUAL_CAPACITY})")
    parser.add_argument("--length", type=int, default=256, help="the most tokens of a reply (default: 256)")
    options = parser.parse_args()
    config = transformers.AutoConfig.from_pretrained(options.model).get_text_config()
    longest = getattr(config, "max_position_embeddings", sys.maxsize)
    capacity = min(USUAL_CAPACITY, longest) if options.capacity is None else options.capacity
    if not 2 < capacity <= longest or options.length < 1:
        parser.error(f"--capacity must be from 3 to the model's {longest} positions, and --length at least 1")

    def module():
        return imported(transformers.AutoModelForCausalLM.from_pretrained(options.model, dtype=options.dtype), capacity)

    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    step = saved_program(options, module, capacity)["main"]
    conversation = Conversation(step, tokenizer, end_tokens(options.model, config, tokenizer), capacity)
    for prompt in filter(None, typed_lines() if options.prompt is None else [options.prompt]):
        conversation.reply(prompt, options.length)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, tensorc.Error) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print()
