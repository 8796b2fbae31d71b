"""The settings files of a new club, with comments that explain each choice."""

import textwrap

import tomlkit

from cribsheets.club.rule_labels import RULE_WORDS, RuleWords
from cribsheets.club.settings import FORMAT, Settings
from cribsheets.club.toml_text import with_pools
from cribsheets.core.rules import MONEY_RULES, Rules
from cribsheets.core.wording import listed

_COMMENT_WIDTH = 90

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
    milestones = "Lifetime totals of points. The report and the email name whoever passes one."
    paragraphs = [
        _comment("This club's settings. A line that starts with # is switched off."),
        _setting("The version of this folder's layout. Leave it as it is.", "format", FORMAT),
        _setting("The name at the top of every page and email.", "name", settings.name),
        _setting(season, "season", settings.season),
        _setting(order, "date_order", settings.date_order or "dmy", on=bool(settings.date_order)),
        _setting('The paper that you print on: "letter" or "a4".', "paper", settings.paper),
        _setting(
            "The colour of the wall sheet and the certificates.",
            "colour",
            settings.colour,
            on=False,
        ),
        _setting(milestones, "milestones", [1000, 2000, 4000], on=False),
        _COLUMNS_AND_EMAIL,
    ]
    return "\n\n".join(paragraphs)


def rules_text(rules: Rules, of: str = "season") -> str:
    """A rules file that lists every rule of play, and any pools."""
    top = (
        f"This {of}'s house rules. Each {of} has its own, so a change here leaves the others "
        "as they are. To change a rule, take the # from the start of its line and edit the value."
    )
    # Only what differs from the preset is switched on, so that changing the preset works.
    switched_on = {"preset", *rules.changes}
    paragraphs = [_comment(top)]
    for key, value in vars(rules).items():
        if key in MONEY_RULES:
            continue
        words = RULE_WORDS[key]
        shown = words.example if value is None else value
        paragraphs.append(_setting(_explained(words), key, shown, on=key in switched_on))
    if rules.currency:
        paragraphs.append(_setting("The sign before a sum of money.", "currency", rules.currency))
    return with_pools("\n\n".join(paragraphs) + "\n", rules.pools)


def _explained(words: RuleWords) -> str:
    """What a rule means, and how each of its choices is written."""
    if words.kind == "order":
        return f"{words.meaning} The measures are {', '.join(map(str, words.choices))}."
    if words.kind != "choice":
        return words.meaning
    written = {tomlkit.item(value).as_string(): said for value, said in words.choices.items()}
    if True in words.choices:
        return f"{words.meaning} Write {listed(written, last='or')}."
    return "\n".join([words.meaning, *(f"  {value}: {said}." for value, said in written.items())])


def _setting(meaning: str, key: str, value: object, on: bool = True) -> str:
    line = tomlkit.dumps({key: value}).strip()
    return "\n".join([_comment(meaning), line if on else f"# {line}"])


def _comment(text: str) -> str:
    return "\n".join(
        textwrap.fill(line, _COMMENT_WIDTH, initial_indent="# ", subsequent_indent="# ")
        for line in text.splitlines()
    )
