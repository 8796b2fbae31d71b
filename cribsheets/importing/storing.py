"""The files that will hold some nights, proved to read back as what was typed."""

import datetime
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from cribsheets.club.folder import Club
from cribsheets.club.nights import check_stored
from cribsheets.club.results import facts, sources_of
from cribsheets.disk import csv_bytes
from cribsheets.importing.stored_rows import tables_of
from cribsheets.model import NightRecords
from cribsheets.problems import Stop, error, errors_in
from cribsheets.rules import Rules


def files_for(
    nights: Mapping[datetime.date, NightRecords], club: Club, rules: Rules
) -> dict[str, bytes]:
    """Each file's contents, by its name in the season's folder."""
    files = {}
    for date, records in nights.items():
        for at, (layout, table) in enumerate(tables_of(records, rules).items()):
            files[f"{date}-{layout}.csv" if at else f"{date}.csv"] = csv_bytes(table)
    with TemporaryDirectory() as trial:
        for name, data in files.items():
            Path(trial, name).write_bytes(data)
        checked = check_stored(club, [Path(trial, name) for name in files], rules)
    read_back = {night.called.date: night.records for night in checked.unchecked.nights}
    for date, records in nights.items():
        before, after = facts(records), facts(read_back.get(date, NightRecords()))
        faults = [p.found for p in errors_in(checked.problems) if f"{date}" in (p.file or "")]
        faults += [f"This would change: {fact}." for fact in (before - after) + (after - before)]
        if faults:
            found = f"Once stored, {date} would not read back as it was typed. {faults[0]}"
            remedy = "Type that row more plainly, or rename the player whose name is in the way."
            raise Stop(error("cannot-store", sources_of(records)[0].place(), found, remedy))
    return files
