"""Hand this process's arguments and surroundings to the server, and end as its fork does."""

import marshal
import os
import socket
import sys

with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(sys.argv[1])
    socket.send_fds(connection, [b"."], [0, 1, 2])
    connection.sendall(marshal.dumps((sys.argv[2:], os.getcwd(), dict(os.environ))))  # noqa: PTH109
    sys.exit(int(connection.recv(16) or 1))  # A fork that is killed says nothing.
