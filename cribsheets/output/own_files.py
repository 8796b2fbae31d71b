"""Writing outputs, which replace only what cribsheets made and nobody has changed since.

Each output shows that by itself, wherever it is copied. A page or an email has a seal: a line with
a digest of the rest. A workbook has the dates on which it was made and last saved, and every
spreadsheet program moves the second. A picture and plain text have no room for a seal, so their
digests are noted beside them.
"""

import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZipFile

from cribsheets.core.disk import when_free, write_files
from cribsheets.core.problems import Place, Problem, Stop, ToFill, answer, error

MAKER = "cribsheets"
"""The author of each workbook."""

_BARE = (".png", ".txt")
_DIGESTS = ".cribsheets-wrote"
_SEAL = re.compile(rb"<!-- cribsheets \w+ -->\n|X-Cribsheets: \w+\r\n")
_UNSEALED = re.compile(
    rb'<!DOCTYPE html>\n<html lang="en">\n<head>\n(<meta .*\n){3}<title>.*\n'
    rb'<link rel="icon" href="data:,">\n<style>\n@page { size: '
    rb'|<!doctype html>\n<html lang="en">\n<head>\n(<meta .*\n){2}<title>To send: '
    rb"|((?!X-Cribsheets).+\r\n)*X-Unsent: 1\r\nSubject: (.+\r\n)+Message-ID: "
)
"""How the pages, the preview and the draft email of releases that had no seal begin."""
_WORKBOOK_DATES = re.compile(rb"<dcterms:(?:created|modified)[^>]*>([^<]*)")
_MOST_BYTES_OF_PROPERTIES = 100_000


def write_outputs(files: Mapping[Path, bytes], notes: Mapping[Path, bytes] | None = None) -> None:
    """Write all of these files, or stop and write none if any would replace one of hers.

    `notes` go with them, and are cribsheets' own whatever they hold.
    """
    if hers := [path for path in files if is_hers(path)]:
        raise Stop(*map(in_the_way, hers))
    beside = defaultdict(bytes, notes or {})
    for path, data in files.items():
        if path.suffix in _BARE:
            beside[path.with_name(_DIGESTS)] += _digest(data) + b"\n"
    write_files({path: _sealed(path, data) for path, data in files.items()} | beside)


def is_hers(path: Path) -> bool:
    """Whether something is at this path that cribsheets could not make again."""
    try:
        data = when_free(path.read_bytes)
    except OSError:
        return False  # If a file is there, it cannot be replaced either, and writing says why.
    if not data:
        return False
    if path.suffix.lower() == ".xlsx":
        return not _is_as_made(data)
    if path.suffix in _BARE:
        digests = path.with_name(_DIGESTS)
        return not (digests.is_file() and _digest(data) in digests.read_bytes())
    if _SEAL.search(data):
        return data != _sealed(path, _SEAL.sub(b"", data, count=1))
    return not _UNSEALED.match(data)


def in_the_way(path: Path) -> Problem:
    """The error for a file of hers that has an output's name."""
    found = "cribsheets did not make this file, or it was changed since, so it is not replaced."
    remedy = "Rename it, move it or delete it, and try again."
    elsewhere = answer("Write somewhere else", out=ToFill("PATH"))
    return error("would-overwrite", Place(str(path)), found, remedy, elsewhere)


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:32].encode()


def _sealed(path: Path, data: bytes) -> bytes:
    digest = _digest(data)
    if path.suffix.lower() in (".html", ".htm"):
        doctype, _, rest = data.partition(b"\n")
        return b"%b\n<!-- cribsheets %b -->\n%b" % (doctype, digest, rest)
    if path.suffix.lower() == ".eml":
        return b"X-Cribsheets: %b\r\n%b" % (digest, data)
    return data


def _is_as_made(workbook: bytes) -> bool:
    try:
        with ZipFile(io.BytesIO(workbook)) as archive, archive.open("docProps/core.xml") as part:
            properties = part.read(_MOST_BYTES_OF_PROPERTIES)
            # Only a draw's workbook has these, and it may hold the evening's scores.
            is_a_draws = "docProps/custom.xml" in archive.namelist()
    except Exception:  # A damaged file fails in many ways, and may still be someone's only copy.
        return False
    dates = _WORKBOOK_DATES.findall(properties)
    is_unsaved = len(dates) == 2 and dates[0] == dates[1]
    return f">{MAKER}</dc:creator>".encode() in properties and is_unsaved and not is_a_draws
