"""Makes Ctrl-C end a command at once, even while it is inside LLVM or compiled code, which Python can't interrupt."""

from __future__ import annotations

import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tensorc.compiling.progress import ERASE_LINE, can_show_progress

_INTERRUPTED = 128 + signal.SIGINT
_UNWINDING_SECONDS = 0.5


@contextmanager
def stoppable() -> Iterator[None]:
    """Holds work that may be abandoned at any point, so it must not write the user's files."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    (signals, sender), left = socket.socketpair(), threading.Event()
    sender.setblocking(False)
    before = signal.set_wakeup_fd(sender.fileno())
    threading.Thread(target=_watch, args=(signals, left), daemon=True).start()
    try:
        yield
    finally:
        left.set()
        signal.set_wakeup_fd(before)
        sender.close()


def _watch(signals: socket.socket, left: threading.Event) -> None:
    with signals:
        while number := signals.recv(1):
            if number[0] == signal.SIGINT and not left.wait(_UNWINDING_SECONDS):
                if can_show_progress():
                    os.write(sys.stderr.fileno(), ERASE_LINE.encode())
                os._exit(_INTERRUPTED)
