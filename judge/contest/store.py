"""All that a contest remembers. What pages need often is also in memory, once it is on disk."""

import secrets
import threading
import zlib
from collections.abc import Collection, Mapping
from dataclasses import astuple, replace

import pydantic

from judge.contest.database import Database
from judge.model.contest import Note, Outcome, Schedule, Try
from judge.model.result import Result
from judge.model.verdict import Verdict

_OUTCOME = pydantic.TypeAdapter(Outcome)
_RESULT = pydantic.TypeAdapter(Result)
_SCHEDULE = pydantic.TypeAdapter(Schedule)


class Store:
    """The mappings may be read from any thread. Each change replaces one whole."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.lock = threading.RLock()  # hold it to decide on a change and make it as one step
        read = database.read
        settings = dict(read("SELECT name, value FROM settings"))
        self.secret: str = settings.get("secret") or self._set("secret", secrets.token_hex())
        self.schedule = _SCHEDULE.validate_json(settings.get("schedule", "{}"))
        self.hashes: Mapping[str, str] = dict(read("SELECT person, hash FROM passwords"))
        self.notes: Mapping[int, Note] = {
            row[0]: replace(Note(*row), is_public=bool(row[-1]))
            for row in read("SELECT * FROM notes ORDER BY id")
        }
        self.tries: Mapping[int, Try] = {
            row[0]: replace(Try(*row[:-1]), outcome=_outcome(row[-1]))
            for row in read(
                "SELECT id, person, problem, at, elapsed_s, file_name, language, outcome"
                " FROM submissions LEFT JOIN results ON submission = id ORDER BY id"
            )
        }
        self.rejudged: Mapping[int, Outcome | None] = {
            key: _outcome(text)
            for key, text in read("SELECT submission, outcome FROM rejudged ORDER BY submission")
        }

    def _set(self, name: str, value: str) -> str:
        with self.database.transaction() as sql:
            sql.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))
        return value

    def set_schedule(self, schedule: Schedule) -> None:
        with self.lock:
            self._set("schedule", _SCHEDULE.dump_json(schedule).decode())
            self.schedule = schedule

    def set_hashes(self, hashes: Mapping[str, str]) -> None:
        with self.lock:
            with self.database.transaction() as sql:
                sql.executemany("REPLACE INTO passwords VALUES (?, ?)", hashes.items())
            self.hashes = {**self.hashes, **hashes}

    def save_note(self, note: Note) -> None:
        """One with the id 0 is new."""
        with self.lock:
            note = replace(note, id=note.id or max(self.notes, default=0) + 1)
            with self.database.transaction() as sql:
                sql.execute("REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(note))
            self.notes = {**self.notes, note.id: note}

    def add_try(self, attempt: Try, source: bytes) -> Try:
        """Gives it its id."""
        with self.lock:
            with self.database.transaction() as sql:
                key = sql.execute(
                    "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                    (*astuple(attempt)[1:-1], source),
                ).lastrowid
            assert key
            self.tries = {**self.tries, key: replace(attempt, id=key)}
            return self.tries[key]

    def source(self, key: int) -> bytes:
        return bytes(self.database.read("SELECT source FROM submissions WHERE id = ?", key)[0][0])

    def result(self, key: int) -> Result:
        ((packed,),) = self.database.read("SELECT result FROM results WHERE submission = ?", key)
        return _RESULT.validate_json(zlib.decompress(packed))

    def record(self, key: int, outcome: Outcome, result: Result) -> None:
        """Only a judge error gives way to a later result."""
        with self.lock:
            earlier = self.tries[key].outcome
            if earlier and earlier.verdict is not Verdict.JE:
                return
            with self.database.transaction() as sql:
                sql.execute("REPLACE INTO results VALUES (?, ?, ?)", _row(key, outcome, result))
            self.tries = {**self.tries, key: replace(self.tries[key], outcome=outcome)}

    def set_rejudge(self, keys: Collection[int]) -> None:
        with self.lock:
            with self.database.transaction() as sql:
                sql.execute("DELETE FROM rejudged")
                sql.executemany("INSERT INTO rejudged (submission) VALUES (?)", zip(keys))
            self.rejudged = dict.fromkeys(keys)

    def record_rejudged(self, key: int, outcome: Outcome, result: Result) -> None:
        with self.lock:
            with self.database.transaction() as sql:
                sql.execute("REPLACE INTO rejudged VALUES (?, ?, ?)", _row(key, outcome, result))
            self.rejudged = {**self.rejudged, key: outcome}

    def rejudged_tries(self) -> dict[int, Try]:
        """Those that the rejudge would replace. A judge error never takes a result's place."""
        return {
            key: replace(self.tries[key], outcome=outcome)
            for key, outcome in self.rejudged.items()
            if outcome and outcome.verdict is not Verdict.JE
        }

    def apply_rejudge(self) -> None:
        with self.lock:
            replaced = self.rejudged_tries()
            with self.database.transaction() as sql:
                sql.executemany(
                    "REPLACE INTO results SELECT * FROM rejudged WHERE submission = ?",
                    zip(replaced),
                )
                sql.execute("DELETE FROM rejudged")
            self.tries, self.rejudged = {**self.tries, **replaced}, {}


def _outcome(text: str | None) -> Outcome | None:
    return _OUTCOME.validate_json(text) if text else None


def _row(key: int, outcome: Outcome, result: Result) -> tuple[int, str, bytes]:
    return key, _OUTCOME.dump_json(outcome).decode(), zlib.compress(_RESULT.dump_json(result), 1)
