"""Changing the club's settings and a season's house rules, as a form gives them."""

import re
import tomllib
from collections.abc import Mapping, Sequence

from cribsheets.club.change import contents
from cribsheets.club.folder import Club, opened
from cribsheets.club.nights import check_season, new_errors
from cribsheets.club.paths import LOGO, RULES, SETTINGS, in_season, need_club, season_words
from cribsheets.club.rule_labels import RULE_WORDS, RuleWords
from cribsheets.club.saving import save_change
from cribsheets.club.settings import settings_from, settings_with
from cribsheets.club.toml_text import changed_file
from cribsheets.core.names import tidy
from cribsheets.core.problems import NOWHERE, Stop, blockers_in, error
from cribsheets.core.request import Request
from cribsheets.core.rules import PRESETS, Rules, read_toml
from cribsheets.core.wording import counted, quoted
from cribsheets.money.history import note_prizes
from cribsheets.report.refreshing import UNCHANGED, Done, refresh_reports
from cribsheets.sheets.values import whole_number

CHANGEABLE = ("name", "paper", "date_order", "milestones", "colour", "full_names", "site_names")
_BEFORE_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=0\d\d\b)")
"""No number of its own starts with a 0, so 1,000 can only be one."""
_ONE_OR_TWO = re.compile(r"\d{1,2},\d{3}")
_POINTS = re.compile(r"[1-9][0-9]{0,8}")


def change_settings(
    request: Request, values: Mapping[str, object], logo: bytes | None = None
) -> Done:
    """Give settings new values. None or a blank unsets one. Milestones may be given as typed.

    A `logo` is one from `logo_from`, or is empty to remove the club's.
    """
    changes = {key: _as_stored(key, value) for key, value in values.items()}
    for key in changes:
        if key not in CHANGEABLE:
            found = f"{quoted(key)} is not a setting that can be changed here."
            remedy = f"These are: {', '.join(CHANGEABLE)}."
            raise Stop(error("bad-settings", NOWHERE, found, remedy))
    with opened(need_club(request.club)) as club:
        text = settings_with(club.folder, **changes)
        after = settings_from(tomllib.loads(text.decode()), lambda key: NOWHERE)
        files: dict[str, bytes | None] = {}
        if any(getattr(after, key) != getattr(club.settings, key) for key in changes):
            files[SETTINGS] = text
        if logo is not None and (logo or None) != contents(club.folder / LOGO):
            files[LOGO] = logo or None
        if not files:
            return UNCHANGED
        what = "settings" if SETTINGS in files else "logo"
        save_change(club.folder, f"Change the club's {what}", files)
        sentences = ["Saved the settings."]
        if not changes.keys().isdisjoint(("full_names", "site_names")):
            sentences.append("A site that is made already has the old names: make it again.")
        return Done(sentences, refresh_reports(club.folder, request))


def _as_stored(key: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = tidy(value)
    if not text:
        return None
    if key == "colour":  # A shell takes a bare # for the start of a comment.
        return f"#{text.removeprefix('#').lower()}"
    return _milestones(text) if key == "milestones" else text


def _milestones(typed: str) -> list[int]:
    """The numbers in a list as she typed it, or a stop where it can be read in two ways."""
    text, marks_thousands = _BEFORE_THOUSANDS.subn("", typed)
    milestones = []
    for word in re.findall(r"[^\s,;]+(?:,[^\s,;]+)*", text):
        may_be_one = _ONE_OR_TWO.fullmatch(word)
        parts = [word.replace(",", "")] if may_be_one and marks_thousands else word.split(",")
        if not all(map(_POINTS.fullmatch, parts)):
            found = f"{quoted(word)} is not a number of points to celebrate."
            remedy = "Type whole numbers above 0, such as 1000, 2000, 4000."
            raise Stop(error("bad-form", NOWHERE, found, remedy))
        numbers = list(map(int, parts))
        if (may_be_one and not marks_thousands) or numbers != sorted(numbers):
            found = f"Is {quoted(word)} one number of points, or {len(parts)}?"
            remedy = "Put a space between numbers, and no comma within one: 25, 100, 1500."
            raise Stop(error("bad-form", NOWHERE, found, remedy))
        milestones += numbers
    return milestones


def rules_as_typed(typed: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """The rules among a form's fields, unchecked. A blank is None.

    A choice is typed as `str` of its value, and an order as one text for each measure.
    """
    return {
        key: _rule_value(RULE_WORDS[key], texts)
        for key, texts in typed.items()
        if key in RULE_WORDS
    }


def _rule_value(words: RuleWords, typed: Sequence[str]) -> object:
    texts = [text for text in map(tidy, typed) if text]
    if not texts:
        return None
    if words.kind == "order":
        return texts
    text = texts[0]
    if words.kind == "choice":
        return {str(choice): choice for choice in words.choices}.get(text, text)
    number = whole_number(text) if words.kind == "number" else None
    return text if number is None else number


def change_rules(request: Request, values: Mapping[str, object]) -> Done:
    """Give rules of the request's season exactly these values. None leaves one unset."""
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        path = club.season_folder(season) / RULES
        before, written = club.rules(season), read_toml(path)[0]
        wanted = {**written, **values}
        _must_be_filled_in(values, str(wanted.get("preset")))
        after = Rules(**{key: value for key, value in wanted.items() if value is not None})
        if vars(after) == vars(before):
            return UNCHANGED
        _must_fit_the_nights(club, season, after)
        note_prizes(club, season)
        # A rule that has no line needs none while it is the preset's own.
        needed = {"preset", *written, *after.changes}
        text = changed_file(path, {key: value for key, value in values.items() if key in needed})
        files = {in_season(season, RULES): text.encode()}
        save_change(club.folder, f"Change the house rules of {season_words(season)}", files)
        sentences = [
            "Saved the house rules.",
            *rule_changes(before, after),
            f"All of {season_words(season)} is now ranked by these rules.",
        ]
        return Done(sentences, refresh_reports(club.folder, request))


def rule_changes(before: Rules, after: Rules) -> list[str]:
    """A sentence for each rule that differs."""
    old, new = vars(before), vars(after)
    return [
        f"{words.label}: {words.said(new[key])}. Before: {words.said(old[key])}."
        for key, words in RULE_WORDS.items()
        if old[key] != new[key]
    ]


def _must_be_filled_in(values: Mapping[str, object], preset: str) -> None:
    """Stop at any blank in whose place the preset would put a value of its own."""
    usual = PRESETS.get(preset, {})
    problems = [
        error(
            "bad-form",
            NOWHERE,
            f"“{RULE_WORDS[key].label}” cannot be empty under these rules.",
            f"Fill it in. They usually have: {RULE_WORDS[key].said(usual[key])}.",
        )
        for key, value in values.items()
        if value is None and usual.get(key) is not None
    ]
    if problems:
        raise Stop(*problems)


def _must_fit_the_nights(club: Club, season: str, rules: Rules) -> None:
    """Stop if these rules would find errors in stored nights that the present ones do not."""
    after = check_season(club, season, rules)
    if not blockers_in(after.problems):
        return
    new = new_errors(check_season(club, season), after)
    if not new:
        return
    found = (
        f"Under these rules the nights of season {season} would have "
        f"{counted(len(new), 'error')}, so nothing was changed.\n{new[0].place}: {new[0].found}"
    )
    remedy = "If the club plays differently from now on, start a new season and change its rules."
    raise Stop(error("rules-do-not-fit", NOWHERE, found, remedy))
