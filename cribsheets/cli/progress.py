"""A line on the terminal that says what a slow job is doing. A quick or piped job shows none."""

import itertools
import sys
import threading
import time
from typing import ClassVar

_QUIET_SECONDS = 1.0
_SECONDS_A_FRAME = 0.15
_SPINNER = "|/-\\"
_MOST_CHARACTERS = 60
"""Of a step's words. A line that wrapped could not be drawn over."""


class Progress:
    _current: ClassVar["Progress | None"] = None

    def __init__(self) -> None:
        self._step = ""
        self._drawn = 0
        self._started = time.monotonic()
        self._lock = threading.Lock()
        self._over = threading.Event()

    def __enter__(self) -> "Progress":
        Progress._current = self
        if sys.stderr.isatty():
            threading.Thread(target=self._spin, daemon=True).start()
        return self

    def __exit__(self, *fault: object) -> None:
        self._over.set()
        Progress.clear()
        Progress._current = None

    def step(self, doing: str) -> None:
        self._step = doing

    @classmethod
    def clear(cls) -> None:
        """Take the line away until the next step. Call this before printing or asking."""
        if cls._current:
            cls._current.rub_out()

    def rub_out(self) -> None:
        with self._lock:
            self._step = ""
            self._draw("")

    def _spin(self) -> None:
        frames = itertools.cycle(_SPINNER)
        while not self._over.wait(_SECONDS_A_FRAME):
            waited = time.monotonic() - self._started
            with self._lock:
                if self._step and waited > _QUIET_SECONDS:
                    self._draw(f"{next(frames)} {self._step[:_MOST_CHARACTERS]} ({waited:.0f} s)")

    def _draw(self, text: str) -> None:
        if text or self._drawn:
            sys.stderr.write(f"\r{text:{self._drawn}}\r")
            sys.stderr.flush()
            self._drawn = len(text)
