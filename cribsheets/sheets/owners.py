"""What a caption or a tab says of the block under it: whose it is, or which measure it holds."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from math import inf
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.names import name_key
from cribsheets.sheets.blocks import Block, Caption, is_prose
from cribsheets.sheets.context import Context
from cribsheets.sheets.dates import month_called, without_dates
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.roles import Measure
from cribsheets.sheets.words import (
    BETWEEN_PHRASES,
    MEASURES,
    NO_RESULTS,
    is_a_given_name,
    is_a_night,
    is_heading,
    is_summary,
    measure_called,
    measure_in,
    proposal,
)

_LABELLED = re.compile(r"([^\W\d][\w '’]*?)\s*:\s*(.*?)\s*(?=[,;|]|\s[^\W\d]+(?: no\.?)?\s*:|$)")
_WHOSE_CARD = re.compile(
    r"(.+?)['’]s? (?:(?:score ?)?(?:card|sheet|scores|results|games)|(?:\w+ )?log)\b.*"
    r"|(?:score ?)?(?:card|sheet|scores|results|record) (?:for|of) (.+)",
    re.IGNORECASE,
)
_SEAT = re.compile(
    r"(?:\b(?:seat|card|player|team|pair|no\.?)|#)[ :#.no]*(\d{1,3})\b", re.IGNORECASE
)
_LINES_TRIED = 40
_POSSESSIVE = re.compile(r"(?:['’]s|(?<=s)['’])(?: .*)?$")


class Owner(NamedTuple):
    name: str
    seat: str = ""
    partner: str = ""
    is_a_guess: bool = False
    """The name is only part of a title, as in `Ada's page`, but also in `The George Inn`."""


def owners_of(
    alike: Sequence[Block], names: Mapping[str, str], context: Context
) -> dict[Block, dict[int, Owner]]:
    """For each of some like blocks, whose card each part is, by the row that it starts under.

    A caption or a tab is a player's name if it says so, or if it holds one of the `names` that
    stand in the blocks. If they have none, each of several cards must have its own.
    """
    found = {block: _owners_in(block, names, context) for block in alike}
    titles = {text for block in alike for one in _captions_over(block) for text in one.words[-1:]}
    tabs = {block.sheet.tab for block in alike}
    for block in (block for block in alike if not (names or found[block])):
        unsaid = (c for c in _captions_over(block) if not context.said_of(*block.caption_called(c)))
        texts = {one.row: _own_phrases(one, titles) for one in unsaid if len(titles) > 1}
        by_tab = {0: [_tab_of(block, context)]} if len(tabs) > 1 else {}
        for way in (texts, by_tab):
            owners = ((row, _named_in(own, (), is_a_name=True)) for row, own in way.items())
            found[block] = found[block] or {row: owner for row, owner in owners if owner}
    _add_those_called_as_months(found, names, context)
    # A guess stands only if most have a name of their own.
    named = {owner.name for owners in found.values() for owner in owners.values()}
    are_cards = len(named) > max(len(alike) / 2, 1)
    return {
        block: {
            row: _in_full(owner, block, row, names)
            for row, owner in owners.items()
            if are_cards or not owner.is_a_guess
        }
        for block, owners in found.items()
    }


def _own_phrases(caption: Caption, titles: Collection[str]) -> list[str]:
    """The Ada of `Record card: Ada`: the parts of a card's title that not every title has."""
    phrases = [one.strip() for text in caption.words[-1:] for one in BETWEEN_PHRASES.split(text)]
    return [phrase for phrase in phrases if not all(phrase in title for title in titles)]


def _in_full(owner: Owner, block: Block, row: int, names: Mapping[str, str]) -> Owner:
    """The owner of a tab called Ada, as Ada Quill if that is how the other cards have her."""
    whole = owner._replace(name=names.get(name_key(owner.name), ""))
    return whole if whole.name and not _stands_in(whole, block, row) else owner


def _add_those_called_as_months(
    found: dict[Block, dict[int, Owner]], names: Collection[str], context: Context
) -> None:
    """Give June her card, where its caption or its tab is worded just as other players' are."""
    titles = {b: {0: _tab_of(b, context)} | {c.row: c.text for c in b.captions} for b in found}

    def wording(block: Block, row: int, name: str) -> tuple[bool, str]:
        return row == 0, re.sub(r"\d+", "0", titles[block][row].replace(name, "_", 1))

    cards = [(block, row, one.name) for block in found for row, one in found[block].items()]
    usual = {wording(*card) for card in cards}
    months = [
        (block, row, word)
        for block in (found if cards else ())
        for row, title in titles[block].items()
        for word in filter(_is_also_a_month, re.findall(r"[^\W\d]+", title))
        if wording(block, row, word) in usual and (name_key(word) in names or not names)
    ]
    if len({card[-1] for card in months}) <= len({card[-1] for card in cards}):
        for block, row, name in months:
            seat = _SEAT.search(titles[block][row])
            if not _stands_in(owner := Owner(name, seat[1] if seat else ""), block, row):
                found[block].setdefault(row, owner)


