"""Settings: the club's name, paper, colour and logo, its house rules, and the next season."""

import re

from flask import Blueprint, request, url_for

from cribsheets.club.paths import LOGO
from cribsheets.club.rule_labels import RULE_GROUPS, RULE_WORDS
from cribsheets.core.problems import Place, Problem, Stop
from cribsheets.core.rules import BadRules, Rules
from cribsheets.desk.buttons import changing_button, needed, show_done, slip, typed
from cribsheets.desk.club_now import asking, in_force_now, the_club
from cribsheets.desk.pages import render_screen
from cribsheets.desk.screens.evening import evenings_to_import
from cribsheets.desk.screens.importing import new_in_the_inbox
from cribsheets.output.look import logo_from
from cribsheets.seasons.seasons import new_season, suggested_season
from cribsheets.seasons.settings import (
    CHANGEABLE,
    change_rules,
    change_settings,
    rule_changes,
    rules_as_typed,
)

screen = Blueprint("settings", __name__, url_prefix="/settings")

PAPERS = [("letter", "Letter", "The United States and Canada"), ("a4", "A4", "Everywhere else")]
_DATE_ORDERS = [("", "Ask me when it matters"), ("dmy", "3 April"), ("mdy", "March 4")]
_SKUNKS_SETTING = re.compile(r'skunks (?:=|to) "(extra|bragging)"')
_FORMS_WORDS = {"Leave out": "Empty", "or set “": "or choose “", " in quotes": ""}
_RULE_KEY = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b")


@screen.get("")
def show() -> str:
    club = the_club()
    return render_screen(
        "settings",
        club=club,
        has_logo=(club.folder / LOGO).exists(),
        is_waiting=bool(evenings_to_import(club) or new_in_the_inbox()),
        papers=PAPERS,
        date_orders=_DATE_ORDERS,
        next_season=suggested_season(asking()),
    )


@screen.post("")
@changing_button
def save() -> str:
    wanted = {key: typed(key) for key in CHANGEABLE if key in request.form}
    return show_done(change_settings(asking(), wanted), url_for(".show"))


@screen.post("/logo")
@changing_button
def save_logo() -> str:
    file = request.files.get("files")
    if not (file and file.filename):
        raise slip("No file was chosen.", "Choose one first, or drop it on the page.")
    file.stream.seek(0)
    logo = logo_from(file.read(), Place(file.filename))
    return show_done(change_settings(asking(), {}, logo), url_for(".show"))


@screen.post("/no-logo")
@changing_button
def remove_logo() -> str:
    return show_done(change_settings(asking(), {}, logo=b""), url_for(".show"))


@screen.get("/rules")
def rules() -> str:
    """The form. Another preset only fills it in, so that she sees each value before it is saved."""
    in_force = in_force_now()
    stored = in_force.rules
    shown = Rules(request.args.get("preset", stored.preset), **stored.changes)
    return render_screen(
        "rules",
        season=in_force.season_name,
        presets=RULE_WORDS["preset"],
        groups=RULE_GROUPS,
        values=vars(shown),
        unsaved=rule_changes(stored, shown),
    )


@screen.post("/rules")
@changing_button
def save_rules() -> str:
    # A measure that is chosen twice could decide nothing the second time.
    form = {name: list(dict.fromkeys(values)) for name, values in request.form.lists()}
    try:
        return show_done(change_rules(asking(), rules_as_typed(form)), url_for(".rules"))
    except BadRules as stop:
        raise Stop(*map(_in_the_forms_words, stop.problems)) from None


@screen.post("/season")
@changing_button
def start_season() -> str:
    started = new_season(asking(), needed("season", "the new season’s name"))
    where = "A finished season’s awards and certificates are under Records, then Other seasons."
    sentences = [*started.sentences, *started.reports.prizes.sentences, where]
    return show_done(started._replace(sentences=sentences), url_for("home.show"))


def _in_the_forms_words(problem: Problem) -> Problem:
    """A fault in the rules, with each rule called as the form calls it and not as its file does."""

    def label(key: re.Match[str]) -> str:
        return f"“{RULE_WORDS[key[0]].label}”" if key[0] in RULE_WORDS else key[0]

    def reworded(text: str) -> str:
        skunks = RULE_WORDS["skunks"].choices
        text = _SKUNKS_SETTING.sub(lambda setting: f"“{skunks[setting[1]]}”", text)
        for in_a_file, on_the_form in _FORMS_WORDS.items():
            text = text.replace(in_a_file, on_the_form)
        return _RULE_KEY.sub(label, text)

    return problem._replace(found=reworded(problem.found), remedy=reworded(problem.remedy))
