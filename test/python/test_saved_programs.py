"""`Program.save`, `tensorc.load` and the file between them."""

import copy
import json
import os
import pickle
import struct
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.cli import compile as compile_command
from tensorc.cli import run as run_command
from tensorc.runtime.container import Container, packed
from tensorc.runtime.program import load_program
from tensorc.runtime.saved import read_program, saved_parts
from tensorc.target.host import host_cpu

TESTS = Path(__file__).parents[1]
SOURCE = TESTS / "Inputs" / "shipped.mlir"
# Never write these anew: they stand for the files that users have.
OWN, FOREIGN = (
    TESTS / "python" / "Inputs" / "saved" / f"version-1-{cpu}.tc"
    for cpu in ("x86-64", "cortex-a53")[:: 1 if host_cpu().is_x86 else -1]
)


@pytest.fixture(scope="module")
def compiled():
    return tensorc.compile(SOURCE)


def check_shipped(program):
    ids = np.arange(100_000, dtype=np.int32) % 4
    results = program["lookup"](modulus=3.0, ids=ids)
    np.testing.assert_array_equal(results["found"], (ids + 1.5) % 3)
    assert results["count"] == len(ids)
    with pytest.raises(tensorc.Error, match=r"shipped.mlir:20:5: error: an id is unknown\n +cf.assert %is_known"):
        program["lookup"](ids + 1, 3.0)
    steps = [program["accumulate"](-3) for _ in range(2)]
    assert [(total, history.tolist()) for total, history in steps] == [(10, [0, 0, 0, 0]), (7, [0, 7, 0, 0])]
    target, binding = np.zeros(5, np.int16), np.zeros(2, np.int32)
    program["fill"](target, 5)
    program["stamp"](binding, constants=[9])
    assert (target.tolist(), binding.tolist()) == ([7] * 5, [0, 9])
    with pytest.raises(tensorc.Error, match="needs 8 bytes, but binding 0 has 4"):
        program["stamp"](binding[:1], constants=[9])
    (row,) = program["lookup"].profile(lambda: program["lookup"](ids, 3.0))
    assert (row.calls, row.operations, row.dispatch.location.line) == (1, 2 * len(ids), 16)


def test_version_1_still_runs():
    check_shipped(tensorc.load(OWN, threads=3))


def test_a_file_holds_the_program_as_it_started(compiled, tmp_path):
    compiled["accumulate"](5)
    compiled.save(str(tmp_path / "first.tc"))
    loaded = tensorc.load(tmp_path / "first.tc")
    check_shipped(loaded)
    assert [loaded[name].signature for name in loaded] == [compiled[name].signature for name in compiled]
    loaded.save(tmp_path / "second.tc")
    assert (tmp_path / "second.tc").read_bytes() == (tmp_path / "first.tc").read_bytes()


def test_a_loaded_program_outlives_its_file(compiled, tmp_path):
    compiled.save(tmp_path / "model.tc")
    loaded = tensorc.load(tmp_path / "model.tc")
    shared = tensorc.load(tmp_path / "model.tc", share=True)
    tensorc.compile("").save(tmp_path / "model.tc")
    check_shipped(shared)
    check_shipped(loaded)
    assert os.listdir(tmp_path) == ["model.tc"]


def test_a_loaded_program_is_not_changed_with_its_file(compiled, tmp_path):
    compiled.save(path := tmp_path / "model.tc")
    loaded, whole = tensorc.load(path), path.read_bytes()
    path.write_bytes(bytes(len(whole)))
    check_shipped(loaded)
    path.write_bytes(b"")
    loaded.save(path)
    assert path.read_bytes() == whole


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_large_weights_are_held_once_and_keep_their_types(tmp_path, monkeypatch):
    weights = np.arange(3 << 20, dtype=np.uint16)
    type, path = f"tensor<{len(weights)}xi16>", tmp_path / "weights.tc"
    tensorc.compile(f"""func.func @f(%i: index) -> (i16 {{tensorc.unsigned}}) {{
      %weights = arith.constant dense<"0x{weights.tobytes().hex()}"> : {type}
      %element = tensor.extract %weights[%i] : {type}
      return %element : i16
    }}""").save(path)
    for share in (False, True):
        container = Container.open(path, share)
        function, contents = load_program(container, None)["f"], np.frombuffer(container.parts()[1], np.uint8)
        assert repr(function(len(weights) - 1)) == repr(weights[-1])
        assert np.shares_memory(function._image.program.globals[0].data, contents)
        assert (str(path) in Path("/proc/self/maps").read_text()) == share
    del function, container, contents
    monkeypatch.setattr("tensorc.system.pages.usable_memory", lambda: weights.nbytes)
    with pytest.raises(tensorc.Error, match=r"don't fit in memory; .*share=True"):
        tensorc.load(path)
    monkeypatch.undo()
    path.write_bytes(path.read_bytes()[:-1] + b"\0")
    with pytest.raises(tensorc.Error, match="checksum"):
        tensorc.load(path)


def refusal(tmp_path, contents):
    (tmp_path / "bad.tc").write_bytes(contents)
    with pytest.raises(tensorc.Error, match=r"can't load '.*bad\.tc': ") as caught:
        tensorc.load(tmp_path / "bad.tc")
    return str(caught.value)


