"""Live progress on a terminal. Piped, it prints nothing."""

import contextlib
import sys
import threading
from collections.abc import Iterator

from judge.cli.console import tr
from judge.model import events
from judge.model.messages import say
from judge.model.verdict import Verdict
from judge.text import visible


@contextlib.contextmanager
def live_progress() -> Iterator[events.Listener | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    progress = Progress(
        SpinnerColumn(),
        BarColumn(bar_width=24),
        TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
    )
    task = progress.add_task("", total=None)
    lock = threading.Lock()
    total = done = failed = 0

    def listen(event: events.Event) -> None:
        nonlocal total, done, failed
        with lock:
            match event:
                case events.Compiling(source):
                    doing = say("Compiling {name}", name=visible(source))
                case events.Generating(program):
                    doing = say("Making test data with {name}", name=visible(program))
                case events.TestsStarted(count):
                    total += count
                    doing = say("Running the tests")
                case events.TestFinished(result):
                    done += 1
                    failed += result.verdict is not Verdict.AC
                    doing = say(
                        "{done} of {total} tests run, {failed} failed",
                        done=done,
                        total=max(total, done),
                        failed=failed,
                    )
            progress.update(task, description=tr(doing), completed=done, total=total or None)

    with progress:
        yield listen
