"""A file that has shrunk, or has a conflicted copy, is named and can be put right."""

import datetime
import email
import os
from dataclasses import replace
from pathlib import Path

import pytest

from cribsheets.club.roster import players_in, read_players
from tests.built_once import built_once
from tests.mail.post_office import PostOffice

NIGHT = "seasons/2026-27/2026-09-03.csv"
RULES = "seasons/2026-27/rules.toml"
POINTS = {"Ada": 2, "Cyril": 4, "Ben": 0, "Dot": 0}


@pytest.fixture(autouse=True)
@built_once
def played(run, night, no_reports):
    run("init", "--season", "2026-27", "--double-skunk", "4")
    run("players", "add", "Ada", "--email", "ada@example.org")
    run("import", night("2026-09-03.csv", "Ada,Ben,100", "Cyril,Dot,50"))


def roster():
    return {m.name: (m.email, m.send_email) for m in read_players(Path("players.csv")).members}


def first_lines(count):
    return lambda data: b"".join(data.splitlines(keepends=True)[:count])


DAMAGE = {
    "a night's last row": (NIGHT, first_lines(2)),
    "half a figure": (NIGHT, lambda data: data[: data.rindex(b"50") + 1]),
    "a whole night": (NIGHT, lambda data: b""),
    "a night of zero bytes": (NIGHT, lambda data: bytes(len(data))),
    "the members": ("players.csv", first_lines(1)),
    "an address": ("players.csv", lambda data: data.replace(b"ada@example.org", b"")),
    "the whole roster": ("players.csv", lambda data: b""),
    "the settings": ("club.toml", lambda data: b""),
    "half a setting": ("club.toml", lambda data: data[: data.index(b'season = "') + 12]),
    "the rules": (RULES, lambda data: b""),
    "half a rule": (RULES, lambda data: data[: data.rindex(b"double_skunk =") + 13]),
}


@pytest.mark.parametrize(("path", "damaged"), DAMAGE.values(), ids=DAMAGE)
def test_what_has_shrunk_is_named_and_put_back(run, problems, files, points, path, damaged):
    before = files()
    Path(path).write_bytes(damaged(before[path]))
    told = run("check", status=int(problems() != [("file-shrunk", "")])).stdout
    assert f"Put it back: run cribsheets restore {path}" in told
    run("restore", path)
    assert (files(), problems(), points()) == (before, [], POINTS)


@pytest.mark.parametrize("path", [NIGHT, RULES, "players.csv"])
def test_what_has_gone_is_put_back(run, files, path):
    before = files()
    Path(path).unlink()
    assert f"restore {path}" in run("check", status=int(path != NIGHT)).stdout
    run("restore", path)
    assert files() == before


def test_a_change_by_hand_counts_and_can_be_accepted(run, problems, points):
    Path(NIGHT).write_bytes(first_lines(2)(Path(NIGHT).read_bytes()))
    assert points() == {"Ada": 2, "Ben": 0}
    assert "has lost 1 of its 3 rows" in run("check").stdout
    run("restore", NIGHT, "--discard")
    assert (problems(), points()) == ([], {"Ada": 2, "Ben": 0})
    run("undo")
    run("restore", NIGHT)
    assert points() == POINTS


def test_a_correction_saved_by_excel_is_no_damage(problems):
    text = Path(NIGHT).read_text("utf-8-sig")
    Path(NIGHT).write_text(text.replace(",", ";").replace("100", "9"), "utf-16")
    assert problems() == []


def test_an_emptied_roster_is_still_named_after_an_import_has_filled_it(run, night, problems):
    Path("players.csv").write_text("Name\n", "utf-8")
    run("import", night("2026-09-10.csv", "Ada,Ben,90", "Cyril,Dot,95"))
    assert problems() == [("file-shrunk", "")]
    run("players", "add", "Eve")
    run("restore", "players.csv")
    assert roster()["Ada"] == ("ada@example.org", True)
    assert set(roster()) == {"Ada", "Ben", "Cyril", "Dot", "Eve"}


