import gc
import importlib
import json
import os
import pkgutil
import random
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import cribsheets
from cribsheets.cli import main
from cribsheets.report import refreshing
from tests.browser import find_chromium, launch
from tests.built_once import built_once
from tests.invented import save

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# hypothesis also draws on the constants of whichever modules are loaded. With all of them loaded,
# a test has the same examples whatever ran before it.
for module in pkgutil.walk_packages(cribsheets.__path__, "cribsheets."):
    if module.name != "cribsheets.__main__":
        importlib.import_module(module.name)
gc.set_threshold(200_000, 50, 100)  # As the first command would.


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests live to the end.


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """Only a power cut could tell. Commands that run as processes of their own still wait."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)  # which also refuses a file that is not open
        yield


@pytest.fixture(autouse=True)
def the_same_draws_every_time(monkeypatch):
    """A draw with no seed takes a new one, as ever, but a test always gets the same ones."""
    monkeypatch.setattr("cribsheets.draw.plan.secrets", random.Random(0))


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        pytest.skip("no chromium on PATH, so the pages were not checked in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def browser(chromium):
    """Chromium, with no page left open by another module."""
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder to work in."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(here):
    """Run a command in the empty folder. A traceback fails the test."""

    def run(*args, status=0, input=None):
        result = CliRunner().invoke(main, list(map(str, args)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def rows(run):
    """A command's JSON result."""
    return lambda *args, status=0: json.loads(run(*args, "--format", "json", status=status).stdout)


@pytest.fixture
def sheet(here):
    """Write a text file, given its lines."""

    def sheet(*lines, name="night.csv"):
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return name

    return sheet


@pytest.fixture
def book(here):
    """Write a workbook of any type, given each tab's rows."""
    return lambda tabs, name="night.xlsx": save(here / name, tabs).name


@pytest.fixture
def problems(run):
    """Every problem that `check` finds, as its code and its cell or row."""

    def problems(*args):
        result = CliRunner().invoke(main, ["check", *map(str, args), "--format", "json"])
        found = json.loads(result.stdout)
        failed = any(problem["severity"] == "error" for problem in found)
        assert result.exit_code == int(failed), result.output
        return [(p["code"], f"{p['column'] or ''}{p['row'] or ''}") for p in found]

    return problems


@pytest.fixture
def ranked(rows):
    """The ranking as `1 Ada; 2 Ben; - Dora`."""
    return lambda *args: "; ".join(
        f"{row['place'] or '-'} {row['player']}" for row in rows("standings", *args)
    )


@pytest.fixture
def figures(rows):
    """Each player's row of the ranking."""
    return lambda *args: {row["player"]: row for row in rows("standings", *args)}


@pytest.fixture
def no_reports(monkeypatch):
    """Most of a change's time goes on the reports, which few of these tests look at."""
    monkeypatch.setattr(refreshing, "write_reports", lambda *args: [])


@pytest.fixture
@built_once
def club(run, no_reports):
    """A new club, in the folder that the test runs in."""
    run("init", "--name", "Riverside", "--season", "2026-27")
    return Path()


@pytest.fixture
def night(sheet):
    """Write a night of games, each as `Winner,Loser,peg`."""
    return lambda name, *games: sheet("Winner,Loser,Loser's score", *games, name=name)


@pytest.fixture
def points(rows):
    return lambda *args: {row["player"]: row["points"] for row in rows("standings", *args)}


@pytest.fixture
def files():
    """What a club consists of: everything but its inbox, its reports and its history."""

    def files(folder=Path()):
        found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
        apart = ("inbox", "reports", "history")
        return {p.as_posix(): found[p].read_bytes() for p in found if p.parts[0] not in apart}

    return files


@pytest.fixture
def said():
    """All that a command printed, however its lines were wrapped."""
    return lambda result: " ".join(result.output.split())


@pytest.fixture
def advised():
    """The options that a refusal gives after an answer's label."""

    def advised(result, label):
        [line] = [line for line in result.stderr.splitlines() if line.strip().startswith(label)]
        return shlex.split(line.rpartition(": add ")[2])

    return advised
