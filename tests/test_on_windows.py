"""What Windows does differently at the command line, acted out on any system."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from cribsheets.cli import main, options, output
from cribsheets.core.problems import system_error

WINDOWS = SimpleNamespace(platform="win32")


@pytest.fixture
def no_shell(monkeypatch):
    monkeypatch.setattr(options, "sys", WINDOWS)


def test_her_own_words_are_not_expanded(here, monkeypatch):
    monkeypatch.setenv("PRIZE", "expanded")
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["cribsheets", "init", "--name", "The $PRIZE Peggers"])
    main(standalone_mode=False)
    assert "The $PRIZE Peggers" in (here / "club.toml").read_text(encoding="utf-8")


def test_a_wildcard_is_every_sheet_that_it_fits(no_shell, sheet):
    for name in ("b [2].csv", "a [2].csv", "~$a [2].csv", "c 2.csv"):
        sheet("", name=name)
    assert options.paths_meant(["* [2].csv", "z*.csv"]) == tuple(
        map(Path, ["a [2].csv", "b [2].csv", "z*.csv"])
    )
    assert options.path_meant("c*.csv") == "c 2.csv"
    with pytest.raises(click.BadParameter, match="fits 3 files"):
        options.path_meant("*.csv")


def test_home_and_variables_are_expanded_unless_a_file_is_so_named(
    no_shell, here, sheet, monkeypatch
):
    for variable in ("HOME", "USERPROFILE", "PRIZE"):
        monkeypatch.setenv(variable, str(here))
    sheet("", name="$PRIZE.csv")
    typed = ["~/a.csv", "$PRIZE/b.csv", "$PRIZE.csv"]
    assert options.paths_meant(typed) == (here / "a.csv", here / "b.csv", Path("$PRIZE.csv"))


def test_where_a_shell_has_been_nothing_is_expanded_twice(sheet, monkeypatch):
    monkeypatch.setattr(options, "sys", SimpleNamespace(platform="darwin"))
    sheet("", name="a.csv")
    assert options.paths_meant(["*.csv", "~"]) == (Path("*.csv"), Path("~"))


@pytest.mark.parametrize(
    "command", [["hand", "5H", "5D", "5C", "JS", "--cut", "5S"], ["email", "--help"]]
)
def test_a_closed_pipe_ends_the_command_quietly(command):
    script = f"""
import errno, io, os, stat, sys
from cribsheets.cli import main

class ClosedPipe(io.FileIO):
    def write(self, data):
        if stat.S_ISFIFO(os.fstat(1).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().write(data)

sys.stdout = io.TextIOWrapper(io.BufferedWriter(ClosedPipe(1, "w", closefd=False)))
main({command!r})
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_full_disk_is_not_taken_for_a_closed_pipe(monkeypatch):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys, "stdout", Full())
    with pytest.raises(OSError, match="No space"):
        output.show(["Ada"])


def test_a_page_is_opened_by_its_path(here, monkeypatch):
    opened = []
    monkeypatch.setattr(output, "sys", WINDOWS)
    monkeypatch.setattr(click, "launch", lambda path: opened.append(path) or 0)
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert output.open_file(Path("Renée", "standings.html"))
    assert opened == [str(here.resolve() / "Renée" / "standings.html")]


def test_the_system_s_sentence_gets_no_second_full_stop():
    fault = OSError(errno.EIO, "The device is not ready.")
    assert system_error(fault).found == "The computer refused: The device is not ready."
