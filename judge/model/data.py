"""Bytes of any size, in memory or in a file, read in pieces so that memory stays flat."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CHUNK = 1 << 18


@dataclass(frozen=True)
class Data:
    source: bytes | Path | int  # an int is an open file, which the caller keeps open
    size: int

    @staticmethod
    def of(content: bytes) -> "Data":
        return Data(content, len(content))

    @staticmethod
    def of_path(path: Path) -> "Data":
        size = path.stat().st_size
        return Data.of(path.read_bytes()) if size <= 4096 else Data(path, size)

    @staticmethod
    def of_descriptor(file: int) -> "Data":
        size = os.fstat(file).st_size
        return Data.of(os.pread(file, size, 0)) if size <= CHUNK else Data(file, size)

    def read(self, start: int = 0, length: int | None = None) -> bytes:
        length = max(0, self.size - start) if length is None else length
        if isinstance(self.source, bytes):
            return self.source[start : start + length]
        if isinstance(self.source, int):
            return os.pread(self.source, length, start)
        with self.source.open("rb", buffering=0) as file:
            return os.pread(file.fileno(), length, start)

    def chunks(self, start: int = 0, end: int | None = None) -> Iterator[bytes]:
        end = self.size if end is None else min(end, self.size)
        for offset in range(start, end, CHUNK):
            yield self.read(offset, min(CHUNK, end - offset))

    def tail(self, length: int) -> bytes:
        return self.read(max(0, self.size - length))

    def copy_to(self, file: int) -> None:
        for chunk in self.chunks():
            rest = memoryview(chunk)
            while rest:
                rest = rest[os.write(file, rest) :]


EMPTY = Data.of(b"")
