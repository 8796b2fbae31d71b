"""Phones at the tables, on a listener at 127.0.0.1: what they can do, and all that they cannot."""

import csv
import http.client
import http.cookiejar
import re
import socket
import subprocess
import sys
import time
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from types import SimpleNamespace
from urllib.parse import urlencode, urljoin, urlsplit

import pytest

from cribsheets.desk import phones
from cribsheets.draw.entry_books import newest_entry
from cribsheets.entering.tables import TableKeys
from tests.nights import words
from tests.typist import type_cells

DAY = "2026-09-17"
FOLDER = Path("draw", DAY)
FOUR = ["Ada", "Ben", "Cyril", "Dot"]
SAVE = "Save the line"


def ask(address, form=None, headers=()):
    """The status and the page that a phone gets, with no redirect followed."""
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.hostname, url.port, timeout=60)
    body = None if form is None else urlencode(form, doseq=True)
    sent = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
    try:
        connection.request("GET" if body is None else "POST", f"{url.path}?{url.query}", body, sent)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def ticket(address):
    return re.search(r'name="game" value="(.*?)"', ask(address)[1])[1]


def result(address, peg, **more):
    """The form in which seat 1 wins the table's game."""
    return {"game": ticket(address), "winner": 0, "peg0": "", "peg1": peg, **more}


def games():
    with newest_entry(FOLDER).open(encoding="utf-8-sig") as sheet:
        return list(csv.DictReader(sheet))


def pegs():
    return [row["Score 2"] for row in games()]


def is_listening(address):
    url = urlsplit(address)
    with socket.socket() as probe:
        return probe.connect_ex((url.hostname, url.port)) == 0


@pytest.fixture
def evening(home):
    return home.follow("The evening").press("Make the draw", here=FOUR, rounds="3", date=DAY)


@pytest.fixture
def switched_on(evening):
    return evening.follow("Phones at the tables").press("Switch them on", address="127.0.0.1")


@pytest.fixture
def table(switched_on, desk):
    return desk.phones.keys.address


def test_they_are_off_until_she_switches_them_on_and_she_is_told_who_can_read(evening, desk):
    page = evening.follow("Phones at the tables")
    assert desk.phones is None
    assert "Others on that network could read the players’ names and scores" in page.text
    assert "If the phones cannot connect" in page.text


@pytest.mark.parametrize("address", ["0.0.0.0", "", "localhost"])
def test_only_one_of_this_computers_addresses_can_be_chosen(evening, desk, address):
    page = evening.follow("Phones at the tables").press("Switch them on", address=address)
    assert ("no longer has that address" in page.notice, desk.phones) == (True, None)


def test_a_big_hand_from_the_workbook_stays_when_its_table_sends_the_result(evening, desk):
    type_cells(FOLDER / "entry-1.xlsx", 2, {"Big hands": "Ada 29"})
    evening.follow("Phones at the tables").press("Switch them on", address="127.0.0.1")
    table = desk.phones.keys.address(1)
    ask(table, result(table, "100"))
    assert (games()[0]["Score 2"], games()[0]["Big hands"]) == ("100", "Ada 29")


def test_each_sign_has_its_own_tables_code(switched_on, table):
    signs = switched_on.visit(f"/evening/{DAY}/signs")
    assert signs.all("//figure/svg/title") == [table(1), table(1), table(2), table(2)]


def test_in_an_odd_rotation_the_last_table_has_a_sign_and_begins_in_round_2(home, desk):
    choices = {"here": FOUR, "others": "Eve", "move": "rotate", "rounds": "3", "date": DAY}
    evening = home.follow("The evening").press("Make the draw", **choices)
    evening.follow("Phones at the tables").press("Switch them on", address="127.0.0.1")
    last = desk.phones.keys.address(3)
    assert last in evening.visit(f"/evening/{DAY}/signs").all("//figure/svg/title")
    ask(last, result(last, "100"))
    assert [(row["Round"], row["Table"]) for row in games() if row["Score 2"]] == [("2", "3")]


def test_a_result_takes_two_taps_and_the_peg(browser, table):
    first, _, *second_round = games()[:4]
    phone = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True).new_page()
    phone.goto(table(1))
    phone.locator(".choice", has_text=first["Player 2"]).tap()
    phone.keyboard.type("90")
    said = f"Round 1: a skunk for {first['Player 2']}: 3 game points, spread +31."
    assert phone.locator("output").inner_text() == said
    confirm = phone.get_by_role("button", name="Confirm")
    assert confirm.bounding_box()["y"] + confirm.bounding_box()["height"] < 640
    confirm.tap()
    phone.wait_for_selector(".said")
    assert (games()[0]["Score 1"], games()[0]["Score 2"]) == ("90", "121")
    next_game = next(row for row in second_round if first["Player 1"] in row.values())
    seat = 1 if next_game["Player 1"] == first["Player 1"] else 2
    where = f"table {next_game['Table']}, seat {seat}, against {next_game[f'Player {3 - seat}']}"
    assert f"{first['Player 1']} Round 2: {where}" in words(phone.content())
    phone.get_by_role("link", name="The standings so far").tap()
    assert phone.locator("tbody th").first.inner_text() == first["Player 2"]
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    phone.context.close()


