"""Make the README's pictures from the samples. Needs chromium and pdftoppm on PATH."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import FloatRect, Page, sync_playwright

PICTURES = Path(__file__).resolve().parent
ROOT = PICTURES.parents[1]
sys.path.insert(0, str(ROOT))

from cribsheets.core.request import Request  # noqa: E402
from cribsheets.desk.register import Register  # noqa: E402
from cribsheets.desk.server import listening  # noqa: E402
from cribsheets.importing.sample_club import start_sample_club  # noqa: E402
from tests.browser import find_chromium, launch  # noqa: E402

SHEET_WITH_SLIPS = """\
Who won,Who lost,Loser's peg
Ada,Ben,104
Cyril,Dora,1O2
Ben,Dora,88
Cyril,Ada,131
Dora,Ada,117
"""


def cribsheets(*args: object) -> None:
    call = [sys.executable, "-m", "cribsheets", *map(str, args)]
    done = subprocess.run(call, cwd=ROOT / "samples", capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def photograph(page: Page, source: Path, name: str, *crop: str) -> None:
    """The first printed page."""
    page.goto(source.as_uri())
    pdf = source.with_suffix(".pdf")
    page.pdf(path=pdf, prefer_css_page_size=True)
    call = ["pdftoppm", "-png", "-singlefile", "-r", "90", *crop, pdf, PICTURES / name]
    subprocess.run(call, check=True)


def type_a_card(page: Page, address: str) -> None:
    page.set_viewport_size({"width": 1280, "height": 760})
    page.goto(urljoin(address, "/scores/2026-10-22"))
    first, *others = json.loads(page.locator("#scores").get_attribute("data-names") or "")
    results = zip(others[::3], ("w88", "l104", "w119"), strict=False)
    page.keyboard.type(f"{first}\n" + "".join(f"{name}\n{result}\n" for name, result in results))
    page.wait_for_selector(".in-hand [aria-label='Line 4']")
    page.keyboard.type(others[1][0])
    page.screenshot(path=PICTURES / "typing.png")


def photograph_the_desk(page: Page, folder: Path) -> None:
    club = start_sample_club(folder / "club", Request()).folder
    with listening(club, 0, Register(folder / "register"), lambda path: False) as desk:
        page.set_viewport_size({"width": 1280, "height": 860})
        page.goto(desk.address)
        page.screenshot(path=PICTURES / "desk.png")
        type_a_card(page, desk.address)
        sheet = club / "inbox" / "2026-10-15.csv"
        sheet.write_text(SHEET_WITH_SLIPS, encoding="utf-8")
        page.set_viewport_size({"width": 1100, "height": 860})
        page.goto(urljoin(desk.address, f"/import/check?file=inbox/{sheet.name}"))
        above_the_foot = page.locator("footer").evaluate("foot => foot.offsetTop")
        shown: FloatRect = {"x": 0, "y": 0, "width": 1100, "height": above_the_foot - 20}
        page.screenshot(path=PICTURES / "import.png", full_page=True, clip=shown)


def main() -> None:
    if not find_chromium() or not shutil.which("pdftoppm"):
        sys.exit("The pictures need chromium and pdftoppm (poppler) on PATH.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        out, page = Path(folder), launch(playwright).new_page()
        cribsheets("cards", "--count", 1, "--out", out / "card.html")
        photograph(page, out / "card.html", "card", "-y", "18", "-H", "495")
        cribsheets("report", "season.xlsx", "--out", out)
        photograph(page, out / "wall.html", "standings")
        cribsheets("share", "season.xlsx", "--out", out)
        Image.open(out / "standings.png").reduce(3).save(PICTURES / "share.png")
        photograph_the_desk(page, out.resolve())


if __name__ == "__main__":
    main()
