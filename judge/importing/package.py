"""The files of a package. None that lies outside it is ever read."""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from judge import text
from judge.archives import is_litter
from judge.importing.draft import Choices
from judge.importing.settings import Setting, about, inexpressible, yaml_settings
from judge.languages.sources import LARGEST_SOURCE, choose_language
from judge.model import units
from judge.model.language import Language
from judge.model.messages import JudgeError, Message, say
from judge.spec.folder import natural_order

DEEPEST = 32


def refusal(path: Path, feature: str) -> JudgeError:
    return JudgeError(about(path, inexpressible(feature)))


def missing(path: Path) -> JudgeError:
    return JudgeError(about(path, say("there is no such file or folder.")))


def left_behind(name: Path | str, reason: Message) -> Message:
    return say("Left behind: {name}: {reason}", name=str(name), reason=reason)


class Package:
    def __init__(
        self,
        root: Path,
        languages: Mapping[str, Language],
        choices: Choices,
        is_disposable: bool = False,
    ) -> None:
        self.root = root
        self._is_disposable = is_disposable  # our own copy, from a zip
        self._moved: dict[Path, Path] = {}
        self.languages = languages
        self.choices = choices
        self._real_root = root.resolve()
        self._listings: dict[Path, tuple[list[Path], list[Path]]] = {}
        self._names: dict[Path, dict[str, Path]] = {}

    def files(self, folder: Path) -> list[Path]:
        return self._listing(folder)[0]

    def folders(self, folder: Path) -> list[Path]:
        return self._listing(folder)[1]

    def find(self, folder: Path, typed: str) -> Path | None:
        """A file or folder. Names are as loose as on Windows, where many packages were made."""
        for part in re.split(r"[/\\]", typed):
            if part == ".." and folder != self.root:
                folder = folder.parent
            elif part not in ("", "."):
                if folder not in self._names:
                    inside = [*self.files(folder), *self.folders(folder)]
                    self._names[folder] = {each.name.lower(): each for each in inside}
                    self._names[folder] |= {each.name: each for each in inside}
                found = self._names[folder].get(part) or self._names[folder].get(part.lower())
                if found is None:
                    return None
                folder = found
        return folder

    def file(self, folder: Path, typed: str) -> Path:
        found = self.find(folder, typed)
        if found is None or not found.is_file():
            raise missing(folder / typed[:300].replace("\\", "/").lstrip("/"))
        return found

    def settings(self, folder: Path, *names: str) -> Setting:
        """From the first of these YAML files that is there."""
        found = next(filter(None, (self.find(folder, name) for name in names)), None)
        return yaml_settings(found) if found else Setting(None, folder / names[0])

    def read(self, path: Path, largest: int = LARGEST_SOURCE) -> bytes:
        if self.inside(path).stat().st_size > largest:
            cause = say("it is larger than {limit}.", limit=units.size(largest))
            raise JudgeError(about(path, cause))
        return path.read_bytes()

    def text(self, path: Path, largest: int = LARGEST_SOURCE) -> str:
        content = self.read(path, largest)
        return text.decode(content) or content.decode(errors="replace")

    def transfer(self, path: Path, target: Path) -> None:
        """For data, once all reading is done."""
        if self._is_disposable and path not in self._moved:
            self._moved[path] = path.rename(target)
        else:
            shutil.copyfile(self._moved.get(path, path), target)

    def language(self, path: Path) -> Language | None:
        try:
            language = choose_language(self.languages, path.name, None)
        except JudgeError:
            return None
        is_python_2 = language.id == "python" and re.match(rb"#!.*python2", self.read(path))
        return None if is_python_2 else language

    def program(self, path: Path) -> Path:
        """One that judging cannot do without."""
        if not self.language(path):
            raise JudgeError(about(path, say("Luoshu lacks its language.")))
        return path

    def name(self, path: Path) -> str:
        return str(path.relative_to(self.root))

    def inside(self, path: Path) -> Path:
        if path.is_symlink():
            if not path.exists():
                raise missing(path)
            if not path.resolve().is_relative_to(self._real_root):
                raise JudgeError(about(path, say("it points outside its folder.")))
        return path

    def _listing(self, folder: Path) -> tuple[list[Path], list[Path]]:
        if folder not in self._listings:
            files: list[Path] = []
            folders: list[Path] = []
            if len(folder.parts) - len(self.root.parts) > DEEPEST:
                cause = say("this is nested more than {limit} deep.", limit=DEEPEST)
                raise JudgeError(about(folder, cause))
            for entry in os.scandir(folder) if folder.is_dir() else ():
                if entry.name.startswith(".") or is_litter(entry.name):
                    continue
                path = (
                    self.inside(folder / entry.name) if entry.is_symlink() else folder / entry.name
                )
                if entry.is_file():
                    files.append(path)
                elif entry.is_dir() and not (entry.is_symlink() and self._encloses(path)):
                    folders.append(path)
            self._listings[folder] = _in_order(files), _in_order(folders)
        return self._listings[folder]

    @staticmethod
    def _encloses(link: Path) -> bool:
        target = link.resolve()
        return any(each.resolve() == target for each in link.parents)


def _in_order(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: (natural_order(path.name), path.name))
