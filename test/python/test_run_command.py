"""`tensorc-run`: the spelling of values, random inputs, and bad usage."""

import io
import pickle

import ml_dtypes
import numpy as np
import pytest

from tensorc.cli.run import main


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        (tmp_path / "x.mlir").write_text(text)
        status = main(["x.mlir", "--interpret", *options])
        printed = capsys.readouterr()
        return status, (printed.out + printed.err).strip()

    return run


def identity(type):
    return f"func.func @f(%x: {type}) -> {type} {{ return %x : {type} }}"


@pytest.mark.parametrize(
    ("type", "given", "printed"),
    [
        ("tensor<2x1x2xi8>", "2x1x2xi8=1,2,255,-4", "2x1x2xi8=[[1 2]][[-1 -4]]"),
        ("tensor<3xf32>", "3xf32=-0 inf 0.1", "3xf32=-0 inf 0.1"),
        ("tensor<2xbf16>", "2xbf16", "2xbf16=0 0"),
        ("tensor<2xi1>", "2xi1=true 0", "2xi1=1 0"),
        ("tensor<2xi4>", "2xi4=-8 15", "2xi4=-8 -1"),
        ("tensor<0x3xf32>", "0x3xf32=", "0x3xf32="),
        ("tensor<?xf32>", "0xf32", "0xf32="),
        ("index", "0xf32", "index=3890"),
        ("tensor<1xcomplex<f32>>", "1xcomplex<f32>=(1,-2)", "1xcomplex<f32>=(1,-2)"),
        ("index", "0x10", "index=16"),
        ("f64", "2.5", "f64=2.5"),
    ],
)
def test_spelling(run, type, given, printed):
    assert run(identity(type), f"--input={given}") == (0, f"result[0]: {printed}")
    assert run(identity(type), f"--input={printed}", f"--expected_output={given}")[0] == 0


@pytest.mark.parametrize("file", ["@y.npy", "2xbf16=@y.bin"])
def test_narrow_floats_go_through_files(run, file):
    assert run(identity("tensor<2xbf16>"), "--input=2xbf16=1.5 -2", f"--output={file[-6:]}") == (0, "")
    assert run(identity("tensor<2xbf16>"), f"--input={file}") == (0, "result[0]: 2xbf16=1.5 -2")


@pytest.mark.parametrize(
    ("option", "status", "message"),
    [
        ("--input=2xf33=1", 1, "can't read the value '2xf33=1'"),
        ("--input=2xi8=1 2 3", 1, "2xi8 needs 2 elements, but '1 2 3' has 3"),
        ("--input=2xi8=1 300", 1, "'300' is not a value of type i8"),
        ("--input=@missing.npy", 1, "can't read 'missing.npy'"),
        ("--input=@x.mlir", 1, "'x.mlir' is not a .npy file"),
        ("--input=99999999999x99999999999xi8", 1, "can't allocate"),
        ("--function=g", 1, "there is no function 'g'; the public ones are f"),
        ("--expected_output=2xf32=0", 1, "the dtype is int8, but float32 is expected"),
        ("--output=y.npy", 2, "--output is 'y.npy', but must be @FILE"),
        ("--threads=0", 2, "--threads is 0, but must be at least 1"),
        ("--check", 1, "no check ran"),
    ],
)
def test_bad_input(run, option, status, message):
    found, printed = run(identity("tensor<2xi8>"), option)
    assert found == status and message in printed


def test_several_functions_need_a_choice(run):
    status, printed = run("func.func @a() { return } func.func @b() { return }")
    assert (status, printed) == (2, "tensorc-run: error: choose a function with --function: a, b")


def test_failed_run_leaves_the_output_file(run, tmp_path):
    (tmp_path / "y.npy").write_text("old")
    assert run(identity("i8"), "--input=1", "--expected_output=2", "--output=@y.npy")[0] == 1
    assert (tmp_path / "y.npy").read_text() == "old"


def test_compare_to(run, tmp_path):
    (tmp_path / "other.mlir").write_text("func.func @f(%x: f32) -> f32 { %y = arith.negf %x : f32 return %y : f32 }")
    status, printed = run(identity("f32"), "--compare-to=other.mlir")
    assert status == 1 and "result[0] doesn't match other.mlir" in printed


def test_random_inputs_follow_the_seed(run):
    first, again, other = (run(identity("tensor<?xf32>"), f"--seed={seed}") for seed in (1, 1, 2))
    assert first == again != other


def test_random_sizes_meet_static_ones(run):
    text = """
    func.func @f(%a: tensor<?x?xf32>, %b: tensor<37x?xf32>, %c: tensor<5x?xf32>) -> tensor<5x?xf32> {
      %d = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<37x?xf32>) outs(%c : tensor<5x?xf32>) -> tensor<5x?xf32>
      return %d : tensor<5x?xf32>
    }"""
    assert run(text, "--output=@d.npy") == (0, "")
    assert np.load("d.npy").shape == (5, 24)


