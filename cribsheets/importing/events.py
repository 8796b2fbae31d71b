"""Keeping events and the season apart: an event's sheet must never count as a night."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cribsheets.club.events import LOT, QUALIFYING, read_event
from cribsheets.club.folder import Club
from cribsheets.club.paths import event_in, season_in, season_name, season_words
from cribsheets.club.results import has_results, is_mostly_the_same, place_of, sources_of
from cribsheets.club.sheet_log import entries_for
from cribsheets.core.model import Night
from cribsheets.core.names import alike, name_key
from cribsheets.core.problems import (
    NOWHERE,
    Answer,
    Place,
    Problem,
    answer,
    error,
    other_job,
    question,
)
from cribsheets.core.request import Request
from cribsheets.core.wording import listed, quoted
from cribsheets.draw.club_draws import is_copy_of_a_draw
from cribsheets.draw.entry_books import event_of
from cribsheets.importing.inbox import Batch, Reading, events_logs, files_of
from cribsheets.importing.stored_nights import StoredNights

_OF_AN_EVENT = re.compile(r"(?<![a-z])(main|consolation)(?![a-z])", re.IGNORECASE)


class _Sign(NamedTuple):
    event: str
    found: str
    about: str
    """What the club remembers her answer by."""


def with_new_event(club: Club, request: Request) -> Club:
    """The club, ready to start the event that the sheets are to go into, if it has no such one."""
    season, _, typed = (request.season or "").partition("/")
    if not (typed and request.sheets):
        return club
    season = club.find_season(season or None)
    names = list(map(event_in, club.event_names(season)))
    if name_key(typed) in map(name_key, names):
        return club
    name = season_name(typed, "An event’s")
    if near := alike([name], names).get(name):
        found = f"Season {season} has no event {quoted(name)}, but it has {listed(near)}."
        answers = (answer(f"It is {one}", event=one) for one in near)
        start = f"Start the event {name}"
        asked = question("no-such-event", NOWHERE, found, "", *answers, about=name, right=start)
        request.decided.must_accept(asked)
    return replace(club, new_event=f"{season}/{name}")


def is_it_an_event(batch: Batch, reading: Reading, stored: StoredNights) -> Iterator[Problem]:
    """The questions of whether these nights belong where they are going."""
    club, played = stored.club, [night for night in reading.nights if has_results(night.records)]
    if event_in(stored.season) and played:
        yield from _other_seeding(stored, place_of(played[0].records))
        yield from _two_events_in_one(played, reading, stored.season)
    season = season_in(stored.season)
    beside = (key for key in (season, *club.event_names(season)) if key != stored.season)
    others = [StoredNights(club, key) for key in beside]
    for night in (one for one in played if reading.chosen in (None, one)):
        if others and stored.with_results_of(night.records):
            continue
        twins = ((other.season, other.with_results_of(night.records)) for other in others)
        there, twin = next((pair for pair in twins if pair[1]), ("", None))
        if twin:
            yield _stored_elsewhere(place_of(night.records), twin.name, there, stored.season)
        elif sign := _sign_of_an_event(night, batch, reading, stored, others):
            yield question(
                "event-or-night",
                place_of(night.records),
                sign.found,
                "An event adds nothing to the season, and charges no weekly pool.",
                _into(sign.event, season, night, batch, played),
                about=sign.about,
                right=f"It belongs in {season_words(stored.season)}",
            )


def _sign_of_an_event(
    night: Night, batch: Batch, reading: Reading, stored: StoredNights, others: list[StoredNights]
) -> _Sign | None:
    """Whatever suggests that a night is of another event than it is going into."""
    club, sheet = stored.club, files_of(night)[0]
    if (own := event_of(sheet, club.folder)) and own != stored.season:
        found = f"This is the entry sheet of the event {event_in(own)}."
        return _Sign(own, found, f"{own} {night.called.name} in {stored.season}")
    is_for_an_event, date = bool(event_in(stored.season)), night.called.date
    for key, log in events_logs(club).items():
        entries = entries_for(log, club.folder, sheet).values()
        # One file may hold several of a season's events, and next year's may have its name.
        is_left_over = season_in(key) != season_in(stored.season) and any(
            str(date) in entry.nights for entry in entries
        )
        if is_left_over or (entries and not is_for_an_event):
            found = f"This was imported into the event {event_in(key)} before, in {season_in(key)}."
            return _Sign(key, found, sheet.name)
    for event in (one for one in others if event_in(one.season)):
        rounds = (records for called, records in event.nights.items() if called.date == date)
        is_stored = any(is_mostly_the_same(night.records, one) for one in rounds)
        if is_stored or is_copy_of_a_draw(sheet, club.folder, str(date), event.season):
            found = f"Much of this is what the event {event_in(event.season)} has for {date}."
            return _Sign(event.season, found, f"{event.season} {date} in {stored.season}")
    had = (entry.nights for entry in entries_for(batch.log, club.folder, sheet).values())
    word = _word_in(night, reading)
    if is_for_an_event or not word or any(str(date) in dates for dates in had):
        return None
    found = f"This says {quoted(word)}, as part of a tournament does."
    return _Sign(f"{stored.season}/{word.capitalize()}", found, word)


def _two_events_in_one(nights: list[Night], reading: Reading, event: str) -> Iterator[Problem]:
    """The question for a sheet that has a consolation beside its main round."""
    if not reading.chosen and len({_word_in(night, reading) for night in nights} - {""}) > 1:
        yield question(
            "event-or-night",
            place_of(nights[0].records),
            "This has both a main round and a consolation, and each is an event of its own.",
            "",
            *(answer(f"Take just {one.called.name}", night=one.called.name) for one in nights),
            about=f"all of {event}",
            right="Add them up",
        )


def _other_seeding(stored: StoredNights, place: Place) -> Iterator[Problem]:
    """What stops a first qualifying round, in an event that is seeded in another way."""
    event = read_event(stored.club, stored.season)
    if event.fixed and event.seeded_by != QUALIFYING:
        found = f"The matches of {event.name} have begun, with no qualifying round."
        yield error("seeds-fixed", place, found, "Import this into an event of its own.")
    elif event.seeded_by == LOT:
        yield question(
            "event-or-night",
            place,
            f"{event.name} is seeded by lot, and this would be its qualifying round.",
            "If it is of another event, import it there.",
            about=f"the lot of {event.key}",
            right="Seed it by this round",
        )


def _stored_elsewhere(place: Place, night: str, there: str, here: str) -> Problem:
    """The question for results that the season, or another event, has already."""
    season, _, event = there.partition("/")
    where = {"season": season} | ({"event": event} if event else {})
    return question(
        "event-or-night",
        place,
        f"These results are stored already, as {night} of {season_words(there)}.",
        "If they went there by mistake, take them out of it first.",
        other_job(f"Take them out of {season_words(there)}", "night remove", night, **where),
        about=f"{night} in {here}",
        right="They count in both",
    )


def _word_in(night: Night, reading: Reading) -> str:
    """`main` or `consolation`, if a night's session, file, tab or title says so."""
    tabs = {(source.file, source.tab) for source in sources_of(night.records)}
    titles = (
        caption.text
        for sheet in reading.checked.sheets
        if (sheet.sheet.file, sheet.sheet.tab) in tabs
        for account in sheet.tables
        for caption in account.table.block.captions
    )
    files = (path.stem for path in files_of(night))
    texts = [night.called.session, *(tab or "" for _, tab in tabs), *titles, *files]
    words = _OF_AN_EVENT.findall("\n".join(texts))
    return str(words[0]).lower() if words else ""


def _into(event: str, going_into: str, night: Night, batch: Batch, nights: list[Night]) -> Answer:
    """The answer that takes just this night into an event."""
    season, _, name = event.partition("/")
    label, sheets = f"It is the event {name}", files_of(night)
    choices = {"event": name} if season == going_into else {"season": season, "event": name}
    if any(files_of(other) == sheets for other in nights if other is not night):
        choices["night"] = night.called.name
    if batch.is_named and batch.fresh == sheets:
        return answer(label, **choices)
    return other_job(label, "import", *map(str, sheets), **choices)
