"""The one function that writes files: whole or not at all, and with no draft left for good."""

import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

import tensorc
from tensorc.syntax.writing import write_file


def chunks_with(interruption):
    yield b"half"
    interruption()
    yield b" and half"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("writers", [1, 3])
def test_the_next_writer_removes_the_drafts_of_killed_ones(tmp_path, writers):
    path = tmp_path / "model.tc"
    path.write_bytes(b"old")

    def write_until_killed(left):
        if not left:
            os.kill(os.getpid(), signal.SIGKILL)
        write_file(path, chunks_with(lambda: write_until_killed(left - 1)))

    if not (child := os.fork()):
        try:
            write_until_killed(writers)
        finally:
            os._exit(1)
    os.waitpid(child, 0)
    assert (path.read_bytes(), len(os.listdir(tmp_path))) == (b"old", 1 + writers)
    write_file(path, [b"new"])
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"new", ["model.tc"])


def test_writers_of_one_file_leave_each_other_alone(tmp_path):
    path = tmp_path / ("\N{PACKAGE}" * 63)

    def write(letter):
        for _ in range(30):
            write_file(path, [bytes([letter])] * 100)
            assert len(set(data := path.read_bytes())) == 1 and len(data) == 100

    with ThreadPoolExecutor(12) as executor:
        list(executor.map(write, range(12)))
    assert os.listdir(tmp_path) == [path.name]


def test_a_failed_write_leaves_nothing(tmp_path):
    with pytest.raises(tensorc.Error, match=r"can't write '.*out': Bad file descriptor"):
        write_file(tmp_path / "out", chunks_with(lambda: os.close(-1)))
    assert os.listdir(tmp_path) == []


def test_permissions_and_links_are_kept(tmp_path):
    target, link, other = tmp_path / "target", tmp_path / "link", tmp_path / "other"
    target.touch(0o440)
    other.write_bytes(b"other")
    link.symlink_to(target)
    (tmp_path / ".target.0.draft").symlink_to(other)
    write_file(link, [b"new"])
    assert (target.read_bytes(), other.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"new", b"other", 0o440)
    assert link.is_symlink()
