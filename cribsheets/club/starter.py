"""The settings files of a new club, with comments that explain each choice."""

import textwrap
from collections.abc import Iterator

import tomlkit

from cribsheets.club.settings import FORMAT, Settings
from cribsheets.rules import MEASURES, PRESETS, Rules

_RULES: dict[str, tuple[str, object]] = {
    "game_to": ("The length of a game: 121, or 61 for short games.", None),
    "skunks": (
        'With "extra" a skunk earns 3 game points. With "bragging" it earns 2, like any win.',
        None,
    ),
    "double_skunk": ("Game points for a double skunk (the loser under 61): 3 or 4.", None),
    "big_hands": ("Whether cards and reports note hands of 24, 28 and 29: true or false.", None),
    "games_per_night": (
        "The rows on a card, and the games behind a row of totals that does not say.",
        6,
    ),
    "night_order": (
        "What ranks a night: the first measure, then each tiebreak in turn. The measures are "
        f"{', '.join(MEASURES)}.",
        None,
    ),
    "half_games_rule": (
        "With true, a place on the night needs half as many games as the busiest player had.",
        None,
    ),
    "season_order": ("What ranks the season, from the same measures.", None),
    "min_night_points": ("A night with fewer game points than this counts 0 in the season.", None),
    "best_nights": ("Count only each player's best so many nights. Unset, all count.", 20),
}
"""What each rule means, and an example for one that may be unset."""

_COLUMNS_AND_EMAIL = """\
# If your sheets have headings of their own, say which of our columns each is, or "ignore".
# [columns]
# "Beaten by" = "Winner"

# Needed only for "cribsheets email --send". The security is "starttls", "tls" or "none".
# The password never goes here: you are asked for it when you send.
# [email]
# sender = "Pat Secretary <pat@example.org>"
# host = "smtp.example.org"
# port = 587
# security = "starttls"
# user = "pat@example.org"
"""


def settings_text(settings: Settings) -> str:
    order = 'How to read a date like 03/04/2026: "dmy" is 3 April, "mdy" is March 4.'
    season = (
        'The folder in seasons that imports go to. "cribsheets season new" changes it. '
        "The house rules are in that folder, in rules.toml."
    )
    lines = [
        *_comment("This club's settings. A line that starts with # is switched off."),
        *_setting("The version of this folder's layout. Leave it as it is.", "format", FORMAT),
        *_setting("The name at the top of every page and email.", "name", settings.name),
        *_setting(season, "season", settings.season),
        *_setting(order, "date_order", settings.date_order or "dmy", bool(settings.date_order)),
        *_setting('The paper that you print on: "letter" or "a4".', "paper", settings.paper),
    ]
    return "\n".join([*lines, "", _COLUMNS_AND_EMAIL])


def rules_text(rules: Rules) -> str:
    """Only what differs from the preset is switched on, so that changing the preset works."""
    top = (
        "This season's house rules. Each season has its own, so a change here leaves the others "
        "as they are. To change a rule, take the # from the start of its line and edit the value."
    )
    preset = (
        'Where the rules start from: "standard", or "acc" for the custom of American Cribbage '
        "Congress clubs (unofficial: compare it with your own rules)."
    )
    lines = [*_comment(top), *_setting(preset, "preset", rules.preset)]
    for key, usual in PRESETS[rules.preset].items():
        (meaning, example), value = _RULES[key], getattr(rules, key)
        lines += _setting(meaning, key, example if value is None else value, value != usual)
    return "\n".join([*lines, ""])


def _setting(meaning: str, key: str, value: object, on: bool = True) -> Iterator[str]:
    yield ""
    yield from _comment(meaning)
    line = tomlkit.dumps({key: value}).strip()
    yield line if on else f"# {line}"


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 90, initial_indent="# ", subsequent_indent="# ")
