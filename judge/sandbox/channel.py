"""Messages and open files over a socket between two of our own processes."""

import array
import os
import pickle
import socket
from collections.abc import Sequence
from typing import Any

_LARGEST_MESSAGE = 200_000
_ROOM_FOR_FILES = socket.CMSG_SPACE(8 * array.array("i").itemsize)


def pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def send(channel: socket.socket, message: object, files: Sequence[int] = ()) -> None:
    if files:
        socket.send_fds(channel, [pickle.dumps(message)], files)
    else:  # the filter leaves a confined helper no `sendmsg`
        os.write(channel.fileno(), pickle.dumps(message))


def receive(channel: socket.socket) -> tuple[Any, list[int]]:
    data, attached, _, _ = channel.recvmsg(
        _LARGEST_MESSAGE, _ROOM_FOR_FILES, socket.MSG_CMSG_CLOEXEC
    )
    if not data:
        raise EOFError
    return pickle.loads(data), array.array("i", attached[0][2] if attached else b"").tolist()


def close_all(files: Sequence[int]) -> None:
    for file in files:
        os.close(file)
