"""A season's folder: which files are its nights, and reading them."""

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cribsheets.club.folder import Club
from cribsheets.club.paths import PICKS
from cribsheets.club.picks import read_picks
from cribsheets.club.results import sources_of
from cribsheets.model import CardTotal, Line, Night, NightName, Pick
from cribsheets.pipeline import Checked, check_sheets
from cribsheets.problems import Place, Problem, error, errors_in, warning
from cribsheets.rules import Rules
from cribsheets.sheets.layouts import LAYOUTS
from cribsheets.sheets.options import ReadOptions

_NIGHT = re.compile(rf"([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})(-({'|'.join(LAYOUTS)}))?\.csv", re.I)
_SHEET = re.compile(r"(?!\.|~\$).*\.(csv|tsv|txt|xlsx|xlsm|xls|ods|numbers)|\..*\.icloud", re.I)

NightFiles = dict[datetime.date, list[Path]]


def date_of(name: str) -> datetime.date | None:
    """The night that a stored file holds, by its name."""
    if match := _NIGHT.fullmatch(name):
        with suppress(ValueError):
            return datetime.date.fromisoformat(match[1])
    return None


def night_files(club: Club, season: str) -> NightFiles:
    files: NightFiles = {}
    for path in sorted(club.season_folder(season).iterdir(), key=lambda path: path.stem):
        if date := date_of(path.name):
            files.setdefault(date, []).append(path)
    return files


def seasons_in_order(club: Club) -> dict[str, NightFiles]:
    """Every season's files: the finished seasons by their first nights, then the current one."""
    current = club.find_season()
    files = {season: night_files(club, season) for season in club.season_names()}
    order = sorted(files, key=lambda s: (s == current, min(files[s], default=datetime.date.min)))
    return {season: files[season] for season in order}


def check_season(
    club: Club,
    season: str,
    rules: Rules | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> Checked:
    """Read a season's stored nights and picks, and check them like any sheets."""
    problems = list(strays(club, season))
    picks = read_picks(club.season_folder(season) / PICKS, club, problems)
    files = night_files(club, season)
    paths = [path for night in files.values() for path in night]
    checked = check_stored(club, paths, rules or club.rules(season), picks, progress)
    problems += [problem for night in checked.unchecked.nights for problem in _doubled(night)]
    if not errors_in(checked.problems):
        problems += _emptied(files, checked.unchecked.nights)
    # Rounds that were drawn and never played were pointed out when the night came in.
    problems += [problem for problem in checked.problems if problem.code != "not-played"]
    return Checked([*problems, *_unlisted(checked.unchecked.nights, club)], checked.unchecked)


def check_stored(
    club: Club,
    paths: Sequence[Path],
    rules: Rules,
    picks: Sequence[Pick] = (),
    progress: Callable[[str], None] = lambda step: None,
) -> Checked:
    # Stored files have our own headings, which the club's [columns] must not bend.
    return check_sheets(paths, rules, ReadOptions(stored=_night_in), club.roster, picks, progress)


def _night_in(path: Path) -> NightName:
    return NightName.on(datetime.date.fromisoformat(path.name[:10]))


def strays(club: Club, season: str) -> Iterator[Problem]:
    """Sheets that would otherwise drop out of the season, or count in it twice, unnoticed."""
    folder = club.season_folder(season)
    for path in sorted(folder.rglob("*")):
        ours = path.parent == folder and (path.name == PICKS or date_of(path.name))
        if not ours and _SHEET.fullmatch(path.name):
            yield error(
                "stray-sheet",
                Place(str(path)),
                "This is not one of the season's nights, which are named like 2026-09-03.csv.",
                "If it is a synced folder's second copy, keep the right one under the plain name "
                "and move the other out. If it is your correction, save it as CSV over the night's "
                "own file. If it is a new night, move it to inbox and import it.",
            )


def held_twice(seasons: dict[str, NightFiles], season: str) -> Iterator[Problem]:
    for other, files in seasons.items():
        if other == season:
            continue
        for date in sorted(files.keys() & seasons[season].keys()):
            yield error(
                "date-in-another-season",
                Place(str(seasons[season][date][0])),
                f"Season {other} also has a night on {date}, and a club holds one night a date.",
                "Move one of the two files out, or correct the date in its name.",
            )


def _emptied(files: NightFiles, nights: Sequence[Night]) -> Iterator[Problem]:
    for date in sorted(files.keys() - {night.called.date for night in nights}):
        remedy = "Import its sheet again with --replace. To drop the night, move this file out."
        yield error("no-games", Place(str(files[date][0])), "This night holds no games.", remedy)


def _unlisted(nights: Sequence[Night], club: Club) -> Iterator[Problem]:
    """A name retyped in the roster by hand leaves its old nights behind, as another player's."""
    if not club.members:
        return
    first: dict[str, Line | CardTotal] = {}
    for night in reversed(nights):
        first |= {line.player: line for line in night.lines} | {t.player: t for t in night.totals}
    for name, record in first.items():
        if not club.roster.known_as(name):
            yield warning(
                "not-on-roster",
                record.source.place(record.row),
                f"{name} is not in players.csv, and counts as a player apart.",
                "If it is a member's old name, type it under their Also known as. "
                f'If it is someone else, run: cribsheets players add "{name}"',
            )


def _doubled(night: Night) -> Iterator[Problem]:
    first: dict[str, str] = {}
    for source in sources_of(night.records):
        if first.setdefault(source.layout, source.file) != source.file:
            found = f"{first[source.layout]} holds the same night in the same layout."
            remedy = "Put the night's rows in one file, and move the other out."
            yield error("stray-sheet", Place(source.file), found, remedy)
