"""The standings, worked out and drawn once for each change, however many people watch."""

import gzip
import hashlib
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

import flask
from markupsafe import Markup

from judge.contest.host import Host
from judge.contest.ranking import Row, standings
from judge.contest.visibility import View
from judge.model.contest import Contest, Try
from judge.model.messages import Locale
from judge.web.context import templates, view


@dataclass(frozen=True)
class Table:
    html: Markup
    gzipped: bytes
    tag: str


@dataclass(eq=False)
class Board:
    contest: Contest
    rows: list[Row] | None  # None while the rules withhold them
    is_frozen: bool
    _tables: dict[Locale, Table] = field(default_factory=dict)
    _drawing: threading.Lock = field(default_factory=threading.Lock)

    @property
    def has_open_cells(self) -> bool:
        return any(
            cell.pending or cell.judge_error for row in self.rows or () for cell in row.cells
        )

    def table(self, locale: Locale) -> Table:
        with self._drawing:
            if locale not in self._tables:
                html = templates(locale).get_template("board.html").render(board=self)
                content = html.encode()
                tag = hashlib.sha256(content).hexdigest()[:20]
                self._tables[locale] = Table(Markup(html), gzip.compress(content, 3), tag)
            return self._tables[locale]


class Boards:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._lock = threading.Lock()
        self._tries: Mapping[int, Try] = {}
        self._boards: dict[tuple[Contest, bool, float], Board] = {}

    def seen_by(self, seen: View) -> Board:
        key = (seen.contest, seen.sees_results, seen.freeze_at)
        with self._lock:
            if (tries := self._host.store.tries) is not self._tries:
                self._tries, self._boards = tries, {}
            if key not in self._boards:
                rows = None
                if seen.sees_results:
                    rows = standings(seen.contest, tries.values(), seen.freeze_at)
                self._boards[key] = Board(seen.contest, rows, seen.freeze_at <= seen.now)
            return self._boards[key]


def board() -> Board:
    return cast(Boards, flask.current_app.extensions["boards"]).seen_by(view())