def test_a_big_hand_an_unfinished_game_and_a_slip(table, switched_on):
    hand = f"{games()[0]['Player 2']} 29"
    assert ask(table(1), result(table(1), 100, hand=hand))[0] == 303
    assert ask(table(2), {"game": ticket(table(2)), "on_a_slip": "yes"})[0] == 303
    assert ask(table(2), {"game": ticket(table(2)), "unfinished": "yes"})[0] == 303
    rows = games()
    assert (rows[0]["Big hands"], rows[1]["Score 1"], rows[3]["Score 1"]) == (
        hand,
        "",
        "unfinished",
    )
    assert "From the table: handed in on a slip" in switched_on.follow("See the results").text


def test_a_second_sending_changes_nothing_and_an_old_page_cannot_write_a_later_round(table):
    form = result(table(1), 100)
    assert [ask(table(1), form)[0] for _ in range(2)] == [303, 303]
    assert ask(table(1), form | {"peg1": 50})[0] == 409
    ask(table(1), result(table(1), 101))
    assert ask(table(1), form | {"peg1": 50})[0] == 409
    assert pegs() == ["100", "", "101", "", "", ""]


def test_a_key_sets_only_its_own_tables_current_game(table):
    ask(table(2), result(table(2), 100))
    later_at_two = result(table(2), 99)
    swapped = table(1).replace("/1/", "/2/")
    assert ask(swapped, later_at_two)[0] == 404
    assert ask(table(1), later_at_two)[0] == 409
    assert ask(table(1), result(table(1), 99) | {"game": "2" + ticket(table(1))[1:]})[0] == 409
    assert pegs() == ["", "100", "", "", "", ""]


@pytest.mark.parametrize(
    "wrong",
    [
        *({"peg1": peg} for peg in (121, -1, "", "x", "9" * 900)),
        *({"winner": winner} for winner in (2, -1, "")),
        {"peg2": 50},
        {"hand": "Nobody 29"},
    ],
)
def test_a_result_that_cannot_be_is_refused(table, wrong):
    assert ask(table(1), result(table(1), 100) | wrong)[0] == 409
    assert pegs() == [""] * 6


def test_her_entry_wins_whichever_comes_first_and_she_sees_what_was_sent(table, switched_on):
    round_ = switched_on.follow("See the results")
    late = result(table(2), 50)
    ask(table(1), result(table(1), 60))
    round_ = round_.press(SAVE, seat="1", peg="100").press(SAVE, seat="1", peg="101")
    ask(table(2), late)
    assert pegs()[:2] == ["100", "101"]
    told = round_.visit(f"/scores/{DAY}").all("//section[contains(@class, 'slips')]//li")
    assert [re.findall(r"on (\d+)", line) for line in told] == [["60", "100"], ["50", "101"]]


def test_they_reach_nothing_of_the_desk(table, desk):
    paths = ["/", f"/?key={desk.key}", "/members", "/static/desk.css", f"/scores/{DAY}", "/1/x"]
    assert {ask(urljoin(table(1), path))[0] for path in paths} == {404}
    assert ask(table(1), headers={"Host": "localhost"})[0] == 404
    pages = ask(table(1))[1] + ask(f"{table(1)}/standings")[1]
    assert not any(secret in pages for secret in (desk.key, desk.form_key, "@", "entry-"))


def test_sizes_and_rates_are_limited(table, monkeypatch):
    assert ask(table(1), result(table(1), 100, more="x" * phones.MOST_BYTES))[0] == 413
    now = phones.time.monotonic()
    monkeypatch.setattr(phones, "time", SimpleNamespace(monotonic=lambda: now))
    wrong = [ask(table(1) + "0")[0] for _ in range(phones.MOST_WRONG_A_MINUTE + 1)]
    assert wrong[-2:] == [404, 429]
    monkeypatch.setattr(phones, "MOST_A_MINUTE", 3)
    assert [ask(table(2))[0] for _ in range(4)] == [200, 200, 200, 429]
    assert pegs() == [""] * 6


def test_they_stop_when_the_night_is_stored(table, desk, run):
    for number in (1, 2) * 3:
        ask(table(number), result(table(number), 100 + number))
    address = table(1)
    run("import", newest_entry(FOLDER))
    assert not desk.phones.is_on
    desk.phones.stop()
    assert not is_listening(address)


@pytest.mark.parametrize("are_on", [True, False])
def test_the_keys_end_when_the_night_is_stored(switched_on, table, desk, run, are_on):
    for number in (1, 2) * 3:
        ask(table(number), result(table(number), 100 + number))
    old_key = desk.phones.keys.key(1)
    if not are_on:
        switched_on.press("Switch them off")
    run("import", newest_entry(FOLDER))
    again = switched_on.again().press("Switch them on", address="127.0.0.1")
    assert "print the signs again" in again.text
    assert ask(f"{desk.phones.keys.address(1).rpartition('/')[0]}/{old_key}")[0] == 404


