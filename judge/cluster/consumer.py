"""Celery's worker, run inside this process, with threads that share one engine."""

import logging
import os
from collections.abc import Callable, Collection
from typing import Any

from celery.concurrency.thread import TaskPool  # type: ignore[import-untyped]
from celery.worker.consumer import Consumer  # type: ignore[import-untyped]
from kombu.transport.redis import Channel

from judge.cluster.broker import TASK, Broker


class _Pool(TaskPool):  # type: ignore[misc]
    """Wakes the event loop when a job ends. It would sleep up to a second before taking another."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._bell = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)

    def register_with_event_loop(self, hub: Any) -> None:
        hub.add_reader(self._bell, os.eventfd_read, self._bell)

    def on_apply(self, *args: Any, **kwargs: Any) -> Any:
        started = super().on_apply(*args, **kwargs)
        started.f.add_done_callback(lambda _: os.eventfd_write(self._bell, 1))
        return started


class _Consumer(Consumer):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # What a malformed message raises. Celery then reconnects, where it would have quit.
        self.connection_errors += (ValueError, LookupError, TypeError, AttributeError)

    def ensure_connected(self, conn: Any) -> Any:
        """Twice a second, where Celery would back off to half a minute."""
        return conn.ensure_connection(max_retries=None, interval_start=0.5, interval_step=0)


def consume(
    broker: Broker, queues: Collection[str], slots: int, handle: Callable[[object], None]
) -> None:
    """Returns only if Celery fails."""
    for library in ("celery", "kombu"):  # the worker reports outages itself, in plain words
        logging.getLogger(library).setLevel(logging.CRITICAL)
    Channel.do_restore = False  # coordinators replace lost jobs; this would repeat running ones
    app = broker.celery()

    @app.task(name=TASK, shared=False)  # type: ignore[untyped-decorator]
    def job(text: object) -> None:
        handle(text)

    app.finalize()
    for name in set(app.tasks) - {TASK}:  # Celery's own, which let a message call other tasks
        app.tasks.unregister(name)
    app.set_default()
    app.WorkController(
        pool_cls=_Pool,
        consumer_cls=_Consumer,
        concurrency=slots,
        queues=sorted(queues),
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