@pytest.mark.parametrize("path", ["players.csv", "club.toml", "../players.csv", "nothing.csv"])
def test_a_sound_file_is_not_restored(run, path):
    assert "[nothing-to-restore]" in run("restore", path, status=1).stderr


@pytest.mark.parametrize(
    ("original", "copy"),
    [
        ("players.csv", "players-LAPTOP.csv"),
        ("players.csv", "players (Pat's conflicted copy 2026-09-04).csv"),
        ("players.csv", "players 2.csv"),
        ("players.csv", "players.sync-conflict-20260904-101500-ABCDEFG.csv"),
        ("club.toml", "club (1).toml"),
        (RULES, "seasons/2026-27/rules-LAPTOP.toml"),
        (NIGHT, "seasons/2026-27/2026-09-03-LAPTOP.csv"),
        ("history/sheets.json", "history/sheets-LAPTOP.json"),
    ],
)
def test_a_conflicted_copy_is_named_and_stops_a_mailing(run, problems, files, original, copy):
    before = files()
    Path(copy).write_bytes(Path(original).read_bytes())
    assert problems() == [("stray-sheet" if original == NIGHT else "conflicted-copy", "")]
    assert Path(copy).name in run("email", status=1).stderr
    run("restore", copy, "--discard")
    assert (files(), problems()) == (before, [])
    run("email")


@pytest.mark.parametrize(("choice", "address"), [([], "new"), (["--discard"], "ada")])
def test_an_opt_out_in_either_copy_stands(run, sheet, choice, address):
    run("players", "add", "Ben", "--email", "do not email")
    rows = ["Ada,new@example.org,no", "Ben,,", "Cyril,,", "Dot,,"]
    run("restore", sheet("Name,Email,Send email", *rows, name="players-LAPTOP.csv"), *choice)
    assert roster() == {
        "Ada": (f"{address}@example.org", False),
        "Ben": ("", False),
        "Cyril": ("", True),
        "Dot": ("", True),
    }


@pytest.fixture
def office():
    office = PostOffice()
    account = f'sender = "pat@example.org"\nhost = "127.0.0.1"\nport = {office.port}\n'
    with Path("club.toml").open("a", encoding="utf-8") as settings:
        settings.write(f'\n[email]\n{account}security = "none"\n')
    yield office
    office.close()


@pytest.mark.parametrize("damage", ["emptied", "deleted", "split by a synced folder"])
def test_nobody_is_mailed_twice_for_a_damaged_log(run, office, problems, damage):
    run("email", "--send", "--yes")
    (log,) = Path("history/mail").glob("*.jsonl")
    if damage == "split by a synced folder":
        copy = log.rename(log.with_stem(f"{log.stem}-LAPTOP"))
        log.touch()
        run("restore", "--discard", copy)
    else:
        log.unlink() if damage == "deleted" else log.write_bytes(b"")
        assert problems() == [("file-shrunk", "")]
        assert "[file-shrunk]" in run("email", "--send", "--yes", status=1).stderr
        run("restore", log)
    run("email", "--send", "--yes")
    assert (problems(), office.addresses) == ([], ["ada@example.org"])


def bcc():
    draft = email.message_from_bytes(Path("reports/email/draft.eml").read_bytes())
    return draft["Bcc"]


@pytest.fixture
def eve_opted_out(run, sheet):
    listed = sheet("Name,Email,Send email", "Eve,eve@example.org,no", name="list.csv")
    run("players", "import", listed)


def test_no_email_goes_from_a_roster_that_is_cut_short(run, eve_opted_out):
    data = Path("players.csv").read_bytes()
    Path("players.csv").write_bytes(data[: data.index(b"eve@example.org") + 15])
    assert "[file-shrunk]" in run("email", status=1).stderr
    run("restore", "--discard", "players.csv")
    assert roster()["Eve"] == ("eve@example.org", False)


