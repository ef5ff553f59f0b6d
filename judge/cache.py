"""Builds and generated data, kept by a hash of all that went into them.

An entry is one zip file, renamed into place when whole and checked when read. So a missing,
damaged or half-written entry is only a miss, and deleting the cache is safe at any moment.
"""

import contextlib
import hashlib
import os
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from judge.model.data import Data

_LAYOUT = "1"


def default_folder() -> Path:
    chosen = os.environ.get("JUDGE_CACHE")
    return Path(chosen).absolute() if chosen else platformdirs.user_cache_path("judge")


def key_of(*parts: str | Data) -> str:
    digest = hashlib.sha256(_LAYOUT.encode())
    for part in parts:
        data = Data.of(os.fsencode(part)) if isinstance(part, str) else part
        digest.update(data.size.to_bytes(8))
        for chunk in data.chunks():
            digest.update(chunk)
    return digest.hexdigest()


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def fetch(self, key: str, into: Path) -> bool:
        """Unpack an entry as the new folder `into`, if there is a sound one."""
        try:
            with zipfile.ZipFile(self._path(key)) as entry:
                # A damaged index could drop or rename a file without any checksum failing.
                if entry.comment != key_of(key, *entry.namelist()).encode():
                    return False
                into.mkdir()
                entry.extractall(into)
        except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile):
            shutil.rmtree(into, ignore_errors=True)
            return False
        return True

    def store(self, key: str, files: Mapping[str, Data]) -> None:
        """A cache that is full or read-only only costs time."""
        path = self._path(key)
        with contextlib.suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part") as draft:
                with zipfile.ZipFile(draft, "w") as entry:
                    entry.comment = key_of(key, *files).encode()
                    for name, data in files.items():
                        with entry.open(name, "w", force_zip64=True) as member:
                            member.writelines(data.chunks())
                draft.flush()
                os.replace(draft.name, path)

    def remembers(self, key: str) -> bool:
        """Whether a check of this name has passed before."""
        return os.path.exists(self._path(key))

    def remember(self, key: str) -> None:
        self.store(key, {})

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / f"{key}.zip"
