"""What a club keeps of an import, besides its nights: its newcomers, and her answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cribsheets.checks.who import about_pair, name_on, visitor_on
from cribsheets.club.folder import Club
from cribsheets.club.night_names import same_session
from cribsheets.club.paths import PLAYERS, SETTINGS
from cribsheets.club.results import sources_of
from cribsheets.club.roster import Member
from cribsheets.club.settings import settings_with
from cribsheets.core.decisions import BYE, VISITOR, Decisions
from cribsheets.core.names import name_key
from cribsheets.importing.inbox import Batch, names_file
from cribsheets.importing.matching import SheetNight
from cribsheets.members.players import close_to, names_in, with_aliases
from cribsheets.pipeline import Checked
from cribsheets.sheets.dating import sheet_and_date
from cribsheets.sheets.labels import headed_in
from cribsheets.sheets.tables import Table
from cribsheets.sheets.words import IGNORE, heading_key, is_heading

_ONE_PLACE = re.compile(r"column [A-Z]{1,3}|row \d+( of .*)?", re.IGNORECASE)

_MARKED_AS_GUEST = re.compile(r"(?:\(|[,-] | -)(?:guest|visitor)\)?$", re.IGNORECASE)


def with_other_names(club: Club, decided: Decisions) -> Club:
    """The club, knowing each name that she has said is one member from now on."""
    same = {
        typed: known
        for typed, known in decided.same.items()
        if known not in (BYE, VISITOR)
        and name_key(typed) != name_key(known)
        and " on " not in typed
        and len(club.roster.fitting(typed)) < 2
    }
    return replace(club, players=with_aliases(club.players, same))


def with_newcomers(club: Club, coming: Sequence[SheetNight], decided: Decisions) -> Club:
    """The club with the nights' newcomers, each of whom is by now known to be nobody else."""
    labels = [name for name, meant in decided.same.items() if meant == VISITOR]
    new: dict[str, Member] = {}
    for one in coming:
        visitors = {name_key(visitor_on(one.called, label)) for label in labels}
        for name in names_in(replace(one.night, records=one.records)):
            if not club.players.find(name):
                is_a_guest = name_key(name) in visitors or bool(_MARKED_AS_GUEST.search(name))
                new[name] = Member(name, guest=is_a_guest, events_only=bool(club.event))
    players = club.players.adding(*new.values())
    if not club.event:
        players = players.joined_by({name for one in coming for name in one.records.own_players})
    near = close_to(list(new), players)
    two = {("similar-names", about_pair(name, other)) for name in near for other in near[name]}
    return replace(club, players=players, memory=club.memory | Decisions(accepted=frozenset(two)))


def with_reading(
    club: Club, decided: Decisions, batch: Batch, sheets: Checked, coming: Sequence[SheetNight]
) -> Club:
    """The club, remembering what was said of how the sheets are to be read."""
    # Next week's sheet may have the same file name, or something else under the same letter.
    for_now = {night.called.name for night in sheets.unchecked.nights if not night.called.date}
    for_now &= {path.stem for path in batch.digests}
    settled = [p for p in sheets.settled if (p.about or "").rpartition(" on ")[2] not in for_now]
    files = batch.digests
    labels = {one for one in decided.leave_out if not any(names_file(one, p) for p in files)}
    # A first table would be in doubt next time, beside the nights that it gave.
    is_first = bool(coming) and not any(club.folder.glob("seasons/*/[0-9]*"))
    tables = [account.table for sheet in sheets.sheets for account in sheet.tables]
    lasting = Decisions(
        accepted=decided.to_remember(settled),
        answers=_lasting(decided.answers, for_now),
        left_out=frozenset(labels),
        columns=_what_things_are(decided, tables),
        layouts={t.signature: t.layout for t in tables if t.is_told or (is_first and t.is_vague)},
        same=_who_they_were(club, decided, coming, for_now),
        sheet_sessions=_sessions_given(decided, coming),
    )
    memory = replace(club.memory | lasting, corrections=sheets.corrected.to_keep)
    return replace(club, memory=memory)


def _what_things_are(decided: Decisions, tables: Sequence[Table]) -> dict[str, str]:
    """What she has said of columns, captions and tabs, as far as it holds for other sheets."""
    lasting = {
        name: said for name, said in decided.columns.items() if not _ONE_PLACE.fullmatch(name)
    }
    # Another sheet's Spread may be sound, though this one's was not.
    for name in [n for n, said in lasting.items() if heading_key(said) == IGNORE and is_heading(n)]:
        del lasting[name]
        for table in tables:
            for column in table.reading.columns:
                if heading_key(column.heading) == heading_key(name):
                    is_headed = column.name == column.heading
                    own = headed_in(column.heading, table.block) if is_headed else column.name
                    lasting[own] = IGNORE
    return lasting


def changed_files(before: Club, after: Club, date_order: str | None) -> dict[str, bytes]:
    """The club's own files that differ, by their paths. A club with no date order keeps this."""
    files = before.remembering(after.memory)
    if after.players != before.players:
        files[PLAYERS] = after.players.to_bytes()
    if date_order and not before.settings.date_order:
        files[SETTINGS] = settings_with(before.folder, date_order=date_order)
    return files


def _who_they_were(
    club: Club, decided: Decisions, coming: Sequence[SheetNight], for_now: set[str]
) -> dict[str, str]:
    """Who each name was that the roster cannot say: on one night, or always if it is nobody."""
    same = {}
    for typed, known in decided.same.items():
        if known in (BYE, VISITOR) or " on " in typed:
            same[typed] = known
        elif not club.players.find(typed):
            for one in coming:
                if club.roster.known_as(known) in names_in(one.night):
                    that_night = name_on(typed, one.night.called)
                    same[that_night] = club.memory.same.get(that_night, known)
    return _lasting(same, for_now)


def _lasting(said: Mapping[str, str], for_now: set[str]) -> dict[str, str]:
    """What she has said, less whatever is about one of these nights."""
    return {key: one for key, one in said.items() if key.rpartition(" on ")[2] not in for_now}


def _sessions_given(decided: Decisions, coming: Sequence[SheetNight]) -> dict[str, str]:
    """The session that she gave each sheet which will go on naming none."""
    sessions = {}
    for one in coming:
        session = one.called.session
        is_given = decided.session or not same_session(session, one.night.called.session)
        if session and is_given and one.called.is_session:
            for source in sources_of(one.night.records):
                if "session" not in source.columns:
                    sessions[sheet_and_date(source, one.date)] = session
    return sessions
