"""Runs a compiler in the sandbox."""

import fnmatch
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from judge.cache import key_of
from judge.engine.program import Allowance, runtime_values
from judge.engine.workshop import Workshop
from judge.languages.toolchain import Toolchain
from judge.model import units
from judge.model.data import EMPTY, Data
from judge.model.messages import JudgeError, Message, say
from judge.sandbox.client import Box
from judge.sandbox.contract import MIB, Command, Confinement, Limits, Run

EXECUTABLE = "program"
_LOG_KEPT = 32 << 10
_LOG_BYTES = 8 * MIB
_FILE_BYTES = 256 * MIB
_SCRATCH = {"scratch_bytes": 1024 * MIB, "scratch_files": 20_000}


@dataclass(frozen=True)
class Recipe:
    toolchain: Toolchain
    files: dict[str, bytes]
    main: str
    standard: str
    online_judge: bool
    noi: bool = False

    @property
    def flags(self) -> tuple[str, ...]:
        return self.toolchain.flags(self.online_judge)

    def argv(self) -> tuple[str, ...]:
        language = self.toolchain.language
        is_source = (*language.extensions, PurePath(self.main).suffix)
        sources = [name for name in self.files if PurePath(name).suffix.lower() in is_source]
        values = {
            "sources": sources,
            "main": self.main,
            "standard": self.standard,
            "flags": self.flags,
        }
        return self.toolchain.command(
            language.noi_compile if self.noi else language.compile, values
        )

    def key(self) -> str:
        files = (part for name, content in self.files.items() for part in (name, Data.of(content)))
        return key_of(
            "build", repr(self.toolchain.language), self.toolchain.identity, *self.argv(), *files
        )


@dataclass(frozen=True)
class Compilation:
    products: dict[str, bytes] | None  # None if it failed
    log: bytes
    reason: Message | None = None  # where the log does not say why


def compile_recipe(workshop: Workshop, recipe: Recipe, hidden: tuple[str, ...]) -> Compilation:
    toolchain, language = recipe.toolchain, recipe.toolchain.language
    if not language.compile:
        return Compilation(recipe.files, b"")
    confinement = Confinement(
        toolchain.compile_reads, (*toolchain.hidden, *hidden), True, **_SCRATCH
    )
    memory = language.compile_memory
    limits = Limits(
        cpu_s=language.compile_time,
        wall_s=3 * language.compile_time,
        memory_bytes=memory,
        stack_bytes=64 * MIB,
        stdout_bytes=_LOG_BYTES,
        file_bytes=_FILE_BYTES,
    )
    values = runtime_values(Allowance(language.compile_time, memory, memory // 4, _LOG_BYTES))
    with workshop.box(confinement) as box:
        for name, content in recipe.files.items():
            box.put(name, Data.of(content))
        command = Command(recipe.argv(), toolchain.environment(box.path, values), limits)
        run, log = box.run_logged(command, EMPTY)
        text = log.read(0, _LOG_KEPT).replace(box.path.encode() + b"/", b"")
        text += "\n…".encode() if log.size > _LOG_KEPT else b""
        if run.succeeded:
            products = dict(_products(box, language.keep or (EXECUTABLE,)))
            # A Pascal unit or a Go package compiles, but not into anything that runs.
            is_runnable = language.keep or products.get(EXECUTABLE, b"").startswith(
                (b"\x7fELF", b"#!")
            )
            if products and is_runnable:
                return Compilation(products, text)
            return Compilation(None, text, say("The source compiles, but holds no main program."))
    if run.exceeded == "wall" or (not run.exceeded and b": No space left on device" in text):
        raise JudgeError(
            say("The compiler could not finish: this machine is too busy, or its disk is full.")
        )
    return Compilation(None, text, _over_limit(run, limits))


def _products(box: Box, patterns: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    for name in box.names():
        if any(fnmatch.fnmatchcase(name, each) for each in patterns) and (data := box.get(name)):
            yield name, data.read()


def _over_limit(run: Run, limits: Limits) -> Message | None:
    match run.exceeded:
        case None:
            return None
        case "cpu":
            return say("Compiling took more than {limit}.", limit=units.seconds(limits.cpu_s))
        case "memory":
            return say(
                "Compiling needed more than {limit} of memory.",
                limit=units.size(limits.memory_bytes),
            )
        case "stdout":
            return say(
                "The compiler printed more than {limit} of messages.", limit=units.size(_LOG_BYTES)
            )
        case _:
            return say(
                "The compiled program is larger than {limit}. Is a huge array given initial"
                " values?",
                limit=units.size(_FILE_BYTES),
            )
