"""Timing the desk, for the benchmark. Needs Linux or macOS."""

import http.cookiejar
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from pathlib import Path
from statistics import median
from typing import NamedTuple

PAGES = (
    "/",
    "/import",
    "/print",
    "/print/cards/player/page?players=yes",
    "/print/report/standings.html/file",
    "/email",
    "/money",
    "/evening",
    "/members",
    "/nights",
    "/records",
    "/records/careers",
    "/records/awards",
    "/changes",
    "/settings",
    "/settings/rules",
)


class DeskTimes(NamedTuple):
    """Median seconds, from asking to having the whole page."""

    recheck: float
    """Checking a week's sheet in the inbox, just after it was saved again."""
    recheck_with_a_slip: float
    """The same with an error in it, which spares comparing it with the stored nights."""
    pages: dict[str, float]
    after_a_change: dict[str, float]
    """Each page again, as the first to be asked for after the club has changed."""
    megabytes: float


def time_desk(club, week, runs=5):
    """Time a desk on a copy of a club. `week` is a CSV sheet of a night that the club lacks."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(club, Path(scratch, "club")))
        sheet = Path(shutil.copy(week, copy / "inbox"))
        command = [sys.executable, "-m", "cribsheets", "desk", "--no-open", "--club", copy]
        user = {**os.environ, "HOME": scratch, "XDG_CONFIG_HOME": scratch}
        process = subprocess.Popen(
            command, env=user, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        try:
            seconds = _timer(process.stdout.readline().strip(), runs)
            recheck = seconds("/import/check", touching=sheet, showing="Store the night")
            sheet.write_bytes(Path(week).read_bytes().rstrip() + b"x\n")
            slip = seconds("/import/check", touching=sheet, showing="To mend")
            pages = {page: seconds(page) for page in PAGES}
            changed = {page: seconds(page, touching=copy / "club.toml") for page in PAGES}
        finally:
            process.terminate()
            _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return DeskTimes(recheck, slip, pages, changed, megabytes)


def _timer(address, runs):
    cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
    opener = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))
    opener.open(address).read()

    def once(page, touching, showing):
        if touching:
            touching.write_bytes(touching.read_bytes() + b"\n")
        started = time.perf_counter()
        html = opener.open(urllib.parse.urljoin(address, page)).read().decode()
        seconds = time.perf_counter() - started
        if showing not in html or "needs mending" in html:
            raise SystemExit(f"{page} is not as it should be:\n{html[:3000]}")
        return seconds

    def seconds(page, touching=None, showing=""):
        return median(once(page, touching, showing) for _ in range(runs))

    return seconds
