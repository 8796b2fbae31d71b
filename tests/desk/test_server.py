"""The real command, as a process of its own."""

import http.cookiejar
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
from pathlib import Path

import pytest

from cribsheets.cli.club import _open_file
from cribsheets.club.starting import OPEN_THE_CLUB, launcher
from cribsheets.desk.register import Register, scratch_folder
from cribsheets.desk.server import listening

COMMAND = [sys.executable, "-m", "cribsheets", "desk", "--no-open"]
WITH_AN_EMAIL_IN_HAND = """
import pathlib, threading, time
from cribsheets.desk.register import Register
from cribsheets.desk.server import listening

def send():
    desk.closed.wait()
    time.sleep(1)
    pathlib.Path("sent").touch()

with listening(None, 0, Register(pathlib.Path("register")), bool) as desk:
    desk.sender = threading.Thread(target=send, daemon=True)
    desk.sender.start()
    print(desk.scratch, flush=True)
    desk.wait_until_closed()
"""
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


def ended_by(name, folder):
    """The temporary folder of a desk that was sending an email when it got this signal."""
    command = [sys.executable, "-c", WITH_AN_EMAIL_IN_HAND]
    env = {**os.environ, "TMPDIR": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            scratch = Path(process.stdout.readline().strip())
            process.send_signal(getattr(signal, name))
            process.wait(timeout=60)
        finally:
            process.kill()
    return scratch


def test_it_starts_is_found_again_and_closes(club, run):
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=[\w-]{32}", address)
            key = address.partition("=")[2].encode()
            assert not any(key in path.read_bytes() for path in Path().rglob("*") if path.is_file())
            assert run("desk", "--no-open").stdout == f"{address}\n"

            cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
            opener = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))
            page = opener.open(address).read().decode()
            assert "Riverside" in page
            form = {"form_key": re.search(r'name="form_key" value="(.*?)"', page)[1]}
            close = urllib.parse.urljoin(address, "/close")
            assert b"is closed" in opener.open(close, urllib.parse.urlencode(form).encode()).read()
            assert process.wait(timeout=30) == 0
        finally:
            process.kill()


def test_a_port_that_is_taken_is_a_message(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("desk", "--no-open", "--port", taken.getsockname()[1], status=1)
    assert "[port-in-use]" in result.stderr


def test_the_register_knows_a_running_desk_by_its_club_and_port(tmp_path):
    running, asking, address = Register(tmp_path), Register(tmp_path), "http://127.0.0.1:5/?key=k"
    running.enter(address, Path("a"))
    assert asking.running_desk(Path("a")) == asking.running_desk(Path("a"), 5) == address
    assert asking.running_desk(Path("a"), 6) is asking.running_desk(None) is None
    (note,) = tmp_path.glob("desks/*.json")
    left_behind = note.read_bytes()
    running.leave()
    note.write_bytes(left_behind)  # as a desk that was killed would
    assert asking.running_desk(Path("a")) is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_she_can_read_the_key(tmp_path):
    register = Register(tmp_path)
    register.enter("http://127.0.0.1:5/?key=k", None)
    assert [note.stat().st_mode & 0o077 for note in tmp_path.glob("desks/*.json")] == [0]
    register.leave()


@needs_posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_however_it_ends_the_email_in_hand_is_finished(here, name):
    assert not ended_by(name, here).exists()
    assert Path("sent").exists()


@needs_posix
def test_only_what_a_killed_desk_left_is_cleared(here, sheet, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(here))
    hers = here / sheet("Ada", name="cribsheets-notes/list.txt")
    with scratch_folder() as running:
        assert Path(tempfile.mkdtemp()).resolve().parent == running
        left = ended_by("SIGKILL", here)
        assert left.is_dir()
        ended_by("SIGTERM", here)
        assert set(here.glob("cribsheets-*")) == {running, hers.parent}
    assert hers.exists()


def test_opening_the_desk_repairs_the_launcher(club, here):
    name, gone = launcher(sys.platform, str(here / "gone"), OPEN_THE_CLUB)
    Path(name).write_bytes(gone)
    with listening(Path.cwd(), 0, Register(here / "register"), bool):
        assert Path(name).read_bytes() == launcher(sys.platform, sys.executable, OPEN_THE_CLUB)[1]


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for xdg-open")
@pytest.mark.parametrize(("status", "opened"), [(0, True), (3, False)])
def test_a_file_that_does_not_open_is_noticed(here, sheet, monkeypatch, status, opened):
    (here / sheet("#!/bin/sh", f"exit {status}", name="xdg-open")).chmod(0o755)
    monkeypatch.setenv("PATH", str(here))
    assert _open_file(here / "scores.xlsx") is opened
