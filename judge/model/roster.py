"""The people of a class or a contest."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    password: str | None = field(default=None, repr=False)
    aliases: tuple[str, ...] = ()  # other ids of the same row: a platform's own, a login
