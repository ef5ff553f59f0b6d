"""Passwords. The roster's own stay in the roster; those made here are stored only as hashes."""

import hmac
import secrets
import threading
import unicodedata
from collections.abc import Iterable, Mapping

from werkzeug.security import check_password_hash, generate_password_hash

from judge.contest.store import Store
from judge.model.contest import COACH
from judge.model.roster import Person

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 12
# Every hashed password is random, with 59 bits, so it needs little stretching; and a whole room
# signs in at once on the cores that judge.
_METHOD = "scrypt:2048:8:1"


class Accounts:
    def __init__(self, store: Store, people: Mapping[str, Person]) -> None:
        self._store = store
        self._hashing = threading.Lock()
        self._verified: dict[str, str] = {}  # by stored hash, a quick digest of its password
        self._issued: dict[str, str] = {}  # kept until the server stops, to print slips again
        self.enrol(people)

    def enrol(self, people: Mapping[str, Person]) -> None:
        self._people = {COACH: Person(COACH, COACH, None), **people}
        self._by_typed = {_as_typed(key): key for key in self._people}

    def find(self, typed: str) -> str | None:
        return typed if typed in self._people else self._by_typed.get(_as_typed(typed))

    def has_password(self, person: str) -> bool:
        return bool(self._people[person].password) or person in self._store.hashes

    def is_unguessable(self, person: str) -> bool:
        """Its password was made here."""
        return not self._people[person].password and person in self._store.hashes

    def printable_password(self, person: str) -> str | None:
        return self._people[person].password or self._issued.get(person)

    def issue(self, people: Iterable[str]) -> None:
        """New passwords, which end those people's sessions."""
        with self._hashing:
            made = {
                person: "".join(secrets.choice(_UNMISTAKABLE) for _ in range(_LENGTH))
                for person in people
            }
            self._store.set_hashes(
                {person: generate_password_hash(word, _METHOD) for person, word in made.items()}
            )
            self._issued |= made

    def check(self, typed: str, password: str) -> str | None:
        """Whose id and password these are."""
        person = self.find(typed)
        if person is None or not self.has_password(person):
            return None
        given = self._digest(password.strip())
        stored = self._store.hashes.get(person, "")
        plain = self.printable_password(person)
        if known := self._digest(plain) if plain else self._verified.get(stored):
            return person if hmac.compare_digest(given, known) else None
        with self._hashing:  # one core at most
            if not check_password_hash(stored, password.strip()):
                return None
        self._verified[stored] = given
        return person

    def stamp(self, person: str) -> str | None:
        """Goes into a session, and changes with the password."""
        if person not in self._people or not self.has_password(person):
            return None
        secret = self._people[person].password or self._store.hashes[person]
        return self._digest(f"{person}\0{secret}")[:32]

    def _digest(self, text: str) -> str:
        key = self._store.secret.encode()
        return hmac.digest(key, text.encode(errors="replace"), "sha256").hex()


def _as_typed(text: str) -> str:
    """Phones capitalise, and Chinese keyboards type wide letters."""
    return unicodedata.normalize("NFKC", text[:200]).strip().casefold()
