"""How ONNX files are read: every way to store a tensor, external data, and files that are damaged."""

import os
import random
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.compiling.models import Model

onnx = pytest.importorskip("onnx")

from onnx import TensorProto, helper, numpy_helper  # noqa: E402

from tensorc.frontends.onnx import data  # noqa: E402
from tensorc.frontends.onnx.wire import delimited  # noqa: E402

TYPES = [name for name in TensorProto.DataType.keys() if name not in ("UNDEFINED", "STRING")]  # noqa: SIM118
WEIGHT = np.arange(600, dtype=np.float32)


def model_of(*tensors, nodes=(), sparse=(), outputs=("w",)):
    ports = [onnx.ValueInfoProto(name=name) for name in outputs]
    return helper.make_model(helper.make_graph(nodes, "g", [], ports, tensors, sparse_initializer=sparse))


def written(folder, model):
    (folder / "model.onnx").write_bytes(model if isinstance(model, bytes) else model.SerializeToString())
    return folder / "model.onnx"


def read(folder, model):
    return tensorc.interpret(written(folder, model))["main"]()


def external(name="w", **entries):
    tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=[600], data_location=TensorProto.EXTERNAL)
    for key, value in entries.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor


@pytest.mark.parametrize("count", [0, 7, 5001])
@pytest.mark.parametrize("name", TYPES)
def test_every_type_in_every_field(name, count, tmp_path, monkeypatch):
    """The large ones are left in the file, and are converted in several pieces."""
    monkeypatch.setattr(data, "_PIECE_BYTES", 500)
    code = TensorProto.DataType.Value(name)
    dtype, numbers = np.dtype(helper.tensor_dtype_to_np_dtype(code)), np.random.default_rng(0).uniform(-2, 2, count)
    if "INT" in name:
        bits = int(name.partition("INT")[2])
        numbers = np.random.default_rng(0).integers(0, 1 << bits, count, np.uint64).astype(f"u{dtype.itemsize}")
        array = numbers.view(dtype)
    else:
        array = {"BOOL": numbers > 0, "FLOAT8E8M0": np.exp2(np.round(numbers))}.get(name, numbers).astype(dtype)
    raw, typed = numpy_helper.from_array(array, "raw"), helper.make_tensor("typed", code, [count], array)
    outside = numpy_helper.from_array(array, "outside")
    (tmp_path / "data").write_bytes(b"odd" + outside.raw_data)
    onnx.external_data_helper.set_external_data(outside, "data", 3, len(outside.raw_data))
    outside.ClearField("raw_data")
    assert not typed.raw_data
    for found in read(tmp_path, model_of(raw, typed, outside, outputs=("raw", "typed", "outside"))):
        assert (found.dtype, found.shape, found.tobytes()) == (dtype, (count,), array.tobytes())


@pytest.mark.parametrize("shape", [(64, 66), (65, 65)])
@pytest.mark.parametrize("name", ["INT4", "UINT2", "FLOAT4E2M1"])
def test_a_packed_weight_that_a_branch_reads_first(name, shape, tmp_path):
    dtype = helper.tensor_dtype_to_np_dtype(TensorProto.DataType.Value(name))
    weight = np.random.default_rng(0).integers(-6, 7, shape).astype(dtype)
    model = onnx.parser.parse_model("""<opset_import: ["": 25]> g (bool c) => (y, z) {
        y = If<then_branch = g () => (a) { a = Cast<to = 1>(w) }, else_branch = g () => (b) { b = Cast<to = 1>(w) }>(c)
        z = Transpose(w)
    }""")
    model.graph.initializer.append(numpy_helper.from_array(weight, "w"))
    module = tensorc.parse(written(tmp_path, model))
    assert str(module).count("flow.tensor.bitcast") == 1
    y, z = tensorc.compile(module, cache=False)["main"](np.array(False))
    assert (y.tolist(), z.tobytes()) == (weight.astype(np.float32).tolist(), weight.T.tobytes())


def test_numbers_that_are_not_packed_or_are_packed_in_parts(tmp_path):
    head = TensorProto(name="w", data_type=TensorProto.FLOAT, dims=[600]).SerializeToString()
    singly = b"".join(b"\x25" + number.tobytes() for number in WEIGHT)
    for numbers in (singly, delimited(4, WEIGHT[:400].tobytes()) + delimited(4, WEIGHT[400:].tobytes())):
        model = model_of().SerializeToString() + delimited(7, delimited(5, head + numbers))
        np.testing.assert_array_equal(read(tmp_path, model), WEIGHT)


