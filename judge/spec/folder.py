"""Finds the files that a spec names."""

import glob
import os
import re
from pathlib import Path

from judge.model.messages import say
from judge.spec.document import Document, Place

_ANSWER_SUFFIXES = (".ans", ".out")


def natural_order(path: Path | str) -> list[tuple[str, int]]:
    """2.in before 10.in."""
    return [(word, int(digits or -1)) for word, digits in re.findall(r"(\D*)(\d{0,18})", str(path))]


class Folder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.path = document.path.resolve().parent
        self.used = {self.path}
        self._listings: dict[Path, dict[str, list[Path]]] = {}

    def file(self, typed: str, place: Place) -> Path:
        path = self.path / typed.replace("\\", "/")
        if not os.path.isfile(path):
            raise self._document.error(place, say("there is no file {path}.", path=typed[:300]))
        return self._noted(path)

    def matching(self, pattern: str) -> list[Path]:
        """The extension may be in either case, as Windows leaves it."""
        stem, extension = os.path.splitext(pattern.replace("\\", "/").replace("\0", ""))
        if extension[1:].isalpha():
            extension = "." + "".join(f"[{each.lower()}{each.upper()}]" for each in extension[1:])
        names = glob.glob(stem + extension, root_dir=self.path, recursive=True)
        found = (self.path / name for name in names)
        return sorted((self._noted(path) for path in found if path.is_file()), key=natural_order)

    def answer_beside(self, input: Path) -> Path | None:
        if input.parent not in self._listings:
            self._listings[input.parent] = {}
            for path in sorted(input.parent.iterdir(), key=str):
                self._listings[input.parent].setdefault(path.name.lower(), []).append(path)
        for suffix in _ANSWER_SUFFIXES:
            spellings = self._listings[input.parent].get(input.stem.lower() + suffix, [])
            candidates = [path for path in spellings if path != input and path.is_file()]
            if candidates:
                return self._noted(min(candidates, key=lambda path: path.stem != input.stem))
        return None

    def _noted(self, path: Path) -> Path:
        self.used.add(path.resolve().parent if path.is_symlink() else path.parent)
        return path