def test_random_indices_are_in_range(run):
    text = """
    func.func @f(%table: tensor<2xf32>, %indices: tensor<50xindex>, %n: index) -> tensor<?xf32> {
      %picked = tensor.generate %n {
      ^bb0(%i: index):
        %index = tensor.extract %indices[%i] : tensor<50xindex>
        %value = tensor.extract %table[%index] : tensor<2xf32>
        tensor.yield %value : f32
      } : tensor<?xf32>
      return %picked : tensor<?xf32>
    }"""
    assert run(text, "--output=@y.npy") == (0, "")
    assert len(set(np.load("y.npy"))) == 2


DISPATCH = """
func.func @f() {
  %c32 = arith.constant 32 : i64
  %low = hal.interface.constant.load ordinal(0) : i32
  %high = hal.interface.constant.load ordinal(1) : i32
  %start = hal.interface.constant.load ordinal(2) : index
  %low_half = arith.extui %low : i32 to i64
  %high_wide = arith.extui %high : i32 to i64
  %high_half = arith.shli %high_wide, %c32 : i64
  %whole = arith.ori %low_half, %high_half : i64
  %n = arith.index_castui %whole : i64 to index
  %target = hal.interface.binding.subspan binding(0) offset(%start) : memref<?xf32>{%n}
  %one = arith.constant 1.0 : f32
  linalg.fill ins(%one : f32) outs(%target : memref<?xf32>)
  return
}"""


def test_bindings_and_push_constants(run):
    assert run(DISPATCH, "--expected_output=24xf32=1")[0] == 0
    assert run(DISPATCH, "--constants=2,0,0") == (0, "binding[0]: 2xf32=1 1")
    assert run(DISPATCH, "--constants=2,0,4", "--input=4xf32=7") == (0, "binding[0]: 4xf32=7 1 1 7")


def test_either_byte_order_is_read_everywhere(run):
    np.save("big.npy", np.arange(3, dtype=">f4"))
    matched = (0, "the outputs match --expected_output")
    assert run(identity("tensor<3xf32>"), "--input=@big.npy", "--expected_output=@big.npy") == matched
    assert run(identity("tensor<3xf32>"), "--input=3xf32=0 1 3", "--expected_output=@big.npy")[0] == 1
    bound = """func.func @f() -> f32 {
      %c2 = arith.constant 2 : index
      %buffer = hal.interface.binding.subspan binding(0) flags(ReadOnly) : memref<3xf32>
      %last = memref.load %buffer[%c2] : memref<3xf32>
      return %last : f32
    }"""
    assert run(bound, "--input=@big.npy") == (0, "result[0]: f32=2")


def test_npz_files(run, tmp_path):
    text = """func.func @f(%x: tensor<2xi8>, %y: f32)
        -> (tensor<2xi8> {tensorc.name = "ids"}, f32, f32 {tensorc.name = "../up"}) {
      return %x, %y, %y : tensor<2xi8>, f32, f32
    }"""
    np.savez_compressed("x.npz", b=np.array([1, 2], np.int8), a=np.float32(3))
    assert run(text, "--input=*x.npz", *["--output=@y.npz"] * 3) == (0, "")
    assert run(text, "--input=@x.npz", "--input=+x.npz", "--expected_output=*y.npz")[0] == 0
    assert run(text, "--input=2xi8=5", "--input=0", "--output=+y.npz", "--output=", "--output=") == (0, "")
    with np.load("y.npz") as found:
        assert {key: x.tolist() for key, x in found.items()} == {"ids": [1, 2], "arr_1": 3, "arr_2": 3, "arr_3": [5, 5]}
    (tmp_path / "y.npz").write_bytes(b"PK, and no more")
    for options in (["--input=*y.npz"], ["--input=*x.npz", *["--output=+y.npz"] * 3]):
        status, message = run(text, *options)
        assert status == 1 and "'y.npz' is not a .npz file" in message


DIFFERENCE = """func.func @f(%a: f32 {tensorc.name = "a"}, %b: f32 {tensorc.name = "b"})
    -> (f32 {tensorc.name = "less"}, f32 {tensorc.name = "more"}) {
  %less = arith.subf %a, %b : f32
  %more = arith.addf %a, %b : f32
  return %less, %more : f32, f32
}"""


def save_scalars(name, *numbers, **named):
    np.savez(name, *map(np.float32, numbers), **{key: np.float32(number) for key, number in named.items()})


