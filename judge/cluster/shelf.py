"""A worker's files: from its cache, or else through the broker, and checked against their hash."""

import contextlib
import os
import shutil
import threading
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import redis

from judge.cache import key_of
from judge.cluster import wire
from judge.cluster.broker import Timing, coordinator_key, mailbox_key, piece_key
from judge.cluster.parcel import unpack_problem
from judge.cluster.wire import Blob, Job, Reply
from judge.engine.workshop import Workshop
from judge.model.data import Data
from judge.model.language import Submission
from judge.model.messages import JudgeError, say
from judge.model.problem import Problem

_CONTENT = "content"
_LARGEST_DESCRIPTION = 256 << 20  # of a problem or a submission, which is read into memory
_BATCH_BYTES, _BATCH_PIECES = 16 << 20, 256
_MAIL_KEPT_S = 600

Piece = tuple[Blob, int]


class AbandonedError(Exception):
    """The job gets no answer from here. If it is still wanted, it is sent again."""


class Line:
    """One job's line to its coordinator. It outlasts a restart of the broker."""

    def __init__(
        self, client: redis.Redis, job: Job, worker: str, timing: Timing, stop: threading.Event
    ) -> None:
        self._redis, self._job, self._worker = client, job, worker
        self._timing, self._stop = timing, stop

    def is_wanted(self) -> bool:
        try:
            return bool(self._redis.exists(coordinator_key(self._job.coordinator)))
        except redis.RedisError:
            return True

    def answer(self, reply: Reply) -> None:
        for _ in self._attempts():
            with contextlib.suppress(redis.RedisError):
                self._post(reply)
                return

    def fetch(self, pieces: list[Piece]) -> list[bytes]:
        keys = [piece_key(blob.digest, number) for blob, number in pieces]
        ask = Reply(self._job.id, self._worker, tuple((b.digest, number) for b, number in pieces))
        ask_at = 0.0
        for _ in self._attempts():
            try:
                if self._redis.exists(*keys) == len(keys):
                    found: Any = self._redis.mget(keys)
                    if None not in found:
                        return list(found)
                if time.monotonic() >= ask_at:
                    if not self.is_wanted():
                        break
                    self._post(ask)
                    ask_at = time.monotonic() + self._timing.beat_s
            except redis.RedisError:
                continue
        raise AbandonedError

    def discard(self, blob: Blob) -> None:
        self._redis.delete(*(piece_key(blob.digest, number) for number in blob.pieces or [0]))

    def _post(self, reply: Reply) -> None:
        mailbox = mailbox_key(self._job.coordinator)
        pipeline = self._redis.pipeline()
        pipeline.rpush(mailbox, wire.encode(reply))
        pipeline.expire(mailbox, _MAIL_KEPT_S)
        pipeline.execute()

    def _attempts(self) -> Iterator[None]:
        started = time.monotonic()
        while not self._stop.is_set() and time.monotonic() - started < self._timing.patience_s:
            yield
            self._stop.wait(min(0.001 + (time.monotonic() - started) / 4, 0.25))
        raise AbandonedError


class Shelf:
    """Its files lie in the engine's private folder, which no program can see."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._problems: dict[Blob, Problem] = {}
        self._files: dict[Blob, Path] = {}
        self._loading = threading.Lock()  # so that two jobs do not fetch the same file

    def submission(self, blob: Blob, line: Line) -> Submission:
        return wire.decode(Submission, self._read(blob, line))

    def problem(self, blob: Blob, line: Line) -> Problem:
        if blob not in self._problems:
            with self._loading:
                if blob not in self._problems:
                    self._problems[blob] = self._load(blob, line)
        return self._problems[blob]

    def _load(self, blob: Blob, line: Line) -> Problem:
        problem, files = unpack_problem(self._read(blob, line), self._workshop.new_path())
        names = {each: path.name for path, each in files.items() if each not in self._files}
        self._files |= self._obtain(names, line)
        for path, each in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            os.link(self._files[each], path)
        return problem

    def _read(self, blob: Blob, line: Line) -> bytes:
        if blob.size > _LARGEST_DESCRIPTION:
            raise ValueError("too large")
        path = self._obtain({blob: blob.digest[:12]}, line)[blob]
        content = path.read_bytes()
        shutil.rmtree(path.parent)
        return content

    def _obtain(self, names: dict[Blob, str], line: Line) -> dict[Blob, Path]:
        cache = self._workshop.cache
        paths = {blob: self._workshop.new_path() / _CONTENT for blob in names}
        missing = [blob for blob in names if not cache.fetch(_key(blob), paths[blob].parent)]
        for blob in missing:
            paths[blob].parent.mkdir()
            paths[blob].touch()
        for batch in _batches(missing):
            for (blob, _), content in zip(batch, line.fetch(batch), strict=True):
                with paths[blob].open("ab") as file:
                    file.write(content[: wire.PIECE])
        damaged = []
        for blob in missing:
            if key_of(data := Data.of_path(paths[blob])) == blob.digest:
                cache.store(_key(blob), {_CONTENT: data})
            else:
                line.discard(blob)
                damaged.append(names[blob])
        if damaged:
            for path in paths.values():
                shutil.rmtree(path.parent)
            raise JudgeError(
                say("{name} changed after judging began, or arrived damaged.", name=damaged[0])
            )
        return paths


def _key(blob: Blob) -> str:
    return key_of("file", blob.digest)


def _batches(blobs: Collection[Blob]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for blob in blobs:
        for number in blob.pieces:
            batch.append((blob, number))
            size += min(blob.size, wire.PIECE)
            if size >= _BATCH_BYTES or len(batch) == _BATCH_PIECES:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
