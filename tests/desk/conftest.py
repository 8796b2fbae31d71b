from functools import cache
from pathlib import Path

import pytest

from cribsheets.desk import server as desk_server
from cribsheets.desk.register import Register
from cribsheets.desk.server import create_app
from cribsheets.desk.state import Desk
from tests.desk.secretary import Page
from tests.mail.conftest import ClubFolder, saved_passwords  # noqa: F401
from tests.mail.post_office import PostOffice

PORT = 8121
"""Only a name: Flask's test client opens no socket."""


@pytest.fixture(autouse=True)
def documents(tmp_path_factory, monkeypatch):
    """The Documents folder of a user who has nothing else."""
    user = tmp_path_factory.mktemp("user")
    (user / "Documents").mkdir()
    for variable in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(variable, str(user))
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: user / "Documents")
    return user / "Documents"


@pytest.fixture
def launched():
    """The files that the desk has asked the computer to open."""
    return []


@pytest.fixture
def desk(tmp_path_factory, launched, no_reports):
    def open_file(path):
        launched.append(path)
        return True

    register = Register(tmp_path_factory.mktemp("register"))
    desk = Desk(PORT, tmp_path_factory.mktemp("scratch"), register, open_file)
    yield desk
    if desk.phones:
        desk.phones.stop()
    register.leave()


@cache
def _app():
    """One app for every test's desk: compiling its routes takes longer than many a test."""
    app = create_app(None)
    app.config["SERVER_NAME"] = f"127.0.0.1:{PORT}"
    return app


@pytest.fixture
def stranger(desk):
    """A client that has not been given the key."""
    _app().extensions["desk"] = desk
    return _app().test_client()


@pytest.fixture
def client(stranger, desk):
    stranger.get(desk.address)
    return stranger


@pytest.fixture
def riverside(sheet, desk):
    """The open club. Its two nights leave Cyril on 7 game points, Dot 6, Ada 4 and Ben 2."""
    folder = ClubFolder(sheet)
    Path("inbox").mkdir()
    desk.open_club(Path.cwd())
    return folder


@pytest.fixture
def visit(client):
    return lambda address: Page(client, client.get(address, follow_redirects=True))


@pytest.fixture
def home(riverside, visit):
    return visit("/")


@pytest.fixture
def office(riverside):
    """A mail server of our own, which the club is set up for."""
    server = PostOffice()
    riverside.account(server.port)
    yield server
    server.close()


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def served(riverside, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(desk_server.signal, "signal", lambda number, handler: None)
    register = Register(tmp_path_factory.mktemp("register"))
    with desk_server.listening(Path.cwd(), 0, register, lambda path: True) as desk:
        yield desk


@pytest.fixture
def page(browser, served):
    """The desk's Home. An error in a script, or anything that the policy blocks, fails the test."""
    context = browser.new_context(permissions=["clipboard-read"])
    page, faults = context.new_page(), []
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("weberror", lambda fault: faults.append(fault.error))
    page.goto(served.address)
    yield page
    context.close()
    assert faults == []