def test_a_night_that_was_all_sent_by_phone_is_stored_as_sent(home, desk, rows):
    others = "\n".join(
        f"{name} Holt"
        for name in ("Eve", "Fred", "Gus", "Hilary", "Iris", "Jo", "Kit", "Lou", "Max")
    )
    evening = home.follow("The evening")
    evening = evening.press("Make the draw", here=FOUR, others=others, rounds="2", date=DAY)
    page = evening.follow("Phones at the tables").press("Switch them on", address="127.0.0.1")
    for peg, number in enumerate([*range(1, 7)] * 2, 100):
        address = desk.phones.keys.address(number)
        ask(address, result(address, peg))
    wins = Counter(row["Player 1"] for row in games() if row["Table"])
    page.visit(f"/scores/{DAY}").follow("Check and store").press("Store the night")
    night = rows("standings", "--night", DAY)
    assert len(night) == 13
    assert {row["player"]: row["wins"] for row in night if row["wins"]} == wins


def test_back_on_a_phone_brings_no_tap_into_the_next_round(browser, table):
    page = browser.new_page()
    page.goto(table(1))
    page.get_by_role("radio").first.check()
    page.keyboard.type("100")
    page.get_by_role("button", name="Confirm").click()
    page.get_by_text("Where next").wait_for()
    page.go_back()
    assert "Only the scorer can change it" in page.inner_text("body")
    assert not page.locator(":checked").count()
    page.close()


def test_they_stop_after_twelve_hours(table, desk, monkeypatch):
    later = time.monotonic() + 12 * 3600
    assert desk.phones.is_on
    monkeypatch.setattr(phones, "time", SimpleNamespace(monotonic=lambda: later))
    assert not desk.phones.is_on


def test_they_stop_when_she_opens_another_club(table, desk):
    desk.open_club(None)
    assert not is_listening(table(1))


def test_a_page_from_before_a_table_sent_neither_wipes_its_result_nor_its_hand(table, switched_on):
    before = switched_on.follow("See the results")
    hand = f"{games()[0]['Player 2']} 29"
    ask(table(1), result(table(1), 100, hand=hand))
    before.press("This game was not played")
    assert pegs()[0] == "100"
    before.press(SAVE, seat="1", peg="99")
    assert (pegs()[0], games()[0]["Big hands"]) == ("99", hand)


def test_switched_off_and_on_again_the_signs_still_serve(switched_on, table):
    off = switched_on.press("Switch them off")
    assert not is_listening(table(1))
    off.press("Switch them on", address="127.0.0.1")
    assert ask(table(1))[0] == 200


def test_they_send_nothing_once_the_evening_goes_on_in_excel(switched_on, table):
    form = result(table(1), 100)
    switched_on.follow("Back to the evening").press("Use Excel instead")
    assert ask(table(1), form)[0] == 410


def desk_with_phones_on(process):
    address = process.stdout.readline().strip()
    cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
    opener = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))
    key = re.search(r'name="form_key" value="(.*?)"', opener.open(address).read().decode())[1]

    def press(path, **form):
        opener.open(urljoin(address, path), urlencode({**form, "form_key": key}).encode()).read()

    press("/evening/phones-on", day=DAY, address="127.0.0.1")
    return press


def test_thirty_tables_at_once_lose_and_double_nothing_though_the_desk_is_killed(riverside, run):
    riverside.members(*(f"Player {chr(65 + n // 8)}{chr(97 + n % 8) * 3}" for n in range(60)))
    run("draw", "--rounds", "2", "--date", DAY, "--out", FOLDER)
    command = [sys.executable, "-m", "cribsheets", "desk", "--no-open"]
    confirmed, some_are_in = set(), Event()

    def send(number):
        try:
            if ask(address(number), forms[number])[0] == 303:
                confirmed.add(number)
        except (OSError, http.client.HTTPException):
            return
        if len(confirmed) >= 10:
            some_are_in.set()

    sendings = [number for number in range(1, 31) for _ in range(1 + number % 2)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            desk_with_phones_on(process)
            address = TableKeys.of(FOLDER).address
            forms = {number: result(address(number), 60 + number) for number in range(1, 31)}
            with ThreadPoolExecutor(len(sendings)) as room:
                room.map(send, sendings)
                assert some_are_in.wait(60)
                process.kill()
        finally:
            process.kill()
    assert all(pegs()[number - 1] == str(60 + number) for number in confirmed)

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            press = desk_with_phones_on(process)
            with ThreadPoolExecutor(len(sendings)) as room:
                list(room.map(send, sendings))
            press("/close")
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert confirmed == set(range(1, 31))
    assert pegs() == [str(peg) for peg in range(61, 91)] + [""] * 30
    assert not is_listening(address(1))
