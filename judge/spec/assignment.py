"""The keys of a problem set that only `judge grade` reads."""

from judge.spec.fields import Text
from judge.spec.schema import Keys


class AssignmentKeys(Keys):
    roster: Text | None = None
