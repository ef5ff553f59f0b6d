"""Who gets in, how often, and what a browser may do with the answer."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import flask
import flask_login  # type: ignore[import-untyped]
from flask import request
from flask_limiter import Limiter
from flask_wtf import CSRFProtect  # type: ignore[import-untyped]
from werkzeug import Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from judge.contest.intake import LARGEST_SOURCE
from judge.web.context import host, view

LARGEST_REQUEST = 2 * LARGEST_SOURCE + (64 << 10)  # a file and pasted text, both
LAST_PERSON = "last_person"  # in the session, even after signing out
_WRONG_PASSWORDS = "10/minute"
_RATES = {
    "submissions": ("60/minute", ("pages.submit", "api.submit")),
    "questions": ("10/minute", ("pages.ask",)),
}
_HEADERS = {
    # Reports and mathematics size things with style attributes, which can load nothing here.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline';"
        " img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",  # computers are shared
}


@dataclass(frozen=True)
class User:
    """What Flask-Login asks of a user."""

    id: str
    is_active = is_authenticated = True

    def get_id(self) -> str:
        return f"{host().accounts.stamp(self.id)}:{self.id}"


def protect(app: flask.Flask, secret: str) -> None:
    """Call it once the routes are registered."""
    app.config.update(
        SECRET_KEY=secret,
        # Cookies ignore the port, and one machine may serve two contests.
        SESSION_COOKIE_NAME="contest-" + hashlib.sha256(secret.encode()).hexdigest()[:8],
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,  # a page may stay open for the whole contest
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,
        MAX_FORM_PARTS=20,
    )
    # Every limit goes by account and address together or by account: a room may share an address.
    limiter = app.extensions["rates"] = Limiter(
        _claimed_account,
        app=app,
        storage_uri="memory://",
        application_limits=[_WRONG_PASSWORDS],
        application_limits_exempt_when=lambda: not _may_be_a_guess(),
        application_limits_deduct_when=lambda answer: answer.status_code == 401,
    )
    for scope, (rate, endpoints) in _RATES.items():
        limit = limiter.shared_limit(rate, scope, key_func=lambda: view().person)
        for endpoint in endpoints:
            route: Callable[..., Any] = app.view_functions[endpoint]
            app.view_functions[endpoint] = limit(route)
    logins = flask_login.LoginManager(app, add_context_processor=False)
    logins.session_protection = None  # a phone's address changes
    logins.user_loader(_user_of_session)
    app.before_request(_admit)
    CSRFProtect(app).exempt(app.blueprints["api"])
    app.after_request(_add_headers)


def _claimed_id() -> str | None:
    if request.endpoint == "entrance.sign_in":
        return request.form.get("id", "")
    return (request.authorization.username or "") if request.authorization else None


def _may_be_a_guess() -> bool:
    """A limit where guessing is hopeless would only let a neighbour lock the owner out."""
    if (typed := _claimed_id()) is None:
        return False
    person = host().accounts.find(typed)
    return person is None or not host().accounts.is_unguessable(person)


def _claimed_account() -> str:
    """A browser that has signed in before has an allowance that no neighbour can use up."""
    person = host().accounts.find(_claimed_id() or "") or ""
    is_known = person and flask.session.get(LAST_PERSON) == person
    return f"{'known' if is_known else request.remote_addr} {person}"


def _user_of_session(token: str) -> User | None:
    user = User(token.partition(":")[2])
    return user if user.get_id() == token else None


def _person() -> str | None:
    if basic := request.authorization:
        return host().accounts.check(basic.username or "", basic.password or "")
    # The API has no CSRF token, so no cookie may speak for a change there.
    if request.blueprint == "api" and request.method == "POST":
        return None
    user = flask_login.current_user
    return user.id if user.is_authenticated else None


def _admit() -> Response | None:
    """A new route is closed unless it is put in `entrance`."""
    if request.endpoint in (None, "static") or request.blueprint == "entrance":
        return None
    if (person := _person()) is None:
        if request.blueprint == "api" or request.authorization:
            raise Unauthorized(www_authenticate=WWWAuthenticate("basic", {"realm": "Luoshu"}))
        return flask.redirect(flask.url_for("entrance.door"), 303)
    flask.g.view = host().view(person)
    # A browser that remembers a Basic password would send it for another site's form too.
    is_foreign = request.origin and request.origin.partition("://")[2] != request.host
    if (request.blueprint == "api" and is_foreign) or (
        request.blueprint == "coach" and not view().is_coach
    ):
        flask.abort(HTTPStatus.FORBIDDEN)
    return None


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
