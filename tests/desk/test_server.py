"""The real command, as a process of its own."""

import http.cookiejar
import re
import socket
import subprocess
import sys
import urllib.parse
import urllib.request
from pathlib import Path

import pytest

from cribsheets.desk.register import Register

COMMAND = [sys.executable, "-m", "cribsheets", "desk", "--no-open"]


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
