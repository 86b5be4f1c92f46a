"""Runs one command many times without starting Python each time: `command_server.py SOCKET MODULE [PRELOAD...]`.

It imports the modules once, and forks for each client. The child takes over the client's streams, folder, environment
and arguments, calls `MODULE.main`, and sends back the exit status. The server ends when its standard input does.
"""

import atexit
import fcntl
import gc
import importlib
import marshal
import os
import select
import signal
import socket
import sys
import threading
import traceback


def serve(listener, main):
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        if not os.fork():
            try:
                listener.close()
                become_client(connection)
                connection.send(bytes([run(main) % 256]))
            finally:
                os._exit(0)
        connection.close()


def become_client(connection):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    request, streams, _, _ = socket.recv_fds(connection, 1 << 20, 3)
    folder, environment, sys.argv = marshal.loads(request)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    # The server's stream objects remember what kind of file they were opened on.
    sys.stdin = open(0, closefd=False, errors=sys.stdin.errors, newline="\n")  # noqa: SIM115
    sys.stdout = open(1, "w", closefd=False, errors=sys.stdout.errors)  # noqa: SIM115
    sys.stderr = open(2, "w", buffering=1, closefd=False, errors=sys.stderr.errors)  # noqa: SIM115
    os.chdir(folder)
    os.environb.clear()
    os.environb.update(environment)
    # The client sends nothing more, so the only event is its death, and SIGIO then ends this process too.
    fcntl.fcntl(connection, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(connection, fcntl.F_SETFL, os.O_ASYNC)


def run(main):
    """Does what Python does with `sys.exit(main())`."""
    try:
        status = main()
    except SystemExit as exit:
        status = exit.code
    except BaseException:
        traceback.print_exc()
        status = 1
    if not isinstance(status, int | None):
        print(status, file=sys.stderr)
        status = 1
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    return status or 0


def start(path, module, *preloaded):
    # Clients queue up while the imports run.
    listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    listener.bind(path)
    listener.listen()
    print("listening", flush=True)
    main = importlib.import_module(module).main
    for name in preloaded:
        importlib.import_module(name)
    gc.freeze()
    serve(listener, main)


if __name__ == "__main__":
    start(*sys.argv[1:])
