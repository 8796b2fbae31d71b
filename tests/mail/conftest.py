import socket
import ssl

import keyring
import pytest
import trustme
from keyring.backend import KeyringBackend

from tests.mail.post_office import PostOffice

GAMES = "Winner,Loser,Loser's score,Big hands"
# Game points after the first night: Ada 4, Cyril 3, Ben 2, Dot 0.
FIRST = ["Ada,Ben,100,", "Cyril,Dot,80,Cyril 24", "Ada,Cyril,110,", "Ben,Dot,95,"]
# After the second: Cyril 7, Dot 6, Ada 4, Ben 2. The night itself goes Dot, Cyril, Ben, Ada.
SECOND = ["Dot,Ada,70,Dot 29", "Dot,Ben,85,", "Cyril,Ben,115,", "Cyril,Ada,101,"]
MEMBERS = [f"{name},{name.lower()}@example.org" for name in ("Ada", "Ben", "Cyril", "Dot")]


class ClubFolder:
    """Four members and two nights, until a test says otherwise."""

    def __init__(self, sheet):
        self._sheet = sheet
        self.settings()
        self.rules()
        self.members(*MEMBERS)
        self.night("2026-09-03", *FIRST)
        self.night("2026-09-10", *SECOND)

    def settings(self, *email, name="Riverside Peggers"):
        top = ["format = 1", f"name = '{name}'", 'season = "2026-27"']
        self._sheet(*top, *["[email]"] * bool(email), *email, name="club.toml")

    def account(self, port, security="none", user="", host="127.0.0.1"):
        where = [f'host = "{host}"', f"port = {port}", f'security = "{security}"']
        self.settings('sender = "Pat Lee <pat@example.org>"', *where, f'user = "{user}"')

    def rules(self, *lines):
        self._sheet(*lines, name="seasons/2026-27/rules.toml")

    def members(self, *rows):
        self._sheet("Name,Email,Send email,Guest", *rows, name="players.csv")

    def night(self, date, *rows, headings=GAMES):
        self._sheet(headings, *rows, name=f"seasons/2026-27/{date}.csv")


class MemoryKeyring(KeyringBackend):
    # Nothing but a test should ever choose this one.
    viable = False
    priority = 1

    def __init__(self):
        self.saved = {}

    def get_password(self, service, username):
        return self.saved.get((service, username))

    def set_password(self, service, username, password):
        self.saved[service, username] = password


@pytest.fixture(autouse=True)
def saved_passwords(monkeypatch):
    """Stands in for the system's keyring, here and in any process that a test starts."""
    backend = MemoryKeyring()
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.delenv("CRIBSHEETS_SMTP_PASSWORD", raising=False)
    return backend.saved


@pytest.fixture(autouse=True)
def no_look_ups(monkeypatch):
    resolve = socket.getaddrinfo

    def only_this_machine(host, *args, **settings):
        assert host == "127.0.0.1"
        return resolve(host, *args, **settings)

    monkeypatch.setattr(socket, "getaddrinfo", only_this_machine)
    for name in ("getfqdn", "gethostbyname", "gethostbyaddr"):
        monkeypatch.setattr(socket, name, lambda *args: pytest.fail("a name was looked up"))


@pytest.fixture
def club(sheet):
    return ClubFolder(sheet)


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def serve(club, authority, tmp_path_factory, monkeypatch):
    """Start a server and set the club up for it. Our test authority is trusted."""
    trusted = tmp_path_factory.mktemp("authority") / "ca.pem"
    authority.cert_pem.write_to_path(trusted)
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    started = []

    def serve(security="none", password=None, certificate=None):
        tls = None
        if security != "none":
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            (certificate or authority.issue_cert("127.0.0.1")).configure_cert(tls)
        started.append(PostOffice(security, tls, password))
        club.account(started[-1].port, security, "pat" if password else "")
        return started[-1]

    yield serve
    for office in started:
        office.close()


@pytest.fixture
def office(serve):
    return serve()


@pytest.fixture
def send(run):
    """Send without being asked. What was printed comes back on one line."""

    def send(*args, status=0):
        return " ".join(run("email", "--send", "--yes", *args, status=status).output.split())

    return send


@pytest.fixture
def no_workbook(monkeypatch):
    """Most of a sending's time goes on its attachment, which tests of delivery never open."""
    monkeypatch.setattr("cribsheets.report.writing.members_workbook", lambda *args: b"A workbook")


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("cribsheets.cli.email.can_ask", lambda: True)
