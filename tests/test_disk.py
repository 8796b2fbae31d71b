from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribsheets.disk import csv_text, unguarded, write_files
from cribsheets.problems import Stop


@given(st.text("'=+-@a", min_size=1))
def test_text_in_csv_is_never_a_formula_and_reads_back(text):
    written = csv_text([[text]]).rstrip("\n")
    assert written[0] not in "=+-@"
    assert unguarded(written) == text


def test_numbers_keep_their_sign():
    assert csv_text([[-7, "-7", None]]) == "-7,'-7,\n"


@pytest.mark.parametrize("fault", [PermissionError(13, "Held open"), KeyboardInterrupt()])
def test_when_one_file_cannot_be_replaced_none_is(here, monkeypatch, fault):
    (here / "old").write_bytes(b"before")
    replace = Path.replace

    def held_open(self, target):
        if target.name == "held":
            raise fault
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.raises((Stop, KeyboardInterrupt)):
        write_files({here / name: b"after" for name in ("old", "new", "held")})
    assert {path.name: path.read_bytes() for path in here.iterdir()} == {"old": b"before"}
