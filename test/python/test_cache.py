"""The compile cache: what hits, what must not, and what a damaged or contended one does."""

import os
import signal
import stat
import warnings
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.cli import run as run_command
from tensorc.compiling import keys
from tensorc.compiling.models import Model
from tensorc.frontends.onnx.choices import Choices
from tensorc.runtime.cache import Cache
from tensorc.runtime.container import Container
from tensorc.runtime.saved import read_program
from tensorc.system import bulk

SAVED = Path(__file__).parent / "Inputs" / "saved" / "version-1-x86-64.tc"


def constant(number):
    return f"""func.func @f() -> tensor<2xi32> {{
      %c = arith.constant dense<[{number}, 0]> : tensor<2xi32>
      return %c : tensor<2xi32>
    }}"""


@pytest.fixture
def reads(monkeypatch):
    """Grows each time that a model is parsed or imported."""
    names, own_module = [], Model.own_module
    monkeypatch.setattr(Model, "own_module", lambda model: names.append(model.name) or own_module(model))
    return names


def entries(folder):
    return sorted(folder.glob("programs/*.tc"))


def test_a_hit_reads_no_model(cache_folder, tmp_path, reads):
    (tmp_path / "f.mlir").write_text(constant(1))
    for source in (tmp_path / "f.mlir", constant(1), tensorc.parse(constant(1))):
        reads.clear()
        assert [tensorc.compile(source, threads=threads)["f"]()[0] for threads in (1, 2)] == [1, 1]
        assert len(reads) == 1
    assert run_command.main([str(tmp_path / "f.mlir")]) == 0
    assert len(reads) == 1


def test_all_that_matters_is_in_the_key(cache_folder, tmp_path, monkeypatch):
    path, baseline = tmp_path / "f.mlir", "x86-64" if os.uname().machine == "x86_64" else "cortex-a53"
    for number in (1, 2):
        path.write_text(constant(number))
        os.utime(path, (0, 0))
        assert tensorc.compile(path)["f"]()[0] == tensorc.compile(tensorc.parse(constant(number)))["f"]()[0] == number
    # Errors at run time name the line.
    tensorc.compile(tensorc.parse("\n" + constant(2)))
    tensorc.compile(path, tiny_tiles=True)
    tensorc.compile(path, target=baseline)
    monkeypatch.setattr(keys, "_compiler_digest", lambda: "edited")
    tensorc.compile(path)
    assert len(entries(cache_folder)) == 8


def test_a_large_program_is_stored_by_the_time_that_it_is_returned(cache_folder, tmp_path, monkeypatch, reads):
    monkeypatch.setattr(bulk, "_PIECE_BYTES", 1)
    (tmp_path / "f.mlir").write_text(constant(1))
    assert [tensorc.compile(tmp_path / "f.mlir")["f"]()[0] for _ in range(2)] == [1, 1]
    assert len(reads) == 1


@pytest.mark.parametrize("least_for_a_thread", [1, 1 << 30])
def test_a_file_that_is_edited_during_its_compile_is_not_stored(
    cache_folder, tmp_path, monkeypatch, least_for_a_thread
):
    monkeypatch.setattr(bulk, "_PIECE_BYTES", least_for_a_thread)
    path, own_module = tmp_path / "f.mlir", Model.own_module
    path.write_text(constant(1))
    monkeypatch.setattr(Model, "own_module", lambda model: path.write_text(constant(2)) and own_module(model))
    tensorc.compile(path)
    assert entries(cache_folder) == []


def test_an_onnx_model_is_keyed_by_its_sizes_and_external_data(tmp_path):
    onnx = pytest.importorskip("onnx")
    weights = onnx.numpy_helper.from_array(np.ones(4, np.float32), "w")
    output = onnx.helper.make_tensor_value_info("w", onnx.TensorProto.FLOAT, [4])
    model, path = onnx.helper.make_model(onnx.helper.make_graph([], "g", [], [output], [weights])), tmp_path / "m.onnx"
    onnx.save(model, path, save_as_external_data=True, location="data", size_threshold=0)
    found = [Model(path).fingerprint(), Model(path, Choices({"n": 1})).fingerprint()]
    (tmp_path / "data").write_bytes(bytes(16))
    assert len({None, *found, Model(path).fingerprint()}) == 4


def test_the_cache_can_be_left_alone(cache_folder, tmp_path, monkeypatch):
    (tmp_path / "f.mlir").write_text(constant(1))
    tensorc.compile(constant(1), cache=False)
    assert run_command.main([str(tmp_path / "f.mlir"), "--no-cache"]) == 0
    assert not cache_folder.exists()
    monkeypatch.setattr(keys, "plugin_modules", lambda: {"mine": "mine.py"})
    tensorc.compile(constant(1))
    assert entries(cache_folder) == []


def test_a_damaged_entry_is_replaced(cache_folder, reads):
    tensorc.compile(constant(1))
    (entry,) = entries(cache_folder)
    entry.write_bytes(entry.read_bytes()[:-1])
    assert [tensorc.compile(constant(1))["f"]()[0] for _ in range(2)] == [1, 1]
    assert len(reads) == 2


def test_the_cache_is_private(cache_folder, reads):
    tensorc.compile(constant(1))
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (cache_folder, *cache_folder.rglob("*")))
    (cache_folder / "programs").chmod(0o777)
    with pytest.warns(UserWarning, match="other users can change"):
        tensorc.compile(constant(1))
    assert len(reads) == 2


def test_a_bad_setting_is_an_error_and_a_bad_folder_is_not(cache_folder, monkeypatch):
    cache_folder.write_text("not a folder")
    assert tensorc.compile(constant(1))["f"]()[0] == 1
    monkeypatch.setenv("TENSORC_CACHE_BYTES", "lots")
    with pytest.raises(tensorc.Error, match="TENSORC_CACHE_BYTES is 'lots'"):
        tensorc.compile(constant(1))


def key(number):
    return f"{number:064x}"


def test_the_least_recently_used_go_first(tmp_path):
    program, size = read_program(Container.open(SAVED)), -(-SAVED.stat().st_size // 4096) * 4096
    cache = Cache(tmp_path, 3 * size)
    (tmp_path / "notes.tc").write_text("the user's own")
    for number in range(3):
        cache.store(key(number), program)
        os.utime(tmp_path / f"{key(number)}.tc", (number, number))
    cache.find(key(0))
    cache.store(key(3), program)
    Cache(tmp_path, size - 1).store(key(4), program)
    assert [cache.find(key(number)) is not None for number in range(5)] == [True, False, True, True, False]
    assert (tmp_path / "notes.tc").exists()


def test_writers_that_race_and_are_killed_leave_only_whole_entries(tmp_path):
    program, most = read_program(Container.open(SAVED)), 4 * SAVED.stat().st_size
    cache, (ready, tell) = Cache(tmp_path, most), os.pipe()

    def start_writer():
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            if child := os.fork():
                return child
        try:
            for number in range(10_000):
                cache.store(key(number % 5), program)
                os.write(tell, b".")
        finally:
            os._exit(0)

    for _ in range(4):
        writers = [start_writer() for _ in range(3)]
        for _ in range(20):
            os.read(ready, 1)
        for writer in writers:
            os.kill(writer, signal.SIGKILL)
            os.waitpid(writer, 0)
        assert all(cache.find(path.stem) for path in tmp_path.glob("*.tc"))
    (tmp_path / "draft").write_text("left by a kill")
    cache.store(key(9), program)
    assert cache.find(key(9)) and not (tmp_path / "draft").exists()
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= most
