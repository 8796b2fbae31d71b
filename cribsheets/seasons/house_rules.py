"""Changing a season's house rules, as a form gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cribsheets.club.change import commit
from cribsheets.club.folder import Club, opened
from cribsheets.club.nights import check_season, new_errors
from cribsheets.club.paths import RULES, SETTINGS, in_season, need_club
from cribsheets.club.rule_words import RULE_WORDS, RuleWords
from cribsheets.club.settings import FORMAT, settings_with
from cribsheets.club.toml_text import changed_file
from cribsheets.names import tidy
from cribsheets.problems import NOWHERE, Stop, counted, error, errors_in
from cribsheets.report.refreshing import Refreshed, refresh_reports
from cribsheets.request import Request
from cribsheets.rules import Rules, read_toml
from cribsheets.sheets.values import whole_number


@dataclass(frozen=True)
class RulesChanged:
    season: str
    rules: Rules
    changed: Sequence[str]
    """The keys of the rules whose values are new. Empty if there was nothing to do."""
    reports: Refreshed = field(default_factory=Refreshed)


def rules_as_typed(typed: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """The rules among a form's fields, unchecked. A blank is None.

    A choice is typed as `str` of its value, and an order as one text for each measure.
    """
    return {
        key: _value(RULE_WORDS[key], texts) for key, texts in typed.items() if key in RULE_WORDS
    }


def _value(words: RuleWords, typed: Sequence[str]) -> object:
    texts = tuple(text for text in map(tidy, typed) if text)
    if not texts:
        return None
    if words.kind == "order":
        return texts
    text = texts[0]
    if words.kind == "choice":
        return {str(choice): choice for choice in words.choices}.get(text, text)
    number = whole_number(text) if words.kind == "number" else None
    return text if number is None else number


def change_rules(request: Request, values: Mapping[str, object]) -> RulesChanged:
    """Give rules of the request's season new values. None is the preset's own value.

    A rule that is given the value it has is left alone, so it still follows a new preset.
    """
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        path = club.season_folder(season) / RULES
        before = club.rules(season)
        changes = _differing(values, before)
        written = {**read_toml(path)[0], **changes}
        after = Rules(**{key: value for key, value in written.items() if value is not None})
        changed = [key for key, value in vars(after).items() if value != vars(before)[key]]
        if not changed:
            return RulesChanged(season, before, [])
        _must_fit_the_nights(club, season, after)
        files = {in_season(season, RULES): changed_file(path, changes).encode()}
        if club.settings.format < FORMAT:
            files[SETTINGS] = settings_with(club.folder, format=FORMAT)
        commit(club.folder, f"Change the house rules of season {season}", files)
        return RulesChanged(season, after, changed, refresh_reports(club.folder, request))


def _differing(values: Mapping[str, object], rules: Rules) -> dict[str, object]:
    given = {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}
    return {key: value for key, value in given.items() if value != vars(rules).get(key)}


def _must_fit_the_nights(club: Club, season: str, rules: Rules) -> None:
    """Stop if these rules would find errors in stored nights that the present ones do not."""
    after = check_season(club, season, rules)
    if not errors_in(after.problems):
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