def sparse(indices, dims=(2, 3)):
    values = numpy_helper.from_array(np.float32([5, 7]), "w")
    return helper.make_sparse_tensor(values, numpy_helper.from_array(np.int64(indices)), dims)


@pytest.mark.parametrize("indices", [[1, 5], [[0, 1], [1, 2]]])
def test_sparse_tensors(indices, tmp_path):
    node = helper.make_node("Constant", [], ["c"], sparse_value=sparse(indices))
    for found in read(tmp_path, model_of(nodes=[node], sparse=[sparse(indices)], outputs="wc")):
        assert found.tolist() == [[0, 5, 0], [0, 0, 7]]


@pytest.mark.parametrize(
    ("tensor", "message"),
    [
        (sparse([1, 6]), "one of its indices is outside"),
        (sparse([[0, 3], [1, 0]]), "one of its indices is outside"),
        (sparse([1, 1]), "two values for one index"),
        (sparse([1]), r"its values have the shape \[2\], but its indices \[1\]"),
        (sparse([0, 1], [1 << 40]), "at most 4 GiB"),
        (TensorProto(name="w", data_type=1, dims=[1 << 40], raw_data=b"1234"), "it has 4 bytes of data, but"),
        (TensorProto(name="w", data_type=7, dims=[1 << 40], int64_data=range(999)), "doesn't hold the 1099511627776"),
        (TensorProto(name="w", data_type=7, dims=[998], int64_data=range(999)), "doesn't hold the 998 numbers"),
        (TensorProto(name="w", data_type=7, dims=[600], float_data=WEIGHT), "its data is in float_data, but must be"),
        (TensorProto(name="w", data_type=1, dims=[-1]), r"no tensor can have the shape \[-1\]"),
        (TensorProto(name="w", data_type=8, string_data=[b"a"]), "the element type STRING is not supported"),
        (external(location="missing"), "missing': No such file"),
        (external(location="data", offset=4), "is cut short: it has 2400 bytes, but needs 2404"),
        (external(location="data", length=8), "it has 8 bytes of data, but its shape and type need 2400"),
        (external(location="data", offset=-4), "the offset of its external data is '-4'"),
        (external(location="../data"), "must be inside the model's folder"),
        (external(location="inner/../../data"), "must be inside the model's folder"),
        (external(location=Path(__file__).resolve()), "must be inside the model's folder"),
        (external(location="pipe"), "is not a plain file"),
        (external(location="."), "Is a directory"),
        (external(location="pointer"), "is a Git LFS pointer"),
        (external(), "it doesn't name a file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tensor_is_named(tensor, message, tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    for each in (tmp_path, folder):
        (each / "data").write_bytes(WEIGHT.tobytes())
    (folder / "pointer").write_text("version https://git-lfs.github.com/spec/v1\n")
    os.mkfifo(folder / "pipe")
    with pytest.raises(tensorc.Error, match=f"can't read the tensor 'w': .*{message}"):
        read(folder, model_of(tensor) if isinstance(tensor, TensorProto) else model_of(sparse=[tensor]))


def test_links_as_in_a_hugging_face_cache(tmp_path):
    blobs, snapshot = tmp_path / "blobs", tmp_path / "snapshots" / "main"
    blobs.mkdir()
    snapshot.mkdir(parents=True)
    written(blobs, model_of(external(location="model.onnx_data"))).rename(blobs / "aa")
    (blobs / "bb").write_bytes(WEIGHT.tobytes())
    os.link(blobs / "bb", tmp_path / "backup")
    (snapshot / "model.onnx").symlink_to("../../blobs/aa")
    (snapshot / "model.onnx_data").symlink_to("../../blobs/bb")
    np.testing.assert_array_equal(tensorc.interpret(snapshot / "model.onnx")["main"](), WEIGHT)


def test_a_program_does_not_depend_on_its_files(tmp_path):
    (tmp_path / "data").write_bytes(WEIGHT.tobytes())
    path = written(tmp_path, model_of(external(location="data"), numpy_helper.from_array(WEIGHT, "v"), outputs="wv"))
    module = tensorc.parse(path)
    for file in (path, tmp_path / "data"):
        with file.open("r+b") as stream:
            stream.write(bytes(file.stat().st_size))
    np.testing.assert_array_equal(list(tensorc.interpret(module)["main"]()), [WEIGHT, WEIGHT])


def test_the_cache_key_covers_data_in_a_branch_and_the_onnx_version(tmp_path, monkeypatch):
    branch = helper.make_graph([], "b", [], [onnx.ValueInfoProto(name="v")], [external("v", location="data")])
    node = helper.make_node("If", ["c"], ["w"], then_branch=branch, else_branch=branch)
    path = written(tmp_path, model_of(numpy_helper.from_array(np.array(True), "c"), nodes=[node]))
    keys = set()
    for weight in (WEIGHT, WEIGHT, -WEIGHT):
        (tmp_path / "data").write_bytes(weight.tobytes())
        keys.add(Model(path).fingerprint())
    monkeypatch.setattr("importlib.metadata.version", {"onnx": "0.1"}.get)
    assert len({*keys, Model(path).fingerprint()} - {None}) == 3 and len(keys) == 2


def test_a_model_from_a_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "model.onnx")
    contents = model_of(numpy_helper.from_array(WEIGHT, "w")).SerializeToString()
    threading.Thread(target=path.write_bytes, args=[contents], daemon=True).start()
    np.testing.assert_array_equal(tensorc.compile(path)["main"](), WEIGHT)


def nested(depth):
    graph = b""
    for _ in range(depth):
        graph = delimited(1, delimited(5, delimited(6, graph)))
    return delimited(7, graph)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "it has no graph"),
        (model_of(numpy_helper.from_array(WEIGHT, "w")).SerializeToString()[:-500], "or it is cut short"),
        (b"<!DOCTYPE html>", "is not an ONNX model"),
        (b"version https://git-lfs.github.com/spec/v1\n", "is a Git LFS pointer"),
        (nested(60), "nested too deeply"),
        (nested(3000), "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_model(contents, message, tmp_path):
    with pytest.raises(tensorc.Error, match=message):
        tensorc.parse(written(tmp_path, contents))


def test_names_that_are_not_utf8(tmp_path):
    model = model_of(numpy_helper.from_array(WEIGHT, "gr??e"), nodes=[helper.make_node("Neg", ["gr??e"], ["w"])])
    np.testing.assert_array_equal(read(tmp_path, model.SerializeToString().replace(b"??", b"\xf6\xdf")), -WEIGHT)


@pytest.mark.long
def test_a_damaged_file_is_imported_or_refused(tmp_path):
    model = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["": 18, "mine": 1]>
        g (float[N, 2] x, int64 n) => (y) <int64[1] axes = {1}> {
            rows = SplitToSequence<keepdims = 0>(x)
            all = Loop(n, "") <body = b (i, c) => (c, z) { row = SequenceAt(rows, i)  z = mine.F<k = 0.5>(row) }>
            picked = Gather(w, axes)  scaled = Mul(all, picked)  y = ReduceSum(scaled, axes)
        }
        <domain: "mine", opset_import: ["": 18]> F <k> (a) => (b) { b = LeakyRelu<alpha: float = @k>(a) }""")
    model.graph.initializer.append(helper.make_tensor("w", TensorProto.FLOAT, [300], WEIGHT[:300]))
    contents, dice, imported = model.SerializeToString(), random.Random(0), 0
    for _ in range(300):
        damaged = bytearray(contents)
        damaged[dice.randrange(-350, 400)] = dice.randrange(256)
        try:
            tensorc.parse(written(tmp_path, bytes(damaged)))
            imported += 1
        except tensorc.Error as error:
            assert "model.onnx" in str(error)
    assert 0 < imported < 300


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("code", "in_byte"), [(TensorProto.UINT8, 1), (TensorProto.INT4, 2)])
def test_a_weight_is_held_once(code, in_byte, tmp_path):
    weight = np.zeros(1 << 26, np.uint8)
    weight[-1] = 1
    tensor = TensorProto(name="w", data_type=code, dims=[in_byte, weight.size], raw_data=weight.tobytes())
    path = written(tmp_path, model_of(tensor))
    script = f"""
import pathlib, re, tensorc, tensorc.frontends.onnx.importer
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) << 10
before = peak()
tensorc.parse(pathlib.Path({str(path)!r}))
print(peak() - before)"""
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(tensorc.__file__).parents[1], capture_output=True)
    assert int(done.stdout) < 1.5 * weight.nbytes, done.stderr
