"""Writes all-MiniLM-L6-v2 as ONNX Runtime's tools convert it: to f16, to 4 bits, and by its transformer optimizer.

Needs huggingface_hub, onnx, onnx_ir, onnxruntime and torch.
"""

import argparse
from pathlib import Path

HEADS, WIDTH = 12, 384
PUBLISHED = {"f32": "model", "quantized": "model_quantized"}


def to_f16(folder, path):
    import onnx
    from onnxruntime.transformers.onnx_model import OnnxModel

    model = OnnxModel(onnx.load(make_model(folder, "f32")))
    model.convert_float_to_float16(keep_io_types=True)
    model.save_model_to_file(str(path))


def to_4_bits(folder, path):
    """The products become MatMulNBits, and the embeddings GatherBlockQuantized."""
    import onnx
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    # The quantizer raises the opset to the first with 4-bit types, but converts no op.
    model = onnx.version_converter.convert_version(onnx.load(make_model(folder, "f32")), 21)
    quantizer = MatMulNBitsQuantizer(model, block_size=32, op_types_to_quantize=("MatMul", "Gather"))
    quantizer.process()
    quantizer.model.save_model_to_file(str(path))


def optimize(folder, path):
    from onnxruntime.transformers.optimizer import optimize_model

    model = optimize_model(str(make_model(folder, "f32")), "bert", num_heads=HEADS, hidden_size=WIDTH)
    model.save_model_to_file(str(path))


def quantize_optimized(folder, path):
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    settings = {"DefaultTensorType": onnx.TensorProto.FLOAT}
    # Without the reduced range, ONNX Runtime's own products saturate on CPUs that lack VNNI.
    quantize_dynamic(make_model(folder, "optimized"), path, reduce_range=True, extra_options=settings)


CONVERTERS = {"f16": to_f16, "4-bit": to_4_bits, "optimized": optimize, "optimized-quantized": quantize_optimized}


def make_model(folder, form):
    """The path of one form of the model, which is fetched or made if it is missing."""
    if form in PUBLISHED:
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", f"onnx/{PUBLISHED[form]}.onnx"))
    path = folder / f"minilm-{form}.onnx"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        CONVERTERS[form](folder, draft := path.with_suffix(".draft.onnx"))
        draft.replace(path)
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the files go")
    for form in CONVERTERS:
        print(make_model(parser.parse_args().folder, form))
