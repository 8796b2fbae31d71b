"""On the site, people have a first name and an initial, and are still told apart."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribsheets.club.folder import opened
from cribsheets.core.names import name_key
from cribsheets.publishing.public_names import PublicNames, short_names
from cribsheets.publishing.site import names_on_the_site


@pytest.mark.parametrize(
    "expected",
    [
        {"Ada Lund": "Ada L.", "Ben": "Ben", "Bob K": "Bob K.", "Player 12": "Player 12"},
        {"Gale, Bette": "Bette G.", "Sean O'Brien": "Sean O.", "ann.smith": "ann s."},
        {"Ada Lund": "Ada Lu.", "Ada Lee": "Ada Le.", "Ada Nye": "Ada N."},
        {"Ann Smith": "Ann Smi.", "Ann Smyth": "Ann Smy.", "Ann Sage": "Ann Sa."},
        {"Mary Ann Smith": "Mary A. S.", "Mary Jo Smith": "Mary J. S."},
        {"Bob Tate": "Bob T.", "Bob Tate, Jr.": "Bob T. Jr", "Bob Tate III": "Bob T. III"},
        {"Ann Smith": "Ann S. (1)", "Ann Smithson": "Ann S. (2)"},
        {"Wei Li": "Wei L. (1)", "Wei Lo": "Wei L. (2)"},
        {"Ann Lee": "Ann L. (1)", "Ann Leeson": "Ann L. (2)"},
        {"Dr Ann Smith": "Ann S.", "Mrs Jones": "Mrs J.", "John Senior": "John S."},
        {"Pat Quill (visitor)": "Pat Q.", "Bob (Tate)": "Bob", 'Al "Peg" Ford': "Al F."},
        {"Guest (2026-09-03)": "Guest (1)", "Guest (2026-09-10)": "Guest (2)"},
    ],
)
def test_the_shortest_form_that_is_nobody_elses(expected):
    assert short_names(expected, {}) == expected


_WORDS = st.text("abé", min_size=2, max_size=4)


@given(st.sets(st.tuples(st.sampled_from(["Ann", "Jo", "Jo Ann"]), _WORDS), max_size=12))
def test_all_are_told_apart_and_no_surname_is_whole(people):
    shown = short_names((f"{first} S{rest}" for first, rest in people), {})
    assert len(set(map(name_key, shown.values()))) == len(people)
    words = {word.strip(".") for form in shown.values() for word in form.split()}
    assert words.isdisjoint(f"S{rest}" for _, rest in people)


def test_names_are_found_in_pairs_and_sentences():
    names = PublicNames(short_names(["Ann Lee", "Ann Lee Fry", "Joann Lee", "Al"], {}))
    assert names.in_text("Al & Joann Lee") == "Al & Joann L."
    assert names.in_text("Ann Lee Fry ahead of Joann Lee.") == "Ann F. ahead of Joann L."


def test_she_is_told_of_names_whose_surname_cannot_be_found(run, night):
    games = ("Smith J,TATE Bob,100", "王小明,Ada,101", "Ada Lund,Player 2,102")
    told = " ".join(run("site", night("night.csv", *games), "--accept", "all").stderr.split())
    assert "These will appear as Smith J., TATE B. and 王小明," in told


def test_a_newcomer_takes_nobodys_number(run, night):
    run("init", ".", "--name", "Pegs")
    run("import", night("2026-09-03.csv", "Bill Hargreaves,Bill Harrington,100"), "--accept", "all")
    run("import", night("2026-09-10.csv", "Bill Harding,Bill Harrington,80"), "--accept", "all")
    with opened(Path()) as club:
        shown, doubts = names_on_the_site(club)
    assert [doubt.code for doubt in doubts] == ["numbered-names"]
    assert shown == {
        "Bill Hargreaves": "Bill H. (1)",
        "Bill Harrington": "Bill H. (2)",
        "Bill Harding": "Bill H. (3)",
    }