def test_an_opt_out_holds_for_someone_who_is_typed_back_in(run, eve_opted_out):
    run("players", "remove", "Eve")
    with Path("players.csv").open("a", encoding="utf-8") as file:
        file.write("Eve,eve@example.org\n")
    run("email")
    assert "ada@" in bcc() and "eve@" not in bcc()


def test_an_opt_out_outlives_an_emptied_roster_that_is_accepted(run, sheet, eve_opted_out):
    Path("players.csv").write_bytes(b"")
    run("restore", "--discard", "players.csv")
    sheet("Name", name="players.csv")
    run("players", "import", sheet("Name,Email", "Eve,eve@example.org", name="list.csv"))
    assert roster()["Eve"] == ("eve@example.org", False)


@pytest.mark.parametrize("damaged", [lambda data: b"", lambda data: data.split(b"\n", 1)[1]])
def test_undo_goes_on_past_a_roster_that_was_put_back(run, damaged):
    Path("players.csv").write_bytes(damaged(Path("players.csv").read_bytes()))
    run("restore", "players.csv")
    run("undo")
    run("undo")
    assert not Path(NIGHT).exists()


def test_an_empty_copy_of_the_roster_can_be_set_aside(run, problems):
    Path("players-LAPTOP.csv").touch()
    run("restore", "--discard", "players-LAPTOP.csv")
    assert problems() == []


@pytest.mark.parametrize("path", ["club.toml", "players.csv"])
def test_an_emptied_file_is_called_empty(run, said, path):
    Path(path).write_bytes(b"")
    assert "The file is empty." in said(run("check", status=1))


@pytest.mark.parametrize("left", [b"", b'format = 3\nseason = "20'])
def test_broken_settings_cannot_be_accepted_and_undo_goes_on_past_them(run, files, left):
    Path("club.toml").write_bytes(left)
    before = files()
    run("restore", "--discard", "club.toml", status=1)
    run("restore", "club.toml")
    run("undo")
    assert files() == before
    run("restore", "club.toml")


def test_a_later_format_is_never_put_back_to_ours(run):
    Path("club.toml").write_text("format = 99\n")
    assert "[later-format]" in run("restore", "club.toml", status=1).stderr


def test_a_password_in_the_settings_is_neither_copied_nor_shown(run):
    settings = Path("club.toml").read_text("utf-8")
    Path("club-LAPTOP.toml").write_text(settings, "utf-8")
    Path("club.toml").write_text(f'{settings}\n[email]\npassword = "muggins"\n', "utf-8")
    run("players", "add", "Eve")
    kept = [path.read_bytes() for path in Path("history").rglob("*.toml")]
    assert b"muggins" not in b"".join(kept) + run("check").stdout_bytes


def test_a_night_cut_in_a_row_is_named_first_with_no_other_advice(run, rows):
    data = Path(NIGHT).read_bytes()
    Path(NIGHT).write_bytes(data[: data.rindex(b"50")])
    lost, slip = rows("check", status=1)
    assert (lost["code"], lost["severity"]) == ("file-shrunk", "error")
    assert "settle that first" in slip["message"] and "Type" not in slip["message"]
    run("restore", "--discard", NIGHT)
    assert "Type where" in rows("check", status=1)[0]["message"]


def test_a_cut_night_does_not_stop_the_import_of_another(run, night):
    data = Path(NIGHT).read_bytes()
    Path(NIGHT).write_bytes(data[: data.rindex(b"50")])
    run("import", night("2026-09-10.csv", "Ada,Ben,90", "Cyril,Dot,95"))
    assert Path(NIGHT).with_stem("2026-09-10").exists()


def test_members_who_are_cut_off_are_not_taken_for_strangers(problems):
    Path("players.csv").write_bytes(first_lines(2)(Path("players.csv").read_bytes()))
    assert problems() == [("file-shrunk", "")]