@pytest.mark.parametrize(
    "inputs",
    [
        "*ba.npz",
        "@ba.npz +./ba.npz",
        "@ba.npz @ba.npz",
        "b=@ba.npz a=@ba.npz",
        "*b.npz 5",
        "a=5 *b.npz",
        "5 @other.npz",
        "*numbered.npz",
    ],
)
def test_the_arrays_of_an_archive_go_by_name(run, inputs):
    save_scalars("ba.npz", b=2, a=5)
    save_scalars("b.npz", b=2)
    save_scalars("other.npz", data=2)
    save_scalars("numbered.npz", 5, 2)
    save_scalars("y.npz", more=7, less=3)
    options = [f"--input={text}" for text in inputs.split()]
    assert run(DIFFERENCE, *options, "--expected_output=*y.npz") == (0, "the outputs match --expected_output")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--input=*bc.npz", "'bc.npz' has an array 'c', but the inputs are named a, b"),
        ("--input=@bc.npz --input=+bc.npz", "'bc.npz' has no array for the input 'a'; it has b, c"),
        ("--input=@b.npz --input=1", "'b.npz' has no array for the input 'a'; it has b"),
        ("--input=*b.npz", "@f also needs a"),
        ("--input=1 --input=2 --input=*b.npz", "the input 'b' is given twice"),
        ("--input=b=2 --input=*b.npz", "the input 'b' of @f is given twice"),
        ("--expected_output=*bc.npz", "'bc.npz' has an array 'b', but the outputs are named less, more"),
    ],
)
def test_names_that_do_not_fit(run, options, message):
    save_scalars("bc.npz", b=2, c=5)
    save_scalars("b.npz", b=2)
    status, printed = run(DIFFERENCE, *options.split())
    assert status == 1 and message in printed


@pytest.mark.parametrize("other", ["./y.npz", "link.npz"])
def test_one_file_under_two_names_gets_both_outputs(run, tmp_path, other):
    (tmp_path / "link.npz").symlink_to("y.npz")
    assert run(DIFFERENCE, "--input=5", "--input=2", "--output=@y.npz", f"--output=@{other}") == (0, "")
    with np.load("y.npz") as found:
        assert dict(found) == {"less": 3, "more": 7}


@pytest.mark.parametrize(
    ("element", "dtype"),
    [
        ("bf16", "bfloat16"),
        ("f8E5M2", "float8_e5m2"),
        ("f8E4M3FN", "float8_e4m3fn"),
        ("f4E2M1FN", "float4_e2m1fn"),
        ("i4", "int4"),
        ("i2", "int2"),
    ],
)
def test_what_numpy_saves_of_ml_dtypes(run, element, dtype):
    np.save("x.npy", np.array([[1, -2], [0, -1]], getattr(ml_dtypes, dtype)).T)
    text = identity(f"tensor<2x2x{element}>")
    assert run(text, "--input=@x.npy", "--expected_output=@x.npy", "--output=@y.npy")[0] == 0
    assert run(text, "--input=@y.npy") == (0, f"result[0]: 2x2x{element}=[1 0][-2 -1]")


@pytest.mark.parametrize(
    ("element", "dtype", "message"),
    [
        ("f16", "bfloat16", "raw elements (|V2), as np.save writes the types of ml_dtypes, but tensor<2xf16> needs"),
        ("i8", "int4", "but tensor<2xi8> needs int8; convert the array"),
        ("f8E4M3FN", "float8_e5m2", "has the dtype float8_e5m2"),
    ],
)
def test_raw_elements_do_not_pass_for_another_type(run, element, dtype, message):
    np.save("x.npy", np.array([1, -2], getattr(ml_dtypes, dtype)))
    status, printed = run(identity(f"tensor<2x{element}>"), "--input=@x.npy")
    assert status == 1 and message in printed


def saved(save, value):
    save(stream := io.BytesIO(), value)
    return stream.getvalue()


WHOLE = saved(np.save, np.zeros(4, np.float32))
UNREADABLE = {
    "is truncated: an array of the shape [4] needs 16 bytes, but only 13 are left": WHOLE[:-3],
    "is truncated: a header needs 118 bytes": WHOLE[:40],
    "is truncated: a header needs 8 bytes": WHOLE[:3],
    "is damaged: the header of array 0": WHOLE.replace(b"(4,)", b"(4,("),
    "is damaged: the header of array 1": WHOLE + b"other contents",
    "it is truncated or damaged": saved(np.savez, np.zeros(4))[:-30],
    "holds pickled Python objects": saved(np.save, np.array([{}, None])),
    "is a pickle, which is never loaded": pickle.dumps(np.zeros(4)),
}


@pytest.mark.parametrize("message", UNREADABLE)
def test_a_file_that_cannot_be_read_says_why(run, tmp_path, message):
    (tmp_path / "x.npy").write_bytes(UNREADABLE[message])
    status, printed = run(identity("tensor<4xf32>"), "--input=@x.npy")
    assert status == 1 and message in printed and "raw bytes" not in printed
