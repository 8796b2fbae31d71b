"""All that the secretary has decided: by an option, at a prompt, with a button, or last week."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from cribsheets.core.corrections import Correction
from cribsheets.core.names import Roster, name_key
from cribsheets.core.problems import Choice, Problem, Stop

EVERY_QUESTION = "all"
STRUCK_ROWS = "struck rows"
BYE, VISITOR = "bye", "visitor"
"""Who a name is said to be if it stands for a sit-out, or for someone else on each night."""

_FIELDS = {"tab": "tabs", "column": "columns", "accept": "accepted", "answer": "answers"}
"""Where each choice is kept, if not under its own name."""


@dataclass(frozen=True)
class Decisions:
    """None, or empty, is something that she has not said."""

    # Of the sheets in hand, and no others.
    date: str | None = None
    """The date of a sheet that has none, as she typed it."""
    date_order: str | None = None
    """`dmy` or `mdy`."""
    session: str | None = None
    """The session of rows that name none."""
    tabs: tuple[str, ...] = ()
    layout: str | None = None
    """The layout of any table that is in doubt."""
    leave_out: tuple[str, ...] = ()
    """The labels of rows, tabs and files that hold no results, and perhaps `STRUCK_ROWS`."""
    correct: tuple[Correction, ...] = ()
    """The cells that she has just corrected, in order."""

    # Of the import in hand.
    night_is: Mapping[str, str] = field(default_factory=dict)
    """The date and any session to store a night under, by the name that its sheet gives it."""
    replace: bool = False
    """What the sheets change in stored nights is to be brought over."""
    keep: tuple[str, ...] = ()
    """Stored nights that stay as they are, whatever the sheets say."""
    remove: tuple[str, ...] = ()
    """Stored nights that go, as they have left their sheet or had the wrong date."""
    moved: bool = False
    """Wherever a night repeats a stored one, the stored date was the wrong one."""

    # What a club remembers.
    accepted: frozenset[tuple[str, str]] = frozenset()
    """The code and subject of each question answered "it is right". No subject means any."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """Any other answer to a question, by its subject."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """What each of some columns, rows, captions and tabs is."""
    same: Mapping[str, str] = field(default_factory=dict)
    """Who a name is, by `Bob` or by `Bob on 2026-11-03`. Someone new is the same as themselves."""
    layouts: Mapping[str, str] = field(default_factory=dict)
    """The layout of each table that was in doubt, by its signature."""
    left_out: frozenset[str] = frozenset()
    """The labels that were left out of earlier imports. A newcomer may have such a name."""
    sessions: Mapping[str, str] = field(default_factory=dict)
    """The session of a stored night that is alone on its date, by that date."""
    sheet_sessions: Mapping[str, str] = field(default_factory=dict)
    """The session that she gave a sheet which names none, by `late.csv on 2026-11-03`."""
    corrections: tuple[Correction, ...] = ()
    """The cells that she corrected at earlier imports, and that her files still have as typed."""
    kept: frozenset[tuple[str, str]] = frozenset()
    """The date and fingerprint of each sheet's night that a club of format 2 did not take."""

    def with_choice(self, name: str, choice: Choice) -> "Decisions":
        """These decisions and one more, which is named as its option is."""
        if name == "new":
            name, choice = "same", (str(choice), str(choice))
        name = _FIELDS.get(name, name)
        old = getattr(self, name)
        new: Any = choice
        if name == "accepted":
            new = old | {choice if isinstance(choice, tuple) else (choice, "")}
        elif isinstance(old, Mapping) and isinstance(choice, tuple):
            new = {**old, choice[0]: choice[1]}
        elif isinstance(old, tuple):
            new = (*old, choice)
        return replace(self, **{name: new})

    def __or__(self, later: "Decisions") -> "Decisions":
        """Both lots of decisions. Where they differ, the later stands."""
        joined: dict[str, Any] = {}
        for one in fields(self):
            old, new = getattr(self, one.name), getattr(later, one.name)
            joined[one.name] = old | new if isinstance(old, dict | frozenset) else new or old
        return Decisions(**joined)

    def accepts(self, problem: Problem) -> bool:
        """Whether a problem is a question that has been answered "it is right"."""
        if problem.about is None:
            return False
        subjects = (name_key(problem.about), name_key(problem.about_all), "")
        ways = [(EVERY_QUESTION, ""), *((problem.code, subject) for subject in subjects)]
        return not self._accepted.isdisjoint(ways)

    def must_accept(self, *questions: Problem) -> None:
        """Stop with any of these that has not been answered "it is right"."""
        if still_open := [one for one in questions if not self.accepts(one)]:
            raise Stop(*still_open)

    def to_remember(self, settled: Sequence[Problem]) -> frozenset[tuple[str, str]]:
        """Just the questions that were settled. Only an answer given by its code holds wider."""
        codes = {code for code, _ in self.accepted}
        own = {(one.code, one.about or "") for one in settled}
        wider = {(p.code, p.about_all) for p in settled if p.about_all and p.code in codes}
        return frozenset(own | wider)

    def answer_to(self, subject: str) -> str:
        """What she has answered about something, in lower case. Empty if she has not."""
        return self._answers.get(name_key(subject), "")

    def meaning_of(self, name: str) -> str:
        """Who she has said that `Bob`, or `Bob on 2026-11-03`, is. Empty if she has not."""
        return self._same.get(name_key(name), "")

    def knowing(self, roster: Roster) -> Roster:
        """A roster that also has each name which she has said is always one person."""
        by_night = {key.partition(" on ")[0] for key in self._same if " on " in key}
        names = {k: n for k, n in roster.names.items() if k not in by_night or name_key(n) == k}
        for key, meant in self._same.items():
            is_always = key not in by_night and " on " not in key
            if is_always and meant not in (BYE, VISITOR, key) and key != name_key(meant):
                person, was = names.setdefault(name_key(meant), meant), names.get(key)
                names = {one: person if own == was else own for one, own in names.items()}
                names[key] = person
        return replace(roster, names=names)

    def leaves_out(self, label: str) -> bool:
        return bool(label) and name_key(label) in map(name_key, self.leave_out)

    def left_out_earlier(self, label: str) -> bool:
        return name_key(label) in map(name_key, self.left_out)

    @cached_property
    def _accepted(self) -> set[tuple[str, str]]:
        return {(code, name_key(about)) for code, about in self.accepted}

    @cached_property
    def _same(self) -> dict[str, str]:
        return {name_key(name): meant for name, meant in self.same.items()}

    @cached_property
    def _answers(self) -> dict[str, str]:
        return {name_key(subject): name_key(said) for subject, said in self.answers.items()}


CHOICES = frozenset({"new", *_FIELDS, *(one.name for one in fields(Decisions))})
"""The names that `with_choice` takes."""


def choice_typed(name: str, typed: Any) -> Choice:
    """The choice that an option's value makes. It raises ValueError for half a pair."""
    if name == "accept":
        code, _, about = typed.partition("=")
        return code.strip().lower(), about
    if name not in ("column", "answer", "same", "night_is"):
        choice: Choice = typed
        return choice
    # A heading may hold an =, and a name may start with one.
    at = typed.index("=", 1) if name == "same" else typed.rindex("=")
    if not typed[:at].strip() or not typed[at + 1 :].strip():
        raise ValueError(typed)
    return typed[:at], typed[at + 1 :]