def test_damaged_files_are_refused(tmp_path):
    whole = OWN.read_bytes()
    assert "it is empty" in refusal(tmp_path, b"")
    assert "not a saved program" in refusal(tmp_path, SOURCE.read_bytes())
    assert "altered" in refusal(tmp_path, whole + b"\0")
    assert "version 99, which is newer" in refusal(tmp_path, whole[:8] + struct.pack("<I", 99) + whole[12:])
    for size in (3, 31, 32, len(whole) // 2, len(whole) - 1):
        assert "truncated" in refusal(tmp_path, whole[:size])
    for position in (*range(32), *range(32, len(whole), 101), len(whole) - 1):
        refusal(tmp_path, whole[:position] + bytes([whole[position] ^ 1]) + whole[position + 1 :])


def test_files_from_a_faulty_writer_are_refused(tmp_path):
    text, body = Container.open(OWN).parts()
    manifest = json.loads(text)
    for wrong in ([], {}, manifest | {"code": [0, 1 << 40]}, manifest | {"functions": [{"name": 1}]}):
        assert "malformed" in refusal(tmp_path, b"".join(packed(json.dumps(wrong).encode(), [body])))
    assert "can't be linked" in refusal(tmp_path, b"".join(packed(text, [bytes(len(body))])))


def test_files_for_another_cpu_are_refused(tmp_path):
    assert "but this machine is" in refusal(tmp_path, FOREIGN.read_bytes())
    program = read_program(Container.open(OWN))
    needier = replace(program, cpu=replace(program.cpu, features=program.cpu.features | {"teleport"}))
    assert "lacks teleport" in refusal(tmp_path, b"".join(saved_parts(needier)))


def test_misuse_is_an_error(compiled, tmp_path):
    for call, message in [
        (lambda: tensorc.load(tmp_path / "missing.tc"), "can't read"),
        (lambda: tensorc.load(tmp_path), "can't read"),
        (lambda: tensorc.load(3), "must be a str or a pathlib.Path"),
        (lambda: tensorc.load(OWN, threads=0), "number of threads"),
        (lambda: tensorc.compile(OWN), "is a saved program"),
        (lambda: compiled.save(tmp_path / "no" / "folder.tc"), "can't write"),
        (lambda: tensorc.interpret("").save(tmp_path / "x.tc"), "tensorc.compile"),
    ]:
        with pytest.raises(tensorc.Error, match=message):
            call()


def test_loading_imports_no_compiler():
    code = f"import sys, tensorc; tensorc.load({str(OWN)!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], cwd=TESTS.parent, capture_output=True, check=True).stdout
    packages = {".".join(name.split(".")[:2]) for name in modules.decode().split()}
    assert "tensorc.runtime" in packages
    assert not packages & {"tensorc.passes", "tensorc.transforms", "tensorc.interpreter", "tensorc.dialects"}


def test_the_commands_write_and_run_saved_programs(tmp_path, capfd):
    saved = str(tmp_path / "model")
    assert compile_command.main([str(SOURCE), "-o", saved]) == 0
    assert run_command.main([saved, "--function=lookup", "--input=modulus=3", "--input=ids=2xi32=0 3"]) == 0
    assert run_command.main([saved, "--function=lookup", f"--compare-to={SOURCE}"]) == 0
    assert capfd.readouterr().out.startswith("found: 2xf32=1.5 1.5\ncount: index=2\nthe outputs match")
    for command, arguments, status, message in [
        (run_command, [saved, "--interpret"], 2, "holds no IR"),
        (run_command, [saved, "--target=x86-64"], 2, "can't change it"),
        (run_command, [saved, "--function=stamp"], 1, "give them with --input"),
        (compile_command, [str(SOURCE)], 2, "name a file with -o"),
        (compile_command, [saved, "-o", saved], 2, "would replace the input"),
        (compile_command, [str(SOURCE), "--emit=header", "--name=a-b"], 2, "such as a_b"),
    ]:
        assert command.main(arguments) == status
        assert message in capfd.readouterr().err


def test_a_program_of_the_first_format_refuses_counts_of_workgroups():
    with pytest.raises(tensorc.Error, match="saved in format 1 takes none until it is compiled again"):
        tensorc.load(OWN)["accumulate"](5, workgroups=8)


@pytest.mark.parametrize(
    "extra",
    [
        "strided<[?, 1], offset: ?>",
        "strided<[1, 2]>",
        "3",
        "#hal.descriptor_type<storage_buffer>",
        "strided<[8, 1]>, #gpu.address_space<workgroup>",
    ],
)
def test_layouts_and_memory_spaces_load_again(tmp_path, extra):
    type = f"memref<2x3xf32, {extra}>"
    program = tensorc.compile(f"func.func @f(%x: {type}) -> {type} {{ return %x : {type} }}", cache=False)
    program.save(tmp_path / "f.tc")
    loaded, x = tensorc.load(tmp_path / "f.tc")["f"], np.arange(6, dtype=np.float32).reshape(2, 3)
    assert loaded.signature == program["f"].signature and loaded(x).tolist() == x.tolist()


def test_pickling_says_to_save(compiled):
    for value in (compiled, compiled["lookup"], compiled["accumulate"], tensorc.interpret(SOURCE)["lookup"]):
        with pytest.raises(tensorc.Error, match=r"program.save\(path\), and call tensorc.load"):
            pickle.dumps(value)
        assert repr(copy.copy(value)) == repr(value)
