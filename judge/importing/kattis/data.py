"""The tree of tests under data/, with the settings that each group inherits."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.importing.draft import Case
from judge.importing.package import Package, missing, refusal
from judge.importing.settings import Setting


@dataclass(frozen=True)
class Node:
    """A group, or a single test."""

    path: Path
    name: str  # relative to data/
    layers: tuple[Setting, ...]  # its own settings, then its ancestors'
    children: tuple["Node", ...] = ()
    case: Case | None = None

    @property
    def own(self) -> Setting:
        return self.layers[0]

    def setting(self, *keys: str) -> Setting:
        """The nearest that is given, even if empty, under any of a key's names."""
        given = (layer[key] for layer in self.layers for key in keys)
        return next((each for each in given if each.value is not None), self.own[keys[0]])

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def cases(self) -> list[Case]:
        return [node.case for node in self.walk() if node.case]

    def child(self, name: str) -> "Node | None":
        return next((each for each in self.children if each.name == name), None)


def read_tree(package: Package, data: Path, needs_answers: bool) -> Node:
    def group(folder: Path, name: str, inherited: tuple[Setting, ...]) -> Node:
        layers = (package.settings(folder, "test_group.yaml", "testdata.yaml"), *inherited)
        children = []
        for path in package.files(folder) if name else ():
            if path.suffix == ".in":
                children.append(test(path, f"{name}/{path.stem}", layers))
            elif path.suffix == ".ans" and not package.find(folder, f"{path.stem}.in"):
                raise missing(path.with_suffix(".in"))
        for inner in package.folders(folder):
            if inner.suffix == ".files":
                raise refusal(inner, inner.name)
            if name or inner.name in ("sample", "secret"):
                children.append(group(inner, f"{name}/{inner.name}".lstrip("/"), layers))
        filled = (each for each in children if each.case or each.children)
        return Node(folder, name, layers, tuple(sorted(filled, key=lambda each: each.name)))

    def test(input: Path, name: str, inherited: tuple[Setting, ...]) -> Node:
        answer = package.find(input.parent, f"{input.stem}.ans")
        if answer is None and needs_answers:
            raise missing(input.with_suffix(".ans"))
        own = package.settings(input.parent, f"{input.stem}.yaml")
        return Node(input, name, (own, *inherited), case=Case(input.stem, input, answer))

    return group(data, "", ())