def test_a_conflicted_copy_shows_what_differs(run, said):
    saved_by_excel = Path("players.csv").read_text("utf-8-sig").replace(",", ";")
    Path("players-LAPTOP.csv").write_text(saved_by_excel.replace("ada@", "new@"), "utf-16")
    told = said(run("check"))
    assert "Only in players.csv: Ada, ada@example.org Only in this copy: Ada, new@" in told
    assert "Ben" not in told and "will then be set aside" in told


def opting_ada_out(data):
    players = players_in(data, Path("players.csv"))
    ada, ben = players.find("Ada"), players.find("Ben")
    players = players.changing(ben, replace(ben, email="ben@example.org"))
    return players.changing(ada, replace(ada, send_email=False)).to_bytes()


BY_HAND = {
    "a score": (NIGHT, lambda data: data.replace(b"100", b"101")),
    "an opt-out": ("players.csv", opting_ada_out),
    "a member": ("players.csv", lambda data: data + b"Eve,eve@example.org\n"),
}


@pytest.mark.parametrize("job", ["report", "email"])
@pytest.mark.parametrize(("path", "edited"), BY_HAND.values(), ids=BY_HAND)
def test_an_edit_by_hand_that_was_seen_is_put_back(run, said, job, path, edited):
    whole = edited(Path(path).read_bytes())
    Path(path).write_bytes(whole)
    run(job)
    noon = datetime.datetime(2026, 9, 5, 12).timestamp()
    os.utime(Path("history/written", path), (noon, noon))
    Path(path).write_bytes(first_lines(2)(whole))
    assert "as cribsheets last saw it whole, and was made on 2026-09-05" in said(run("check"))
    run("restore", path)
    assert Path(path).read_bytes() == whole


def test_seeing_an_edit_is_no_change_to_undo(run, problems):
    Path(NIGHT).write_bytes(Path(NIGHT).read_bytes().replace(b"100", b"101"))
    run("report")
    assert "[edits-undone]" in run("undo").stderr
    assert (Path(NIGHT).exists(), problems()) == (False, [])


def test_an_opt_out_outlives_a_row_that_is_typed_over(run, eve_opted_out):
    data = Path("players.csv").read_bytes()
    Path("players.csv").write_bytes(data.replace(b"Eve,eve@", b"Flo,flo@"))
    run("report")
    run("players", "add", "Eve", "--email", "eve@example.org")
    assert roster()["Eve"] == ("eve@example.org", False)


@pytest.mark.parametrize("job", [("email",), ("season", "new", "2027-28")])
@pytest.mark.parametrize("damage", ["a night's last row", "the rules"])
def test_nothing_is_sent_or_finished_while_any_file_has_shrunk(run, files, job, damage):
    path, damaged = DAMAGE[damage]
    Path(path).write_bytes(damaged(Path(path).read_bytes()))
    before = files()
    assert f"Put it back: run cribsheets restore {path}" in run(*job, status=1).stderr
    assert files() == before
    run("restore", "--discard", path)
    run(*job)


@pytest.mark.parametrize("job", [("email",), ("season", "new", "2027-28")])
@pytest.mark.parametrize("damage", ["deleted", "deleted with its copy", "conflicted"])
def test_nor_while_a_night_is_missing_or_a_file_has_a_copy(run, night, files, job, damage):
    run("import", night("2026-09-10.csv", "Ada,Ben,90", "Cyril,Dot,95"))
    path = "players-LAPTOP.csv" if damage == "conflicted" else NIGHT
    if damage == "conflicted":
        Path(path).write_bytes(Path("players.csv").read_bytes())
    else:
        Path(NIGHT).unlink()
    if damage == "deleted with its copy":
        Path("history/written", NIGHT).unlink()
    before = files()
    assert f"cribsheets restore {path} --discard" in run(*job, status=1).stderr
    assert files() == before
    run("restore", path, "--discard")
    run(*job)
