"""The `judge` command. Each file holds one command, and imports what is heavy only when run."""

import gc
import signal
import sys
import threading
from collections.abc import Callable


def ahead(work: Callable[[], object]) -> None:
    """Do now, beside other things, what would otherwise be waited for later."""
    threading.Thread(target=work).start()


def _load_encoding_models() -> None:
    from judge.text import encoding_of

    encoding_of(b"a")


def main() -> None:
    gc.set_threshold(50_000)  # start-up makes many objects and no garbage
    sys.setswitchinterval(0.0005)  # a busy thread must not hold up those that run the tests
    ahead(_load_encoding_models)
    # Leave through the `with` blocks, so that sandboxes and temporary folders are tidied up.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) is signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    from judge.cli.app import run_command

    try:
        run_command()
    finally:
        gc.freeze()  # spares a last collection of everything
