"""What only a real browser shows: the script, the policy on scripts, the keyboard and zoom."""

import socket
from pathlib import Path

import pytest

from cribsheets.desk import server
from cribsheets.desk.pages import MENU

HEAD = "Winner,Loser,Loser's score"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("h1").dispatchEvent(event);
}"""
UNLABELLED = """() => [...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
  .filter((box) => !box.labels.length && !box.ariaLabel).map((box) => box.name)"""


def follow(page, words):
    page.get_by_role("link", name=words).first.click()
    page.wait_for_load_state()


def button(page, words):
    return page.get_by_role("button", name=words).first


def test_it_listens_on_this_computer_only():
    with server.bound(0) as listener:
        assert (listener.family, listener.getsockname()[0]) == (socket.AF_INET, "127.0.0.1")


def test_a_saved_sheet_is_checked_again_by_itself(page, sheet, expect):
    follow(page, "Import a sheet")
    sheet(HEAD, "Ada,Ben,1O2", name="inbox/2026-09-17.csv")
    follow(page, "Check 2026-09-17.csv")
    expect(page.locator(".at-error")).to_have_text("1O2")
    sheet(HEAD, "Ada,Ben,102", name="inbox/2026-09-17.csv")
    button(page, "Store the night").dblclick()
    expect(page.locator(".notice")).to_contain_text("Added 17 September 2026 to season")
    button(page, "Undo").click()
    expect(page.locator(".notice")).to_contain_text("Took back: Import 17 September 2026")


def test_a_dropped_file_is_asked_about_and_stored(page, expect, points):
    follow(page, "Import a sheet")
    page.evaluate(DROP, ["week.csv", f"{HEAD}\nCyrill,Ben,100"])
    button(page, "It is Cyril").click()
    page.locator("input[type=date]").fill("2026-09-17")
    button(page, "That is my answer").click()
    button(page, "Store the night").click()
    expect(page.locator(".notice")).to_be_focused()
    assert points()["Cyril"] == 9


def test_the_preview_follows_its_options_and_prints(page, expect):
    follow(page, "Print cards")
    preview = page.frame_locator("iframe")
    expect(preview.locator(".boxes")).to_have_count(4)
    page.get_by_label("How many").fill("9")
    expect(preview.locator(".boxes")).to_have_count(9)
    page.evaluate("frames.preview.print = () => { document.title = 'Printed' }; null")
    button(page, "Print").click()
    expect(page).to_have_title("Printed")
    page.evaluate("document.title = ''")
    page.keyboard.press("Control+p")
    expect(page).to_have_title("Printed")


def test_the_email_is_copied_and_sent(office, page, expect):
    follow(page, "Email the standings")
    page.get_by_label("Your own words").fill("Bring cake.")
    button(page, "Copy it into").click()
    button(page, "Copy the message").click()
    assert "Bring cake." in page.evaluate("navigator.clipboard.readText()")
    follow(page, "Go back")
    button(page, "Send it from").click()
    button(page, "Send 4 messages").dblclick()
    expect(page.locator("h1")).to_have_text("Sent 4 messages")
    page.reload()
    assert len(office.received) == 4


def test_the_picture_and_the_text_are_copied(page, expect):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    follow(page, "Share")
    button(page, "Copy the picture").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    width = """async () => {
      const [item] = await navigator.clipboard.read();
      return (await createImageBitmap(await item.getType("image/png"))).width;
    }"""
    assert page.evaluate(width) == 1080
    button(page, "Copy the text").click()
    assert "\n1st Cyril, 7 game points\n" in page.evaluate("navigator.clipboard.readText()")


def test_the_evening_is_drawn_and_shown(page, expect):
    follow(page, "The evening")
    button(page, "Tick everyone").click()
    expect(page.get_by_text("4 ticked")).to_be_visible()
    button(page, "Make the draw").click()
    with page.expect_popup() as board:
        follow(page, "Show the scoreboard")
    expect(board.value.locator("main")).to_contain_text("Cyril")


def test_a_member_is_added_by_keyboard_alone(page, expect):
    def tab_to(words):
        for _ in range(30):
            page.keyboard.press("Tab")
            if (
                page.evaluate("(f => (f.labels?.[0] ?? f).innerText)(document.activeElement)")
                == words
            ):
                assert (
                    page.evaluate("getComputedStyle(document.activeElement).outlineWidth") == "4px"
                )
                return
        pytest.fail(f"{words} cannot be reached")

    tab_to("Members")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    tab_to("A new member’s name")
    page.keyboard.type("Eve\n")
    expect(page.locator(".notice")).to_contain_text("Added Eve")
    tab_to("Undo")


def test_every_screen_fits_at_double_size_and_labels_its_boxes(page, sheet, served):
    sheet(HEAD, "Ada,Ben,1O2", name="inbox/2026-09-17.csv")
    page.set_viewport_size({"width": 640, "height": 360})
    screens = page.locator("nav a").evaluate_all("links => links.map(link => link.pathname)")
    assert len(screens) == len(MENU.keys() - {"money"})  # The club has no pools.
    screens += ["/import/check", "/print/cards/player", "/print/sheet", "/email/copy", "/changes"]
    screens += ["/email/account", "/members/member?name=Ada", "/nights/night?night=2026-09-10"]
    screens += ["/settings/rules", "/welcome", "/welcome/new", "/welcome/find"]
    screens += ["/money", "/money/pools", "/money/pool?usual=kitty"]
    for screen in screens:
        assert page.goto(f"http://127.0.0.1:{served.port}{screen}").ok
        assert page.evaluate("document.documentElement.scrollWidth") <= 640, screen
        assert page.evaluate(UNLABELLED) == [], screen


CUT_OFF = """() => [...document.querySelectorAll("main td, main th")]
  .filter((cell) => /\\d/.test(cell.innerText) && cell.checkVisibility())
  .filter((cell) => !cell.closest(".sheet-picture"))  // It is a spreadsheet, and scrolls like one.
  .filter((cell) => {
    const text = document.createRange();
    text.selectNodeContents(cell);
    const right = text.getBoundingClientRect().right - 1;
    for (let box = cell; box; box = box.parentElement) {
      const clips = getComputedStyle(box).overflowX !== "visible";
      if (clips && right > box.getBoundingClientRect().right) return true;
    }
    return right > document.documentElement.clientWidth;
  })
  .map((cell) => cell.innerText)"""


@pytest.mark.parametrize("width", [1280, 1024, 1280 // 2, 1024 // 2])
def test_no_figure_is_cut_off(page, riverside, sheet, served, width):
    names = ["Bartholomew Featherstonehaugh-Cholmondeley", "Hubert Wolfeschlegelsteinhausen", "Al"]
    games = [f"{names[0]},{names[1]},10,{names[0]} 29", f"{names[0]},Al,5,", f"Al,{names[1]},99,"]
    riverside.members(*(f"{name},{name.split()[-1]}2026@example.org" for name in names))
    riverside.rules(
        'currency = "$"', "[[pools]]", 'name = "Kitty"', "stake = 500", "places = [2,1]"
    )
    for day in ("03", "10"):
        riverside.night(f"2026-09-{day}", *games)
    sheet(HEAD, f"{names[1]},{names[0]},3", name="inbox/2026-09-17.csv")
    page.set_viewport_size({"width": width, "height": 700})
    screens = ["/", "/import/check", "/email", "/email/copy", "/members", "/nights", "/money"]
    screens += ["/nights/night?night=2026-09-10", "/records/careers", "/records/awards"]
    screens += ["/records/part?period=2026-09", "/money/pool/check?name=Pot&stake=900&places=1"]
    for screen in screens:
        assert page.goto(f"http://127.0.0.1:{served.port}{screen}").ok
        assert page.locator("main td").count(), screen
        assert page.evaluate(CUT_OFF) == [], screen
        assert page.evaluate("document.documentElement.scrollWidth") <= width, screen


def test_home_takes_a_dropped_file_and_sees_one_saved_to_the_inbox(page, sheet, expect):
    sheet(HEAD, "Ada,Ben,102", name="inbox/2026-09-17.csv")
    expect(page.locator(".actions")).to_contain_text("1 sheet waiting")
    page.wait_for_load_state()
    page.evaluate(DROP, ["2026-09-24.csv", f"{HEAD}\nCyril,Ben,100"])
    expect(page.locator("h1")).to_have_text("Import 2026-09-24.csv")


def test_the_ticks_and_the_cards_agree_after_going_back(page, expect):
    follow(page, "Print cards")
    page.get_by_text("Only some members").click()
    cards = page.frame_locator("iframe").locator("body")
    for name in ("Ada", "Ben"):
        page.get_by_label(name).check()
    expect(cards).not_to_contain_text("Cyril")
    follow(page, "Members")
    page.go_back()
    page.get_by_text("Only some members").click()
    for name in ("Ada", "Ben"):
        expect(page.get_by_label(name)).to_be_checked()
        expect(cards).to_contain_text(name)
    expect(cards).not_to_contain_text("Cyril")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Season 2026-27")


def test_a_long_name_upsets_neither_home_nor_the_payouts(page, riverside):
    name = "Wolfgang Schlegelsteinhausenbergerdorff"
    riverside.rules("[[pools]]", 'name = "Kitty"', "stake = 5", "places = [3, 1]")
    riverside.night("2026-09-17", f"{name},Ben,70", "Cyril,Dot,99", headings=HEAD)
    page.set_viewport_size({"width": 1024, "height": 768})
    page.reload()
    page.locator(".actions .waiting").evaluate("(badge, name) => badge.append(' ', name)", name)
    assert page.evaluate("document.documentElement.scrollWidth") <= 1024
    assert len({link.bounding_box()["y"] for link in page.locator("nav a").all()}) == 1
    page.set_viewport_size({"width": 512, "height": 768})
    follow(page, "Money")
    assert len({sum_.bounding_box()["x"] for sum_ in page.locator(".envelopes .number").all()}) == 1


def test_a_cell_is_corrected_by_clicking_it_and_typing(page, sheet, expect):
    sheet(HEAD, "Ada,Ben,", "Cyril,Dot,99", name="inbox/2026-09-17.csv")
    page.reload()
    follow(page, "Import a sheet")
    page.locator("td.at-error").click()
    expect(page.get_by_label("What should cell C2 be?")).to_be_focused()
    page.keyboard.type("102")
    page.keyboard.press("Enter")
    expect(page.locator("td.corrected")).to_have_text("102")
    page.locator("td", has_text="99").click()
    expect(page.get_by_label("What should cell C3 be?")).to_be_focused()
    page.keyboard.type("98")
    page.keyboard.press("Enter")
    expect(page.locator("td.corrected").last).to_have_text("99 98")
    button(page, "Store the night").click()
    expect(page.locator(".notice")).to_contain_text("Added 17 September 2026")
    assert "Ada,Ben,102" in Path("seasons/2026-27/2026-09-17.csv").read_text("utf-8")


def test_printing_cards_chooses_the_sheet_to_type_into_and_a_preview_does_not(page, expect):
    follow(page, "Print")
    follow(page, "Tally sheet")
    with page.expect_response("**/page?*games=3*"):
        page.get_by_label("Games across it").fill("3")
    page.keyboard.press("Enter")
    assert not Path("history/printed.json").exists()
    with page.expect_response("**/print/cards/tally"):
        page.get_by_role("button", name="Print", exact=True).click()
    expect(page.get_by_label("Games across it")).to_have_value("3")
    page.goto(page.url.replace("cards/tally", "sheet"))
    expect(page.get_by_label("Like what you last printed: tally sheet")).to_be_checked()
