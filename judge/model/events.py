"""What the engine reports while it works. A listener may be called from any thread."""

from collections.abc import Callable
from dataclasses import dataclass

from judge.model.result import TestResult


@dataclass(frozen=True)
class Compiling:
    source: str


@dataclass(frozen=True)
class Generating:
    """A generator or reference solution is making test data."""

    program: str


@dataclass(frozen=True)
class TestsStarted:
    count: int


@dataclass(frozen=True)
class TestFinished:
    result: TestResult


Event = Compiling | Generating | TestsStarted | TestFinished
Listener = Callable[[Event], None]
