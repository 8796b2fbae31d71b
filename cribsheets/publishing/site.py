"""The club's web site: gathering its seasons, and writing it to a folder or a ZIP."""

import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from cribsheets.checking import check_club, unseen
from cribsheets.club.events import bracket_of, events_of, with_missed_as_now
from cribsheets.club.folder import Club, opened
from cribsheets.club.in_force import InForce, in_force_at
from cribsheets.club.nights import check_season, seasons_in_order
from cribsheets.core.disk import when_free
from cribsheets.core.names import alphabetical, split_partners, tidy
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, remark
from cribsheets.core.request import Request
from cribsheets.core.wording import listed
from cribsheets.output.own_files import is_hers, write_outputs
from cribsheets.publishing.public_names import PublicNames, may_show_a_surname, short_names
from cribsheets.publishing.site_pages import PAGES, SiteEvent, SiteSeason, mark_of, site_pages
from cribsheets.report.reporting import report_on, reported
from cribsheets.results import Report

_WHERE_TO_SAY = (
    "say what to call that member before you publish: on the desk under Share, or in club.toml "
    "under [site_names]."
)


class Site(NamedTuple):
    pages: Mapping[str, str]
    """By path within the site, with the index first."""
    warnings: Sequence[Problem]


def site_for(request: Request, in_force: InForce) -> Site:
    """The site of the sheets that are named, or else of the club. Any season's error stops it."""
    if request.sheets or in_force.club is None:
        found = reported(request, in_force)
        return _site([SiteSeason(found.report, [])], in_force.club, found.problems)
    with opened(in_force.club.folder) as club:
        files = seasons_in_order(club)
        # Until a new season has a night, the site opens on the final standings of the last.
        begun = [name for name in files if files[name]] or list(files)[-1:]
        request = replace(request, season=begun[-1])
        checked = check_club(club, request, remember=True)
        latest = report_on(checked, request, in_force_at(club, request))
        seasons = []
        for name in files:
            request.progress(f"Reading season {name}")
            report = latest if name == begun[-1] else _another_season(club, name, latest)
            seasons.append(SiteSeason(report, list(_events(club, name))))
    request.progress("Making the pages")
    return _site(seasons, club, unseen(checked))


def _site(seasons: Sequence[SiteSeason], club: Club | None, warnings: Sequence[Problem]) -> Site:
    shown, doubts = names_on_the_site(club, set(_everyone(seasons)))
    return Site(site_pages(seasons, PublicNames(shown)), [*warnings, *doubts])


def names_on_the_site(
    club: Club | None, players: Collection[str] = ()
) -> tuple[dict[str, str], list[Problem]]:
    """What each member and each of these players is called, and a warning if any is in doubt."""
    # Members are in the order in which they joined, so a newcomer takes nobody's number.
    members = [one.name for one in (club.members if club else ())]
    as_joined = list(dict.fromkeys([*members, *sorted(players, key=alphabetical)]))
    everyone = sorted(as_joined, key=alphabetical)
    given = _names_given(club) if club else {}
    if club and club.settings.full_names:
        return {name: given.get(name, name) for name in everyone}, []
    shown = short_names(as_joined, given)
    doubtful = [shown[one] for one in everyone if one not in given and may_show_a_surname(one)]
    found = f"These will appear as {listed(doubtful, most=20)}, which may be surnames."
    remedy = f"If one is, {_WHERE_TO_SAY}"
    doubts = [remark("surname-shown", NOWHERE, found, remedy)] if doubtful else []
    if alike := [shown[one] for one in everyone if one not in given and shown[one].endswith(")")]:
        found = f"Only a number tells {listed(alike, most=20)} apart."
        remedy = f"If a nickname would be plainer, {_WHERE_TO_SAY}"
        doubts.append(remark("numbered-names", NOWHERE, found, remedy))
    return {name: shown[name] for name in everyone}, doubts


def _names_given(club: Club) -> dict[str, str]:
    given = (
        (club.roster.known_as(name), tidy(to)) for name, to in club.settings.site_names.items()
    )
    return {member: called for member, called in given if member and called}


def _everyone(seasons: Sequence[SiteSeason]) -> Iterator[str]:
    """Every name that a page may hold, some of them many times."""
    for report, events in seasons:
        for season in (report.season, *(event.qualifying for event in events)):
            for night in season.nights:
                yield from season.night_totals[night]
                yield from (hand.player for hand in night.big_hands)
        for bracket in (event.bracket for event in events if event.bracket):
            for entrant in (*bracket.seeds, *bracket.missed):
                yield from split_partners(entrant)


def _another_season(club: Club, name: str, latest: Report) -> Report:
    season = check_season(club, name).season()
    return Report(
        season, is_season=True, season_name=name, finished=True, date_order=latest.date_order
    )


def _events(club: Club, season: str) -> Iterator[SiteEvent]:
    """Those of a season's events that have a bracket or a qualifying round."""
    faults: list[Problem] = []
    events = events_of(club, season, faults)
    if faults:
        raise Stop(*(fault._replace(outcome="error", stops=True) for fault in faults))
    for event in events:
        qualifying, bracket = check_season(club, event.key).season(), None
        with suppress(Stop):  # It cannot be seeded yet.
            bracket = bracket_of(club, with_missed_as_now(event, qualifying), qualifying)
        if bracket or qualifying.nights:
            yield SiteEvent(event.name, bracket, qualifying)


def write_site(site: Site, out: Path) -> list[Problem]:
    """Write the pages, and remove those no longer wanted. Returns a warning for any that stays."""
    files = {out / path: page.encode(errors="replace") for path, page in site.pages.items()}
    write_outputs(files)
    kept = []
    for path in sorted(set((out / PAGES).glob("*.html")) - set(files)):
        # Each page names its own path, so a copy that she has made of one is left alone.
        if not path.is_file() or mark_of(f"{PAGES}/{path.name}").encode() not in path.read_bytes():
            continue
        if is_hers(path):
            found = "This page is no longer part of the site, but was changed by hand, so it stays."
            kept.append(remark("old-page", Place(str(path)), found, "Delete it before uploading."))
        else:
            when_free(path.unlink)
    return kept


def site_zip(site: Site) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for path, page in site.pages.items():
            archive.writestr(path, page.encode(errors="replace"))
    return data.getvalue()
