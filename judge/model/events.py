"""What the engine reports while it works. A listener may be called from any thread."""

from collections.abc import Callable
from dataclasses import dataclass

from judge.model.result import TestResult


@dataclass(frozen=True)
class Compiling:
    source: str


@dataclass(frozen=True)
class TestsStarted:
    count: int


@dataclass(frozen=True)
class TestFinished:
    result: TestResult


Event = Compiling | TestsStarted | TestFinished
Listener = Callable[[Event], None]
