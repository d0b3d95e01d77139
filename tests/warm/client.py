"""Hand this process's arguments and surroundings to the server, and end as its fork does."""

import marshal
import os
import signal
import socket
import sys

signal.signal(signal.SIGINT, signal.SIG_IGN)  # The fork joins this group, and answers Ctrl-C.
request = sys.argv[2:], os.getpgrp(), os.getcwd(), dict(os.environ)  # noqa: PTH109
with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(sys.argv[1])
    socket.send_fds(connection, [b"."], [0, 1, 2])
    connection.sendall(marshal.dumps(request))
    sys.exit(int(connection.recv(16) or 1))  # A fork that is killed says nothing.
