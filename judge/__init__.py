"""Luoshu: a competition judge and exercise grader. docs/api.md describes these names."""

TYPE_CHECKING = False  # the sandbox's warden imports this package too, and should start quickly
if TYPE_CHECKING:
    from judge.api import (
        Judge,
        JudgeError,
        Problem,
        Result,
        Submission,
        TestResult,
        Verdict,
        Verification,
        from_json,
        to_html,
        to_json,
    )

__all__ = [
    "Judge",
    "JudgeError",
    "Problem",
    "Result",
    "Submission",
    "TestResult",
    "Verdict",
    "Verification",
    "from_json",
    "to_html",
    "to_json",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    import judge.api

    return getattr(judge.api, name)
