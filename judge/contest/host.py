"""One running contest: takes submissions, has them judged, and carries out the coach's orders."""

import logging
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from judge import scoring
from judge.contest import intake
from judge.contest.accounts import Accounts
from judge.contest.database import Database, StorageError
from judge.contest.queue import FairQueue, Job, Urgency
from judge.contest.reading import read_contest
from judge.contest.refusal import RefusedError
from judge.contest.store import Store
from judge.contest.timetable import Timetable
from judge.contest.visibility import View
from judge.engine.engine import Engine
from judge.engine.judging import Options
from judge.model.contest import Contest, Outcome, Schedule, Try
from judge.model.language import Language, Submission
from judge.model.messages import JudgeError, Message, say
from judge.model.problem_set import SetEntry
from judge.model.result import Result, Source, as_points
from judge.model.verdict import Verdict

_RETRY_S = 2.0
_log = logging.getLogger(__name__)


class Host:
    """Close it before its engine, whose closing turns whatever is running into an error."""

    def __init__(
        self, contest: Contest, engine: Engine, folder: Path, clock: Callable[[], float] = time.time
    ) -> None:
        self.contest = contest
        self.engine = engine
        self.clock = clock
        self.store = Store(Database(folder))
        self.accounts = Accounts(self.store, contest.people)
        self.queue = FairQueue()
        self._stopping = threading.Event()
        self._rejudge = 1
        self._uninstalled: set[str] = set()
        try:
            self._adopt(contest)
        except JudgeError:
            self.store.database.close()
            raise
        for attempt in self.store.tries.values():
            if not attempt.outcome or attempt.outcome.verdict is Verdict.JE:
                self._enqueue(attempt)
        self._enqueue_rejudge()

    def start_judging(self) -> None:
        threading.Thread(target=self._keep_staffed, daemon=True).start()

    def prepare(self) -> None:
        """Does ahead what the first submissions would wait for. Takes seconds."""
        self.engine.warm_up((each.problem, each.rules) for each in self.contest.entries.values())
        for language in self.engine.languages.values():
            try:
                self.engine.toolchain_identity(language)
            except JudgeError:
                self._uninstalled.add(language.id)

    def close(self) -> None:
        """What is being judged is dropped, and judged again at the next start."""
        with self.store.lock:
            self._stopping.set()
        self.queue.close()
        self.store.database.close()

    @property
    def timetable(self) -> Timetable:
        return Timetable(self.contest, self.store.schedule)

    def view(self, person: str) -> View:
        return View(self.timetable, person, self.clock())

    def languages(self, entry: SetEntry) -> dict[str, Language]:
        """Those that the rules allow. One that is not installed is a judge error to be mended."""
        return {
            key: language
            for key, language in self.engine.languages.items()
            if language.noi_compile or not entry.rules.noi
        }

    def working_languages(self, entry: SetEntry) -> dict[str, Language]:
        allowed = self.languages(entry)
        return {key: allowed[key] for key in allowed if key not in self._uninstalled}

    def submit(self, view: View, problem: str, submission: Submission) -> Try:
        """Returns once it is safe on disk. A pasted source has no name."""
        entry = intake.find_entry(view, problem)
        name, language = intake.admit(entry, submission, self.languages(entry))
        counts = view.phase == "during" and not view.is_coach
        elapsed_s = view.now - view.window.start if counts else None
        attempt = Try(0, view.person, entry.problem.name, view.now, elapsed_s, name, language)
        with self.store.lock:
            attempt = self.store.add_try(attempt, submission.content)
            self._enqueue(attempt)
        return attempt

    def reschedule(self, change: Callable[[Timetable, float], Schedule]) -> None:
        with self.store.lock:
            self.store.set_schedule(change(self.timetable, self.clock()))

    def set_own_start(self, person: str, start: float | None) -> None:
        with self.store.lock:
            tries = self.store.tries.values()
            if any(each.person == person and not each.is_practice for each in tries):
                raise RefusedError(
                    say("{id} has already submitted. Give extra minutes instead.", id=person),
                    HTTPStatus.CONFLICT,
                )
            self.store.set_schedule(self.timetable.with_own_start(person, start))

    def reload(self) -> None:
        """Reads the file, the problems and the roster again. After an error, the old ones stay."""
        self._adopt(read_contest(self.contest.problem_set.spec, self.engine.languages))

    def _adopt(self, contest: Contest) -> None:
        with self.store.lock:
            schedule = Timetable(contest, self.store.schedule).following_file(self.clock())
            window = Timetable(contest, schedule).window
            counted = [each for each in self.store.tries.values() if not each.is_practice]
            # Last week's data would rank this week's contest, and open its problems as practice.
            if counted and not any(
                each.problem in contest.entries and each.at >= window(each.person).start
                for each in counted
            ):
                raise JudgeError(
                    say(
                        "{path} holds a contest with other problems or an earlier start. For a"
                        " new contest, name a new folder with --data.",
                        path=str(self.store.database.path.parent),
                    )
                )
            if schedule != self.store.schedule:
                self.store.set_schedule(schedule)
            self.accounts.enrol(contest.people)
            self.contest = contest

    def start_rejudge(self, chosen: Callable[[Try], bool]) -> None:
        """Against the problems as they now are on disk. No result changes until it is applied."""
        self.reload()
        with self.store.lock:
            if self.store.rejudged:
                raise RefusedError(
                    say("Apply or discard the rejudge that is open first."), HTTPStatus.CONFLICT
                )
            keys = [
                each.id
                for each in self.store.tries.values()
                if each.problem in self.contest.entries and chosen(each)
            ]
            if not keys:
                raise RefusedError(say("There is no such submission."))
            self.store.set_rejudge(keys)
            self._enqueue_rejudge()

    def discard_rejudge(self) -> None:
        with self.store.lock:
            self.store.set_rejudge(())
            self._rejudge += 1
            self.queue.drop(Urgency.REJUDGE)

    def apply_rejudge(self) -> None:
        with self.store.lock:
            if not self.store.rejudged or not all(self.store.rejudged.values()):
                raise RefusedError(say("The rejudge has not finished."), HTTPStatus.CONFLICT)
            self.store.apply_rejudge()

    def _enqueue(self, attempt: Try) -> None:
        urgency = Urgency.PRACTICE if attempt.is_practice else Urgency.CONTEST
        self.queue.put(Job(attempt.id, attempt.person, urgency))

    def _enqueue_rejudge(self) -> None:
        for key, outcome in self.store.rejudged.items():
            if outcome is None:
                self.queue.put(Job(key, f"\0{key}", Urgency.REJUDGE, self._rejudge))

    def _keep_staffed(self) -> None:
        """A cluster's capacity grows as workers join."""
        started = 0
        while not self._stopping.wait(_RETRY_S if started else 0):
            while started < self.engine.capacity:
                threading.Thread(target=self._work, name="contest", daemon=True).start()
                started += 1

    def _work(self) -> None:
        while job := self.queue.take():
            try:
                self._do(job)
            except Exception as error:
                # Judge it afresh, since a full disk may have spoilt this run too. The coach's
                # page tells of that.
                if not self._stopping.wait(_RETRY_S):
                    if not isinstance(error, StorageError):
                        _log.exception("Submission %d", job.submission)
                    self.queue.put(job)
            finally:
                self.queue.finish(job)

    def _do(self, job: Job) -> None:
        attempt = self.store.tries[job.submission]
        entry = self.contest.entries.get(attempt.problem)
        if entry is None:
            if attempt.outcome and not job.rejudge:
                return
            result = _fault(attempt, say("The problem is no longer in the contest."))
        elif (result := self._judge(entry, attempt)).verdict is Verdict.JE:
            result = self._judge(entry, attempt)  # the host may only have been busy
        points = {}
        if entry and result.verdict is not Verdict.JE:
            credits = {test.name: test.credit for test in result.tests}
            points = scoring.grade(entry.problem.subtasks, credits).by_subtask
        with self.store.lock:
            if self._stopping.is_set():
                return
            if not job.rejudge:
                self.store.record(attempt.id, Outcome(result.verdict, points), result)
            elif job.rejudge == self._rejudge:
                self.store.record_rejudged(attempt.id, Outcome(result.verdict, points), result)

    def _judge(self, entry: SetEntry, attempt: Try) -> Result:
        submission = Submission(attempt.file_name, self.store.source(attempt.id), attempt.language)
        try:
            return self.engine.judge(entry.problem, submission, Options(rules=entry.rules))
        except JudgeError as error:
            return _fault(attempt, error.message, entry)
        except Exception:
            if not self._stopping.is_set():
                _log.exception("Submission %d", attempt.id)
            return _fault(attempt, Verdict.JE.label, entry)


def _fault(attempt: Try, reason: Message, entry: SetEntry | None = None) -> Result:
    language = attempt.language
    return Result(
        problem=attempt.problem,
        title=entry.problem.title if entry else {"en": attempt.problem},
        verdict=Verdict.JE,
        score=None,
        max_score=as_points(entry.problem.max_score) if entry else 0,
        reason=reason,
        tests=(),
        source=Source(
            name=attempt.file_name, language=language, language_name=language, lexer="text", text=""
        ),
    )
