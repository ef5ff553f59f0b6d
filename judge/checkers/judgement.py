"""A checker's decision on one output."""

from dataclasses import dataclass
from fractions import Fraction

from judge.model.messages import Message, say
from judge.model.verdict import Verdict


@dataclass(frozen=True)
class Judgement:
    credit: Fraction
    reason: Message
    # Byte offsets of the first difference, where the checker knows them.
    output_at: int | None = None
    answer_at: int | None = None

    @property
    def verdict(self) -> Verdict:
        return Verdict.AC if self.credit == 1 else Verdict.PARTIAL if self.credit else Verdict.WA


CORRECT = Judgement(Fraction(1), say("The output is correct."))


def wrong(reason: Message, output_at: int | None = None, answer_at: int | None = None) -> Judgement:
    return Judgement(Fraction(0), reason, output_at, answer_at)
