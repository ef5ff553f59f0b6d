"""How much memory an executable reserves before it runs."""

import struct

from judge.model.data import Data

_LOADED = 1


def static_bytes(executable: Data) -> int:
    header = executable.read(0, 64)
    if len(header) < 64 or not header.startswith(b"\x7fELF\x02\x01"):  # 64-bit, little-endian
        return 0
    (table,) = struct.unpack_from("<Q", header, 32)
    entry_size, count = struct.unpack_from("<HH", header, 54)
    entries = (executable.read(table + index * entry_size, 48) for index in range(count))
    segments = (struct.unpack("<I36xQ", entry) for entry in entries if len(entry) == 48)
    return sum(size for kind, size in segments if kind == _LOADED)
