"""Runs a Llama of Transformers in llama.cpp, on tokens and with no vocabulary."""

import ctypes
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import numpy as np

_QUANTIZED = {"int8": llama_cpp.LLAMA_FTYPE_MOSTLY_Q8_0, "int4": llama_cpp.LLAMA_FTYPE_MOSTLY_Q4_0}


def write_model(model: Any, path: Path) -> None:
    """Its matrices are bf16."""
    config, file = model.config, gguf.GGUFWriter(path, "llama")
    if config.model_type != "llama" or config.rope_parameters["rope_type"] != "default":
        raise SystemExit("only a Llama with plain rotary positions can be written for llama.cpp")
    settings = {
        file.add_block_count: config.num_hidden_layers,
        file.add_context_length: config.max_position_embeddings,
        file.add_embedding_length: config.hidden_size,
        file.add_feed_forward_length: config.intermediate_size,
        file.add_head_count: config.num_attention_heads,
        file.add_head_count_kv: config.num_key_value_heads,
        file.add_layer_norm_rms_eps: config.rms_norm_eps,
        file.add_rope_freq_base: config.rope_parameters["rope_theta"],
        file.add_tokenizer_model: "none",
        file.add_vocab_size: config.vocab_size,
    }
    for add, value in settings.items():
        add(value)
    names, bf16 = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers), gguf.GGMLQuantizationType.BF16
    for name, parameter in model.named_parameters():
        data, own_name = parameter.detach().float().numpy(), names.get_name(name, try_suffixes=[".weight"])
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbours, where Transformers rotates the two halves of a head.
            data = data.reshape(-1, 2, config.head_dim // 2, data.shape[1]).swapaxes(1, 2).reshape(data.shape)
        if data.ndim == 1:
            file.add_tensor(own_name, data)
        else:
            file.add_tensor(own_name, gguf.quantize(data, bf16), raw_dtype=bf16)
    for write in (file.write_header_to_file, file.write_kv_data_to_file, file.write_tensors_to_file, file.close):
        write()


def in_format(path: Path, format: str) -> Path:
    """The model as `llama-quantize` leaves it."""
    if format not in _QUANTIZED:
        return path
    settings, quantized = llama_cpp.llama_model_quantize_default_params(), path.with_stem(format)
    settings.ftype = _QUANTIZED[format]
    if llama_cpp.llama_model_quantize(bytes(path), bytes(quantized), ctypes.byref(settings)):
        raise SystemExit(f"llama.cpp can't quantize the model to {format}")
    return quantized


class LlamaStep:
    """Is called as tensorc's `main(ids, start)` is."""

    def __init__(self, path: Path, capacity: int, threads: int, *, flash_attention: bool) -> None:
        self._model = llama_cpp.Llama(
            str(path),
            n_ctx=capacity,
            n_threads=threads,
            n_threads_batch=threads,
            flash_attn=flash_attention,
            verbose=False,
        )
        self._vocabulary = self._model.n_vocab()

    def __call__(self, ids: np.ndarray, start: np.ndarray) -> np.ndarray:
        self._model.n_tokens = int(start)
        self._model.eval(ids[0].tolist())
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._model.ctx, -1), (self._vocabulary,))
