"""The text of club.toml and of a season's rules.

A new file explains each choice in a comment. A change leaves her comments and order as they are.
"""

import datetime
import re
import textwrap
import tomllib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from cribsheets.club.rule_labels import RULE_WORDS, RuleWords
from cribsheets.club.settings import FORMAT, Settings
from cribsheets.core.disk import decode, read_file
from cribsheets.core.pools import Pool, pool_from
from cribsheets.core.problems import Place
from cribsheets.core.rules import MONEY_RULES, Rules
from cribsheets.core.wording import listed

_Key = tuple[str, ...]
"""A key, after the name of the table that it is in, if any."""
_TABLE_AND_ITS_COMMENTS = re.compile(r"^(#.*\n)*?(# ?)?\[", re.MULTILINE)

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


def changed_file(path: Path, changes: Mapping[str, object]) -> str:
    """The text of a file that is sound TOML, with these values.

    None takes a key out, and a mapping changes those keys of a table.
    """
    return _changed(decode(read_file(path), Place(str(path))), (), changes)


def _changed(text: str, table: _Key, changes: Mapping[str, object]) -> str:
    for name, value in changes.items():
        key = (*table, name)
        if value is None:
            text = _without(text, key)
        elif isinstance(value, Mapping):
            if key not in _keys(text):
                text = _with(text, key, {})
            text = _changed(text, key, value)
        else:
            text = _with(text, key, value)
    return text


def _with(text: str, key: _Key, value: object) -> str:
    if key not in _keys(text):
        text = _with_a_line_for(text, key, is_table=value == {})
    document = tomlkit.parse(text)
    table = _table_of(document, key)
    if table.get(key[-1]) != value:
        table[key[-1]] = value
    return tomlkit.dumps(document)


def _with_a_line_for(text: str, key: _Key, is_table: bool) -> str:
    """The text with a line of any value for a new key, if there is a better place than the end."""
    wanted, name = _keys(text) | {key}, re.escape(key[-1])
    # A line that is only switched off has its explanation above it, so it is the one to use.
    switched_on = re.sub(rf"(?m)^# ?(?={name} *=|\[{name}\])", "", text, count=1)
    if _sets_just(switched_on, wanted):
        return switched_on
    # Below a table that is switched off, the key would become that table's once it is switched on.
    first_table = _TABLE_AND_ITS_COMMENTS.search(text)
    if first_table and not is_table:
        above, below = text[: first_table.start()], text[first_table.start() :]
        inserted = f"{above}{tomlkit.dumps({key[-1]: 0})}\n{below}"
        if _sets_just(inserted, wanted):
            return inserted
    return text


def _without(text: str, key: _Key) -> str:
    keys = _keys(text)
    if key not in keys:
        return text
    switched_off = re.sub(rf"(?m)^(?={re.escape(key[-1])} *=)", "# ", text, count=1)
    if _sets_just(switched_off, keys - {key}):
        return switched_off
    document = tomlkit.parse(text)
    del _table_of(document, key)[key[-1]]
    return tomlkit.dumps(document)


def _table_of(document: tomlkit.TOMLDocument, key: _Key) -> Any:
    table: Any = document
    for name in key[:-1]:
        table = table[name]
    return table


def _sets_just(text: str, keys: set[_Key]) -> bool:
    try:
        return _keys(text) == keys
    except tomllib.TOMLDecodeError:
        return False


def _keys(text: str) -> set[_Key]:
    keys: set[_Key] = set()
    for name, value in tomllib.loads(text).items():
        keys.add((name,))
        if isinstance(value, dict):
            keys |= {(name, inner) for inner in value}
    return keys


def with_pools(text: str, pools: Sequence[Pool]) -> str:
    """The text of a sound rules file, with these pools in place of any that it has.

    An entry that stays as it is keeps its comments, and so do the lines of one that changes.
    """
    document = tomlkit.parse(text)
    entries: Any = document["pools"] if isinstance(document.get("pools"), AoT) else []
    wanted = {(pool.key, pool.since): pool for pool in pools}
    for number in reversed(range(len(entries))):
        entry = entries[number]
        was = pool_from(entry.unwrap())
        pool = wanted.pop((was.key, was.since), None)
        if pool is None:
            del entries[number]
            continue
        for key in was.as_written().keys() - pool.as_written().keys():
            del entry[key]
        for key, value in pool.as_written().items():
            if getattr(was, key) != getattr(pool, key):
                entry[key] = _as_toml(value)
    if not entries:
        document.pop("pools", None)  # No entry may follow a line pools = [].
    text = tomlkit.dumps(document)
    for pool in wanted.values():
        settings = pool.as_written().items()
        lines = [f"{key} = {tomlkit.item(_as_toml(value)).as_string()}" for key, value in settings]
        text = "\n".join([text.rstrip(), "", "[[pools]]", *lines, ""]).lstrip()
    return text


def for_the_next_season(path: Path, last_night: datetime.date | None) -> bytes:
    """A sound rules file without its ended pools, and with pots that start from their carries."""
    data = read_file(path)
    text = decode(data, Place(str(path)))
    document = tomlkit.parse(text)
    entries = document.get("pools", [])
    for number in reversed(range(len(entries))):
        if pool_from(entries[number].unwrap()).has_ended(last_night):
            del entries[number]
        else:
            for key in ("opening", "taken_out"):
                entries[number].pop(key, None)
    if not entries:
        document.pop("pools", None)
    changed = tomlkit.dumps(document)
    return data if changed == text else changed.encode()


def _as_toml(value: object) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, list):
        return [_as_toml(share) for share in value]
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _as_toml(own) for key, own in value.items()})
        return table
    return value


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
