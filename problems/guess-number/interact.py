"""The interactor, by the Kattis protocol. Arguments: the input, the answer, the feedback folder.

Its stdin and stdout are joined to the submission's.
"""

import os
import re
import sys
from pathlib import Path

ACCEPTED, REJECTED = 42, 43
MOST_QUESTIONS = 30
LONGEST_LINE = 1000
MOVE = re.compile(rb"\s*([?!])\s+(\d+)\s*")


def send(reply: object) -> None:
    os.write(sys.stdout.fileno(), f"{reply}\n".encode())  # unbuffered, so nothing to flush


def play(n: int, secret: int) -> tuple[int, str]:
    send(n)
    questions = 0
    while line := sys.stdin.buffer.readline(LONGEST_LINE):
        move = MOVE.fullmatch(line)
        if not move or not 1 <= (number := int(move[2])) <= n:
            return REJECTED, f"Line {questions + 1} is not “? x” or “! x” with x from 1 to {n}."
        if move[1] == b"!":
            if number != secret:
                return REJECTED, f"The number is {secret}, not {number}."
            return ACCEPTED, f"Found, with {questions} of the {MOST_QUESTIONS} questions."
        questions += 1
        if questions > MOST_QUESTIONS:
            return REJECTED, f"The program asked more than {MOST_QUESTIONS} questions."
        send("<" if secret < number else ">" if secret > number else "=")
    return REJECTED, "The program ended without naming the number."


def main() -> int:
    n, secret = map(int, Path(sys.argv[1]).read_text().split())
    try:
        outcome, message = play(n, secret)
    except BrokenPipeError:  # the submission's fault: a crash here would count as the problem's
        outcome, message = REJECTED, "The program stopped reading before it named the number."
    Path(sys.argv[3], "judgemessage.txt").write_text(message, encoding="utf-8")
    return outcome


if __name__ == "__main__":
    sys.exit(main())
