"""DequantizePacked against ONNX's reference evaluator, on random bytes."""

import numpy as np
import pytest

import tensorc

onnx = pytest.importorskip("onnx", minversion="1.24")

from onnx.reference import ReferenceEvaluator  # noqa: E402

from tensorc.frontends.onnx.ops.gguf import FORMATS  # noqa: E402


@pytest.mark.parametrize("name", FORMATS)
def test_decodes_as_the_reference_does(name, tmp_path):
    length, width, _ = FORMATS[name]
    model = onnx.parser.parse_model(f"""<opset_import: ["": 29]>
        decode (uint8[N] x) => (y) {{ y = DequantizePacked<format = "{name}", shape = [130, {2 * length}]>(x) }}""")
    onnx.save(model, path := tmp_path / "model.onnx")
    blocks = np.random.default_rng(width).integers(0, 256, (260, width), np.uint8)
    # Several formats start with a scale of one byte, some of whose values are special.
    blocks[:256, 0] = np.arange(256)
    with np.errstate(all="ignore"):
        (expected,) = ReferenceEvaluator(model).run(None, {"x": blocks.ravel()})
    np.testing.assert_array_equal(tensorc.interpret(path)["main"](blocks.ravel()), expected)
