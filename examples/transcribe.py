"""Prints what is said in a sound file, with Whisper. Each 30 seconds are transcribed by themselves.

pip install '.[torch]' 'transformers>=5.27' soundfile soxr
python examples/transcribe.py speech.wav
"""

import argparse
import sys

import numpy as np
import torch
import transformers
from generation import Step, add_compile_options, generate, print_as_they_come, saved_program, static_cache

import tensorc


class Encode(torch.nn.Module):
    """Fills the cache of the decoder's cross-attention, so that no step computes those keys and values."""

    def __init__(self, model, heard):
        super().__init__()
        self.model, self.heard = model, heard

    def forward(self, features):
        hidden = self.model.get_encoder()(features.to(self.model.dtype)).last_hidden_state
        for layer, cached in zip(self.model.get_decoder().layers, self.heard.layers, strict=True):
            attention = layer.encoder_attn
            for tensor, projection in ((cached.keys, attention.k_proj), (cached.values, attention.v_proj)):
                tensor.copy_(projection(hidden).unflatten(-1, (attention.num_heads, -1)).transpose(1, 2))


class Decode(Step):
    def __init__(self, model, heard):
        config = model.config
        super().__init__(model, static_cache(config.decoder_layers, config.max_target_positions))
        self.both = transformers.EncoderDecoderCache(self.cache, heard)
        # The first call sizes `heard` from this. Later ones read `heard` in its place.
        self.silence = torch.zeros(1, config.max_source_positions, config.d_model, dtype=model.dtype)

    def logits(self, ids):
        outputs = self.model.get_decoder()(ids, encoder_hidden_states=self.silence, cache=self.both, use_cache=True)
        return self.model.proj_out(outputs.last_hidden_state[:, -1:])


@torch.no_grad()
def imported(model):
    """The IR of `encode(features)` and `decode(ids, start)`. They share `heard`, so the program has it once."""
    config = model.eval().config
    heard = static_cache(config.decoder_layers, config.max_source_positions)
    decode = Decode(model, heard).exported()
    heard.reset()
    features = torch.zeros(1, config.num_mel_bins, 2 * config.max_source_positions)
    return tensorc.from_torch({"encode": torch.export.export(Encode(model, heard), (features,)), "decode": decode})


def opening_tokens(decode, settings, language):
    """These tell the model its task. Without a language, it is asked for the likeliest."""
    tokens = [settings.decoder_start_token_id]
    if languages := getattr(settings, "lang_to_id", None):
        logits = decode(np.array([tokens]), np.array(0))
        tokens.append(languages[f"<|{language}|>"] if language else max(languages.values(), key=logits.__getitem__))
        tokens.append(settings.task_to_id["transcribe"])
    return [*tokens, settings.no_timestamps_token_id]


def without(suppressed):
    def choose(logits):
        logits[suppressed] = -np.inf
        return logits.argmax()

    return choose


def read_sound(path, rate):
    import soundfile
    import soxr

    try:
        with open(path, "rb") as file:
            samples, own_rate = soundfile.read(file, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        sys.exit(f"{path}: {error.error_string}")
    return soxr.resample(samples.mean(axis=1), own_rate, rate)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sound", help="a WAV, FLAC, Ogg or MP3 file")
    parser.add_argument("--model", default="openai/whisper-tiny", help="default: openai/whisper-tiny")
    parser.add_argument("--language", help="such as en; by default the model tells")
    add_compile_options(parser, "float32")
    options = parser.parse_args()
    config = transformers.WhisperConfig.from_pretrained(options.model)
    settings = transformers.GenerationConfig.from_pretrained(options.model)
    if options.language and f"<|{options.language}|>" not in getattr(settings, "lang_to_id", ["<|en|>"]):
        parser.error(f"the model has no language '{options.language}'")
    processor = transformers.WhisperProcessor.from_pretrained(options.model)
    extractor = processor.feature_extractor
    samples = read_sound(options.sound, extractor.sampling_rate)

    def module():
        return imported(
            transformers.WhisperForConditionalGeneration.from_pretrained(options.model, dtype=options.dtype)
        )

    program = saved_program(options, module)
    for first in range(0, len(samples), extractor.n_samples):
        window = samples[first : first + extractor.n_samples]
        program["encode"](extractor(window, sampling_rate=extractor.sampling_rate, return_tensors="np").input_features)
        prompt = opening_tokens(program["decode"], settings, options.language)
        most, choose = config.max_target_positions - len(prompt), without(settings.suppress_tokens or [])
        tokens = generate(program["decode"], prompt, most, {settings.eos_token_id}, choose=choose)
        print_as_they_come(processor.tokenizer, prompt, tokens)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, tensorc.Error) as error:
        sys.exit(str(error))
