"""The progress line, and Ctrl-C."""

import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tensorc
from tensorc.compiling import progress

ROOT = Path(__file__).parents[2]

STALL = """
import ctypes, os
from tensorc.backend.llvm import machine

def stall(text, cpu):
    # Native code that a signal doesn't end, as LLVM is: this locks a mutex twice.
    mutex, library = ctypes.create_string_buffer(64), ctypes.CDLL(None)
    library.pthread_mutex_lock(mutex)
    library.pthread_mutex_lock(mutex)

machine.emit_object = stall
"""


def read_until(terminal, ending):
    text = b""
    while not text.endswith(ending):
        text += os.read(terminal, 1)
    return text.decode()


def test_ctrl_c_erases_the_line_and_leaves_the_output(tmp_path):
    (tmp_path / "m.mlir").write_text("")
    (tmp_path / "m.tc").write_text("kept")
    code = f"{STALL}\nfrom tensorc.cli.compile import main\nraise SystemExit(main(['m.mlir', '-o', 'm.tc']))"
    code = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{code}"
    terminal, screen = pty.openpty()
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm", "TENSORC_PROGRESS": "1"}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stderr=screen, env=environment) as process:
        os.close(screen)
        try:
            assert "compiling m.mlir (" in read_until(terminal, b"s): generating machine code")
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
    rest = b""
    with pytest.raises(OSError), open(terminal, "rb", buffering=0) as shown:
        while chunk := shown.read(4096):
            rest += chunk
        raise OSError
    assert rest.decode().endswith(progress.ERASE_LINE)
    assert (sorted(os.listdir(tmp_path)), (tmp_path / "m.tc").read_text()) == (["m.mlir", "m.tc"], "kept")


def test_nothing_is_shown_in_a_pipe(monkeypatch, capfd):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    tensorc.compile("")
    assert capfd.readouterr() == ("", "")
