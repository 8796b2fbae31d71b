"""The way that needs no set-up."""

import os
import sys
from email import message_from_bytes, policy

import openpyxl
import pytest

from tests.mail.conftest import MEMBERS, SECOND

BCC = ["ada@example.org", "dot@example.org"]
PASTED = """async () => {
  const [item] = await navigator.clipboard.read();
  const read = async type => [type, await (await item.getType(type)).text()];
  return Object.fromEntries(await Promise.all(item.types.map(read)));
}"""


@pytest.fixture
def mixed(club):
    club.members(MEMBERS[0], "Ben,ben@example.org,no", "Cyril", MEMBERS[3], "Eve,dot@example.org")


@pytest.fixture
def page(browser):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    yield context.new_page()
    context.close()


def draft_in(folder):
    return message_from_bytes((folder / "draft.eml").read_bytes(), policy=policy.default)


def test_with_no_set_up_it_writes_a_draft_and_says_who_is_left_out(mixed, run, here):
    said = run("email", "--subject", "Week two", "--message", "Well played.").stdout
    assert said.startswith("No address: Cyril.\nOpted out: Ben.\nNothing was sent.")
    out = here / "reports" / "email"
    draft = draft_in(out)
    assert [to.addr_spec for to in draft["Bcc"].addresses] == BCC
    assert (draft["X-Unsent"], draft["Subject"], draft["To"]) == ("1", "Week two", None)
    assert draft["Date"] and draft["Message-ID"]
    for kind in ("plain", "html"):
        body = draft.get_body([kind]).get_content()
        assert "Well played." in body and "Cyril" in body
        assert "You are" not in body and "example.org" not in body
    (attachment,) = draft.iter_attachments()
    assert attachment.get_content() == (out / "standings-for-members.xlsx").read_bytes()


def test_a_malformed_address_is_named_and_the_draft_still_written(club, run, here):
    club.members("Ada,ada at example.org", *MEMBERS[1:])
    assert "Ada is left out" in run("email", "--out", "mail", status=1).stderr
    assert len(draft_in(here / "mail")["Bcc"].addresses) == 3
    assert "Ada is left out" in (here / "mail" / "preview.html").read_text(encoding="utf-8")


def test_faulty_mail_settings_do_not_bar_the_draft(club, run, here):
    club.settings('sender = "pat@example.org"', 'port = "?"')
    run("email", "--out", "mail")
    assert draft_in(here / "mail")["From"] == "pat@example.org"


def test_the_preview_warns_when_these_standings_have_gone_already(office, run, send, here):
    send()
    assert "already been sent to 4 addresses" in run("email", "--out", ".").stdout
    assert "already been sent to 4" in (here / "preview.html").read_text(encoding="utf-8")


def test_her_own_workbook_is_not_replaced(club, run, here):
    (here / "hers").mkdir()
    openpyxl.Workbook().save("hers/standings-for-members.xlsx")
    hers = (here / "hers" / "standings-for-members.xlsx").read_bytes()
    assert "[would-overwrite]" in run("email", "--out", "hers", status=1).stderr
    assert (here / "hers" / "standings-for-members.xlsx").read_bytes() == hers


def test_outside_a_club_it_says_how_to_start_one(run):
    assert "cribsheets init" in run("email", status=1).stderr


def test_before_the_first_night_there_is_nothing_to_send(run, here):
    run("init")
    assert "import" in run("email", status=1).stderr
    assert not (here / "reports" / "email").exists()


@pytest.mark.parametrize("allowed", [True, False], ids=["clipboard", "selection"])
def test_the_buttons_copy(mixed, run, here, page, allowed):
    run("email", "--out", "mail", "--subject", 'Ada & "Ben" <3', "--message", "Well played, 李明.")
    page.goto((here / "mail" / "preview.html").as_uri())
    if not allowed:
        page.evaluate("() => { navigator.clipboard.write = () => Promise.reject() }")

    def copied(what):
        button = page.get_by_role("button", name=f"Copy {what}")
        button.click()
        button.locator("+ [role=status]", has_text="Copied").wait_for()
        return page.evaluate(PASTED)

    assert copied("the addresses")["text/plain"].strip() == ", ".join(BCC)
    page.get_by_text("Outlook on a computer").click()
    assert copied("them for Outlook")["text/plain"].strip() == "; ".join(BCC)
    assert copied("the subject")["text/plain"].strip() == 'Ada & "Ben" <3'
    assert copied("the path")["text/plain"].strip() == str(
        here.resolve() / "mail" / "standings-for-members.xlsx"
    )
    message = copied("the message")
    assert "Well played, 李明." in message["text/plain"]
    assert "example.org" not in "".join(message.values())

    page.set_content("<div contenteditable>")
    page.click("div")
    page.keyboard.press("ControlOrMeta+V")
    page.locator("table table").first.wait_for()
    assert page.locator("table table").count() == 2
    assert page.locator("table table > tbody > tr").last.inner_text().split()[:2] == ["4", "Ben"]
    assert page.locator("h1").evaluate("h => getComputedStyle(h).color") == "rgb(31, 77, 58)"


def test_the_message_fits_a_small_phone(club, office, send, page):
    name = "Wolfeschlegelsteinhausenbergerdorffsenior"
    club.members(*MEMBERS, f"{name},wolf@example.org")
    club.night("2026-09-10", *SECOND, *(f"{name},Ben,{peg}," for peg in range(60, 90)))
    send("--to", "wolf@example.org", "--message", "https://example.org/" + "pegs" * 30)
    page.set_viewport_size({"width": 320, "height": 640})
    page.set_content(office.received[0].html)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    fills = page.locator("table table > tbody > tr").evaluate_all(
        "rows => rows.map(row => getComputedStyle(row).backgroundColor != 'rgba(0, 0, 0, 0)')"
    )
    assert fills == [
        name in row for row in page.locator("table table > tbody > tr").all_inner_texts()
    ]


def test_the_letter_keeps_its_width_where_max_width_is_ignored(club, office, send, page):
    send("--to", "ada@example.org")
    page.set_viewport_size({"width": 1400, "height": 800})
    page.set_content(office.received[0].html.replace("max-width", "unknown"))
    assert page.locator("h1").bounding_box()["width"] == 600


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux allows such a name.")
def test_a_folder_whose_name_is_not_utf_8(club, run, here):
    out = here / os.fsdecode(b"Ren\xe9e")
    run("email", "--out", out, "--message", os.fsdecode(b"Caf\xe9 night"))
    assert "Ren\ufffde" in (out / "preview.html").read_text(encoding="utf-8")
    assert " night" in draft_in(out).get_body(["plain"]).get_content()
