"""Encryption, logins, and what each kind of failure says to change."""

import errno
import socket
import threading

import keyring
import pytest
import trustme
from keyring.backends import fail

from cribsheets.core.problems import Place, Stop
from cribsheets.mail import connection
from cribsheets.mail.connection import read_account

pytestmark = pytest.mark.usefixtures("no_workbook")

SECRET = "fifteen-two-31"
TRIAL = ("--to", "ada@example.org")
ENCRYPTED = ["starttls", "tls"]
SOUND = {"sender": "pat@example.org", "host": "mail.example.org"}


@pytest.fixture
def password(monkeypatch):
    monkeypatch.setenv("CRIBSHEETS_SMTP_PASSWORD", SECRET)


@pytest.mark.parametrize("security", ["none", *ENCRYPTED])
def test_it_logs_in_and_the_password_is_written_nowhere(serve, send, password, here, security):
    office = serve(security, SECRET)
    said = send("--out", "mail")
    assert office.logins == [("pat", SECRET)]
    assert [mail.encrypted for mail in office.received] == [security != "none"] * 4
    assert "You are 1st" in office.mail_to("cyril@example.org").text
    files = [path.read_bytes() for path in here.rglob("*") if path.is_file()]
    everything = [said.encode(), *files, *(mail.raw for mail in office.received)]
    assert not any(SECRET.encode() in data for data in everything)


@pytest.mark.parametrize("security", ENCRYPTED)
@pytest.mark.parametrize("flaw", ["unknown authority", "another name"])
def test_a_bad_certificate_is_told_nothing(serve, send, password, authority, security, flaw):
    stranger, misnamed = trustme.CA().issue_cert("127.0.0.1"), authority.issue_cert("other.test")
    office = serve(security, SECRET, misnamed if flaw == "another name" else stranger)
    assert "[bad-certificate]" in send(status=1)
    assert office.logins == office.received == []


def test_a_private_authority_is_trusted_only_when_it_is_named(serve, send, monkeypatch):
    office = serve("starttls")
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    assert "gone.pem: error [bad-certificate]" in send(status=1)
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "cannot be trusted" in send(status=1)
    assert office.received == []


@pytest.mark.parametrize(
    ("offered", "asked", "code"),
    [("none", "starttls", "no-encryption"), ("none", "tls", "wrong-port")],
)
def test_there_is_no_falling_back_to_plain_text(club, serve, send, password, offered, asked, code):
    office = serve(offered, SECRET)
    club.account(office.port, asked, "pat")
    said = send(status=1)
    assert f"[{code}]" in said and "Check the port and the security" in said
    assert office.logins == office.received == []


@pytest.mark.parametrize("host", ["mail.example.org", "192.0.2.1", "localhost.example.org"])
def test_no_password_goes_unencrypted_to_another_machine(club, send, password, monkeypatch, host):
    attempts = []
    monkeypatch.setattr(socket, "create_connection", lambda *args: attempts.append(args))
    club.account(25, "none", "pat", host)
    assert "club.toml, row 8: error [unencrypted-password]" in send(status=1)
    assert attempts == []


def test_a_wrong_password_says_what_to_change_and_is_not_repeated(serve, send, password):
    serve("starttls", "another")
    said = send(status=1)
    assert "[login-refused]" in said and "app password" in said
    assert SECRET not in said


def test_a_password_need_not_be_ascii(serve, send, monkeypatch):
    office = serve("tls", "Crème£29")
    monkeypatch.setenv("CRIBSHEETS_SMTP_PASSWORD", "Crème£29")
    send(*TRIAL)
    assert office.logins == [("pat", "Crème£29")]


def test_with_no_password_and_no_terminal_it_names_the_variable(serve, send, monkeypatch):
    office = serve("tls", SECRET)
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    assert "set CRIBSHEETS_SMTP_PASSWORD" in send(status=1)
    assert office.connections == 0


