import json
from pathlib import Path

import pytest

from cribsheets.cli import import_


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(import_, "can_ask", lambda: True)


@pytest.fixture
def nights(rows):
    """The names of the stored nights, in order."""
    return lambda *args: [row["night"] for row in rows("night", "list", *args)]


@pytest.fixture
def remembered():
    return lambda: json.loads(Path("answers.json").read_text("utf-8"))
