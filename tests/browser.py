"""A real Chromium, for tests of what a page looks like and how it prints."""

import io
import shutil

from pypdf import PdfReader

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_UNWANTED = [
    # Each window would draw its address bar's menus, which costs more than most of our pages.
    "PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
    # Chromium heeds only its last list, so this one repeats what matters of Playwright's.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
]
_QUIET = [
    f"--disable-features={','.join(_UNWANTED)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


def printed(page):
    """The PDF pages that the browser's Print would give."""
    return PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
