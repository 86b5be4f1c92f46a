"""Has command_server.py run a command: `command_client.py SOCKET NAME [ARGUMENT...]`.

It imports only built-in modules, since `socket` and `os` alone would double the time that it takes.
"""

import _socket
import marshal
import posix
import sys

connection = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
connection.connect(sys.argv[1])
streams = b"".join(number.to_bytes(4, sys.byteorder) for number in range(3))
request = marshal.dumps((posix.getcwd(), posix.environ, sys.argv[2:]))
connection.sendmsg([request], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
status = connection.recv(1)
if not status:
    print(f"{sys.argv[2]} crashed", file=sys.stderr, flush=True)
    posix.abort()
posix._exit(status[0])
