"""Writing an empty sheet to type a night into, and never over one that has been typed into."""

from itertools import chain, count
from pathlib import Path

from cribsheets.club.in_force import InForce
from cribsheets.disk import csv_bytes, read_file, write_files
from cribsheets.problems import Place, Stop, ToFill, answer, error
from cribsheets.stationery.columns import headings


def write_template(in_force: InForce, layout: str, out: Path | None) -> Path:
    path = _free_name(out or Path(), layout) if out is None or out.is_dir() else out
    if path.suffix.lower() == ".csv":
        data = csv_bytes([headings(layout, in_force.rules)])
    elif path.suffix.lower() == ".xlsx":
        from cribsheets.stationery.entry import entry_workbook

        data = entry_workbook(
            layout, in_force.rules, players=in_force.players, paper=in_force.paper
        )
    else:
        found = "A template is a workbook or a CSV file."
        remedy = "Give it a name that ends in .xlsx or .csv."
        raise Stop(error("wrong-file-type", Place(str(path)), found, remedy))
    if not _is_free(path):
        found = "This file already has something in it, and the template would replace it."
        elsewhere = answer("Choose another name", out=ToFill("FILE"))
        raise Stop(error("would-overwrite", Place(str(path)), found, "", elsewhere))
    write_files({path: data})
    return path


def _free_name(folder: Path, layout: str) -> Path:
    endings = chain([""], (f" ({number})" for number in count(2)))
    paths = (folder / f"{layout}-sheet{ending}.xlsx" for ending in endings)
    return next(filter(_is_free, paths))


def _is_free(path: Path) -> bool:
    """Not there, or only a row of headings."""
    if not path.is_file():
        return True
    data = read_file(path)
    if path.suffix.lower() == ".csv":
        return len(data.strip().splitlines()) <= 1
    from cribsheets.stationery.entry import is_untouched

    return not data or is_untouched(data)
