"""What every button has in common: it acts once, and never on a club that she has not seen.

A button's function does a job and returns the address of the page to show next.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import redirect, request
from werkzeug import Response

from cribsheets.club.folder import locked
from cribsheets.core.disk import digest_of
from cribsheets.core.problems import NOWHERE, Problem, Stop, error, system_error
from cribsheets.desk.club_now import club_mark, mark_as_drawn
from cribsheets.desk.state import Recent, this_desk
from cribsheets.report.refreshing import Done

_NOT_KEPT = ("form_key", "drawn", "seen", "back", "password")
_LOOK_AGAIN = "Here is how things stand now. Look it over, and press the button again if you wish."
_SECONDS_FOR_A_SECOND_CLICK = 5
_PRESSED: Recent[tuple[str, float]] = Recent(room=20)


@dataclass(frozen=True)
class Notice:
    heading: str
    lines: Sequence[str] = ()
    problems: Sequence[Problem] = ()
    went_well: bool = True
    undo_at: str = ""
    """The club's mark just after a change. Undo is offered only while that is still its mark."""
    form: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What she had typed in a form that was refused, so that she need not type it again."""
    form_address: str = ""


_NOTICES: Recent[Notice] = Recent(room=50)


class OutOfDate(Exception):
    """What the page showed has changed since it was drawn. The argument says what: `The club`."""


def button(act: Callable[[], str]) -> Callable[[], Response]:
    """A view for a button. If its job stops, she is back at her form, with the reason."""

    @wraps(act)
    def view() -> Response:
        desk = this_desk()
        with desk.one_at_a_time:
            try:
                return redirect(_only_once(act), 303)
            except OutOfDate as what:
                heading = f"{what} has changed, so nothing was done"
                notice = Notice(heading, [_LOOK_AGAIN], went_well=False)
            except Stop as stop:
                notice = _refused(*stop.problems)
            except OSError as fault:
                notice = _refused(system_error(fault))
            finally:
                desk.step = ""
        return redirect(with_notice(back(), notice), 303)

    return view


def changing_button(act: Callable[[], str]) -> Callable[[], Response]:
    """A view for a button that acts on the club only if it is as the page showed it."""

    @wraps(act)
    def if_unchanged() -> str:
        with locked(this_desk().folder):
            if request.form.get("seen") != mark_as_drawn():
                raise OutOfDate("The club")
            return act()

    return button(if_unchanged)


def back() -> str:
    """The address of the page that the button was on."""
    return without_notice(request.form.get("back", "/"))


def show_done(outcome: Done, address: str, *more: str) -> str:
    """The address of a page that says what a change came to, and offers to undo it."""
    heading, lines = outcome.under_a_heading
    warnings, mark = [*outcome.warnings, *outcome.reports.warnings], club_mark()
    undo_at = mark if outcome.offers_undo and mark != mark_as_drawn() else ""
    return with_notice(address, Notice(heading, [*lines, *more], warnings, undo_at=undo_at))


def typed(name: str) -> str:
    return request.form.get(name, "").strip()


def needed(name: str, what: str) -> str:
    """What she typed in a box that cannot be left empty."""
    if not typed(name):
        raise slip(f"The form does not say {what}.", "Fill that in, and press the button again.")
    return typed(name)


def number_typed(text: str, what: str) -> int | None:
    """The number that she typed, or None for an empty box."""
    if not text.strip():
        return None
    try:
        return int(text)
    except ValueError:
        raise slip(f"{what} must be a whole number.", "Type it in figures, like 6.") from None


def slip(found: str, remedy: str) -> Stop:
    """A stop for a form that is not filled in as it must be."""
    return Stop(error("bad-form", NOWHERE, found, remedy))


def _only_once(act: Callable[[], str]) -> str:
    """Where the button leads. The second click of a double click is shown what the first did."""
    # A press is known by its button, the drawing of its page, and all that was filled in.
    files = [(file.filename, file.stream.seek(0, 2)) for file in request.files.getlist("files")]
    press = digest_of((request.full_path, list(request.form.lists()), files))
    address, when = _PRESSED.get(press) or ("", 0.0)
    if not address or time.monotonic() - when > _SECONDS_FOR_A_SECOND_CLICK:
        address = act()
        _PRESSED.put(press, (address, time.monotonic()))
    return address


def _refused(*problems: Problem) -> Notice:
    form = {name: values for name, values in request.form.lists() if name not in _NOT_KEPT}
    address = request.full_path.removesuffix("?") if "event" in request.args else request.path
    return Notice(
        "That was not done", (), problems, went_well=False, form=form, form_address=address
    )


def with_notice(address: str, notice: Notice) -> str:
    """The address of a page, with this notice on it. Each tab thus has its own."""
    page = without_notice(address)
    return f"{page}{'&' if '?' in page else '?'}notice={_NOTICES.add(notice)}"


def without_notice(address: str) -> str:
    """One of our own addresses, with no notice and no host."""
    parts = urlsplit(address)
    query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0] != "notice"])
    path = parts.path.lstrip("/\\")
    return f"/{path}?{query}".removesuffix("?")


def this_notice() -> Notice | None:
    return _NOTICES.get(request.args.get("notice"))