def test_a_typed_password_is_remembered_only_if_right_and_wanted(
    serve, run, terminal, saved_passwords
):
    office = serve("tls", SECRET)
    command = ("email", "--send", "--yes", *TRIAL)
    run(*command, input="wrong\ny\n", status=1)
    assert SECRET not in run(*command, input=f"{SECRET}\nn\n").output
    assert saved_passwords == {}
    run(*command, input=f"{SECRET}\ny\n")
    assert "Password" not in run(*command).output
    assert saved_passwords == {("cribsheets:127.0.0.1", "pat"): SECRET}
    assert len(office.received) == 3


def test_a_stale_remembered_password_can_be_replaced(serve, run, terminal, saved_passwords):
    serve("tls", SECRET)
    saved_passwords["cribsheets:127.0.0.1", "pat"] = "last year's"
    result = run("email", "--send", "--yes", *TRIAL, input=f"{SECRET}\ny\n")
    assert "remembered was not accepted" in result.stderr
    assert list(saved_passwords.values()) == [SECRET]


def test_a_server_that_wants_a_login_says_to_set_user(club, serve, send):
    club.account(serve("starttls", SECRET).port, "starttls")
    said = send(status=1)
    assert "[sender-refused]" in said and "Authentication required" in said


@pytest.mark.parametrize(
    ("reply", "code"), [("553 Not yours", "sender-refused"), ("451 Slow down", "sending-limited")]
)
def test_a_sender_who_is_turned_down_is_told_once(office, send, reply, code):
    office.at_sender = reply
    assert send(status=1).count(f"[{code}]") == 1


@pytest.mark.parametrize("listening", [False, True], ids=["closed", "silent"])
def test_a_wrong_port_says_what_to_change(club, send, monkeypatch, listening):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
            monkeypatch.setattr(connection, "SECONDS", 0.2)
        club.account(port.getsockname()[1], "starttls")
        said = send(status=1)
    assert "club.toml, row 7: error [wrong-port]" in said and "port 587" in said


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (socket.gaierror(-2, "Name or service not known"), "Check the spelling of its name"),
        (OSError(errno.ENETUNREACH, "Network is unreachable"), "Network is unreachable"),
        (TimeoutError(), "no answer in time"),
    ],
)
def test_an_unreachable_host_says_what_to_change(club, send, monkeypatch, fault, words):
    def unreachable(address, timeout, source):
        assert 0 < timeout <= 60
        raise fault

    monkeypatch.setattr(socket, "create_connection", unreachable)
    club.account(587, "starttls")
    said = send(status=1)
    assert "club.toml, row 6: error [unreachable-host]" in said and words in said


def test_a_server_that_never_confirms_is_given_up_on(office, send, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(connection, "SECONDS", 0.5)
    office.after_data["ada@example.org"] = release.wait
    try:
        assert "[delivery-uncertain]" in send(status=1)
    finally:
        release.set()


def test_sending_with_no_settings_points_to_the_way_without(club, send):
    assert "from your own mail instead: run cribsheets email --open" in send(status=1)


@pytest.mark.parametrize(
    ("given", "port", "security"),
    [({}, 587, "starttls"), ({"port": 465}, 465, "tls"), ({"security": "tls"}, 465, "tls")],
)
def test_what_is_left_out_is_encrypted(given, port, security):
    account = read_account(SOUND | given, Place)
    assert (account.port, account.security) == (port, security)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("sender", "Pat"),
        ("sender", "pat@example.org\nBcc: ben@example.org"),
        ("host", "mail.example.org:587"),
        ("host", "mail..example.org"),
        ("host", ""),
        ("port", "587"),
        ("port", 70000),
        ("port", True),
        ("security", "ssl"),
        ("security", ["tls"]),
        ("user", 7),
        ("username", "pat"),
        ("password", SECRET),
    ],
)
def test_a_bad_setting_is_named(key, value):
    with pytest.raises(Stop) as stop:
        read_account(SOUND | {key: value}, Place)
    assert [(p.code, p.place) for p in stop.value.problems] == [("bad-email-settings", Place(key))]
    assert SECRET not in str(stop.value)
