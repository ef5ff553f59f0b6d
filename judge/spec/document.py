"""A YAML file as text, lists and mappings, with the line of every value.

No scalar is converted here: `010`, `no` and `12:30` stay as typed until a schema asks for more.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import pydantic
import yaml

from judge import text
from judge.model import units
from judge.model.messages import JudgeError, Message, say
from judge.spec.fields import InvalidError

LARGEST_FILE = 16 << 20
DEEPEST = 32
MOST_VALUES = 1_000_000

Place = tuple[str | int, ...]
Value = str | list["Value"] | dict[str, "Value"]
Schema = TypeVar("Schema")


class SpecError(JudgeError):
    def __init__(self, path: Path, line: int, cause: Message) -> None:
        super().__init__(say("{place}: {cause}", place=f"{path}:{line}", cause=cause))
        self.path = path
        self.line = line


@dataclass
class Document:
    path: Path
    value: Value = ""
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Place, cause: Message) -> SpecError:
        return SpecError(self.path, self._line(place), cause)

    def validate(self, schema: pydantic.TypeAdapter[Schema], place: Place = ()) -> Schema:
        value = self.value
        for key in place:
            assert isinstance(value, dict)
            value = value[str(key)]
        try:
            return schema.validate_python(value)
        except pydantic.ValidationError as invalid:
            faults = [_fault(place + tuple(each["loc"]), dict(each)) for each in invalid.errors()]
            raise self.error(*min(faults, key=lambda fault: self._line(fault[0]))) from None

    def _line(self, place: Place) -> int:
        """A shorthand has fewer levels than its schema, so fall back on what encloses it."""
        enclosing = (place[:length] for length in range(len(place), -1, -1))
        return next((self.lines[each] for each in enclosing if each in self.lines), 1)


def _fault(place: Place, error: dict[str, object]) -> tuple[Place, Message]:
    key = next((each for each in reversed(place) if isinstance(each, str) and each != "[key]"), "")
    context = error.get("ctx")
    raised = context.get("error") if isinstance(context, dict) else None
    if isinstance(raised, InvalidError):
        if raised.key is not None:
            return (*place, raised.key), raised.message
        cause = raised.message
    elif error["type"] == "missing":
        return place, say("the key “{key}” is missing.", key=key)
    elif error["type"] == "string_type":
        cause = say(
            "this must be text. Put it in quotes if it begins with a bracket or has a colon."
        )
    elif error["type"] in ("list_type", "tuple_type"):
        cause = say("this must be a list.")
    else:
        cause = say("this must be a mapping, such as `key: value`, with a space after the colon.")
    return place, say("{place}: {cause}", place=key, cause=cause) if key else cause


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise JudgeError.about_file(path, error) from None
    if len(content) > LARGEST_FILE:
        cause = say(
            "the file is larger than {limit}. Keep large tests in files of their own.",
            limit=units.size(LARGEST_FILE),
        )
        raise SpecError(path, 1, cause)
    decoded = text.decode(content)
    if decoded is None:
        raise SpecError(path, 1, say("this is not a text file. Save it as UTF-8."))
    return parse_document(path, decoded)


def parse_document(path: Path, source: str) -> Document:
    try:
        return _Composer(path, source).compose()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, source, error) from None
    except yaml.reader.ReaderError as error:
        line = source.count("\n", 0, max(0, source.find(chr(error.character)))) + 1
        cause = say(
            "the character {character} may not stand in YAML.",
            character=text.escape(chr(error.character)),
        )
        raise SpecError(path, line, cause) from None


def _syntax_error(path: Path, source: str, error: yaml.MarkedYAMLError) -> SpecError:
    lines = source.split("\n")
    marks = [
        min(mark.line, len(lines) - 1) for mark in (error.problem_mark, error.context_mark) if mark
    ]
    for number in marks:
        if cause := _typing_slip(lines[number]):
            return SpecError(path, number + 1, cause)
    # An unclosed bracket or quote is only noticed further on: name where it opens.
    opens_earlier = any(kind in (error.context or "") for kind in ("flow", "quoted", "simple key"))
    number = marks[-1 if opens_earlier else 0]
    if number and (cause := _typing_slip(lines[number - 1])):
        return SpecError(path, number, cause)
    return SpecError(
        path, number + 1, say("this is not valid YAML ({detail}).", detail=error.problem or "")
    )


def _typing_slip(line: str) -> Message | None:
    indent = line[: len(line) - len(line.lstrip())]
    if indent.strip(" "):
        return say("indent with ordinary spaces, not with tabs or wide spaces.")
    if re.search(":[\xa0\u3000]", line):
        return say("write an ordinary space after the colon; this one only looks like it.")
    if "：" in line.partition(":")[0]:
        return say("write an ordinary colon and a space after a key, not the wide colon “：”.")
    return None


class _Composer:
    """PyYAML's own composer has no bound on depth or on aliases, and lets a key repeat."""

    def __init__(self, path: Path, source: str) -> None:
        self._document = Document(path)
        loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
        self._events: Iterator[yaml.Event] = yaml.parse(source, loader)
        self._anchors: dict[str, tuple[Value, int]] = {}
        self._count = 0

    def compose(self) -> Document:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if () in self._document.lines:
                    if isinstance(event, yaml.ScalarEvent) and not event.value:
                        continue
                    raise self._error(event, say("only one document may stand in the file."))
                self._document.value = self._value(event, ())
        return self._document

    def _error(self, event: yaml.Event, cause: Message) -> SpecError:
        return SpecError(self._document.path, _line_of(event), cause)

    def _value(self, event: yaml.Event, place: Place) -> Value:
        self._document.lines.setdefault(place, _line_of(event))
        counted = self._count
        if len(place) > DEEPEST:
            raise self._error(event, say("this is nested more than {limit} deep.", limit=DEEPEST))
        value: Value
        if getattr(event, "tag", None) or (
            isinstance(event, yaml.AliasEvent) and event.anchor not in self._anchors
        ):
            raise self._error(event, say("put text that begins with ! or * in quotes."))
        if isinstance(event, yaml.AliasEvent):
            value, count = self._anchors[str(event.anchor)]
            self._count += count
        elif isinstance(event, yaml.ScalarEvent):
            if event.anchor and not event.value:
                raise self._error(event, say("put text that begins with & in quotes."))
            value = event.value
            self._count += 1 + len(value) // 256
        elif isinstance(event, yaml.SequenceStartEvent):
            self._count += 1
            value = [self._value(item, (*place, at)) for at, item in enumerate(self._children())]
        else:
            self._count += 1
            value = self._mapping(place)
        if self._count > MOST_VALUES:
            raise self._error(event, say("there are more than {limit} values.", limit=MOST_VALUES))
        if isinstance(event, yaml.NodeEvent) and event.anchor:
            self._anchors[event.anchor] = value, self._count - counted
        return value

    def _children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place) -> dict[str, Value]:
        mapping: dict[str, Value] = {}
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(
                    event, say("a key must be plain text. Is a pair of quotes missing?")
                )
            inner = (*place, event.value)
            if event.value in mapping:
                cause = say(
                    "the key “{key}” is repeated; it first stands on line {line}.",
                    key=event.value,
                    line=self._document.lines[inner],
                )
                raise self._error(event, cause)
            self._document.lines[inner] = _line_of(event)
            mapping[event.value] = self._value(next(self._events), inner)
        return mapping


def _line_of(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