def _owners_in(block: Block, names: Collection[str], context: Context) -> dict[int, Owner]:
    """The owners that she, the block's captions or its tab plainly name."""
    if proposal(context.said_of(*block.tab_called)).meaning == "name":
        return {0: _named_in([block.sheet_name], names, is_a_name=True) or Owner(block.sheet_name)}
    owners = ((one.row, _owner_in(one, block, names, context)) for one in block.captions)
    if by_caption := {row: owner for row, owner in owners if owner}:
        return by_caption
    owner = _named_in([_tab_of(block, context), Path(block.sheet.file).stem], names)
    return {0: owner} if owner and not _stands_in(owner, block, 0) else {}


def _captions_over(block: Block) -> list[Caption]:
    return [caption for caption in block.captions if caption.row < block.last_row]


def _tab_of(block: Block, context: Context) -> str:
    """The name of a block's tab, unless she has said that it is a night's."""
    return "" if is_a_night(context.said_of(*block.tab_called)) else block.sheet.tab or ""


def _stands_in(owner: Owner, block: Block, row: int) -> bool:
    """Whether a name is on the lines that start under a row. Nobody is her own opponent."""
    grid, key = block.grid, name_key(owner.name)
    following = bisect(block.captions, max(row, block.top_row), key=lambda one: one.row)
    end = min((one.row for one in block.captions[following : following + 1]), default=inf)
    start = bisect(block.body, row, key=grid.numbers.__getitem__)
    lines = takewhile(lambda at: grid.numbers[at] < end, block.body[start : start + _LINES_TRIED])
    cells = {cell for at in lines for cell in grid.row(at, block.columns).values()}
    return any(name_key(str(cell)) == key for cell in cells)


def _owner_in(
    caption: Caption, block: Block, names: Collection[str], context: Context
) -> Owner | None:
    said = context.said_of(*block.caption_called(caption))
    if said and proposal(said).meaning != "name":
        return None
    labelled = {proposal(label).meaning: value for label, value in _labelled(caption.words)}
    seats = [found[1] for text in caption.words if (found := _SEAT.search(text))]
    seat = labelled.get("seat") or "".join(seats[:1])
    typed = (labelled.get(key, "") for key in ("name", "team", "result"))
    name = next((one for one in typed if _could_be_a_name(one) or _is_also_a_month(one)), "")
    owner = Owner(name) if name else _named_in(caption.words[::-1], names, bool(said))
    if owner and names and not (name or said) and _stands_in(owner, block, caption.row):
        return None
    return owner and owner._replace(seat=seat, partner=labelled.get("partner", ""))


def _labelled(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each label with what follows it, in its own cell or in the next."""
    for text, after in pairwise([*words, ""]):
        is_a_label = is_heading(text) and not text.isdigit()
        found = _LABELLED.findall(text) or ([(text, "")] if is_a_label else [])
        yield from ((label, value or after) for label, value in found)


def _named_in(
    texts: Sequence[str], names: Collection[str], is_a_name: bool = False
) -> Owner | None:
    """The first of some titles that names a player, as `Ada` and `Ada's page` do."""
    for text in texts:
        whose = _WHOSE_CARD.fullmatch(text)
        pieces = BETWEEN_PHRASES.split(_SEAT.sub("", whose[1] or whose[2] if whose else text))
        for piece in filter(_could_be_a_name, map(str.strip, pieces)):
            first, _, surname = name_key(piece).partition(" ")
            is_known = name_key(piece) in names or (first in names and surname.isalpha())
            if is_known or ((is_a_name or whose) and not names):
                return Owner(_POSSESSIVE.sub("", piece))
    for text in texts:
        words = re.findall(r"[^\W\d_][\w.-]*", _POSSESSIVE.sub("", text))
        for part in (*map(" ".join, pairwise(words)), *words):
            if name_key(part) in names and _could_be_a_name(part):
                return Owner(part, is_a_guess=not is_a_name)
    return _named_in(texts, (), is_a_name) if is_a_name and names else None


def _is_also_a_month(text: str) -> bool:
    return text.isalpha() and month_called(text) is not None


def _could_be_a_name(text: str) -> bool:
    is_a_heading = proposal(text).meaning not in ("", *NO_RESULTS) and not is_a_given_name(text)
    is_a_title = is_a_heading or is_summary(text) or not without_dates(text)
    return kind_of(text) is Is.WORDS and not (is_a_title or is_prose(text))


def measure_over(block: Block, context: Context) -> Measure:
    """The measure that a block's title, the corner over its names, its tab or its file names."""
    title = block.title
    called = block.caption_called(title) if title else []
    labels = [context.said_of(*called), context.said_of(*block.tab_called)]
    if block.headings and block.body:
        at, corner = next(iter(block.heading_cells[0].items()))
        if kind_of(block.grid.down(at, block.body[:1])[0]) is Is.WORDS:
            labels.append(str(corner))
    if named := measure_in(labels):
        return Measure(named)
    words = title.words if title else []
    whole = (text for before, text in pairwise(["", *words]) if not before.endswith(":"))
    by_title = ["", *filter(None, map(measure_called, whole))][-1]
    # Figures cannot always tell wins from game points, so a caption that is just that is believed.
    if MEASURES.get(by_title) in ("wins", "points"):
        return Measure(by_title)
    named = measure_in([_tab_of(block, context), Path(block.sheet.file).stem])
    # The tab's or the file's name outranks a note at the top, but not a later block's caption.
    mentioned = by_title or measure_in([] if named and block.is_first else reversed(words))
    return Measure(named) if mentioned in ("", named) else Measure(mentioned, called[0])
