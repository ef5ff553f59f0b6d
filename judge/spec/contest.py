"""The keys of a problem set that make it a contest."""

from judge.spec.fields import Text
from judge.spec.schema import Keys


class ContestKeys(Keys):
    contestants: Text | None = None
