"""What a heading's words propose that its column is. They only propose: the figures choose."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.model import LAYOUTS, Kind
from cribsheets.core.scoring import BIG_HANDS
from cribsheets.sheets.dates import without_dates
from cribsheets.sheets.values import plain

IGNORE = "ignore"
HEADINGS, RESULTS = "Headings", "Results"
"""What she may say that a row is."""
CARDS_SEEN, SENT = "Cards seen", "Sent"
"""Where the desk notes how a score came to it. They are never read for results."""
HANDS = ("big_hands", *(f"hands_{points}" for points in BIG_HANDS))
POOL = "pool "
"""What the role of a pool's column starts with."""
WHEN = ("date", "week", "session", "round", "game", "table", "game_to")
_SIDES = ("player1", "player2", "player3", "winner", "loser", "opponent")
NAMES = frozenset(
    {"player", "surname", "partner", "third", *_SIDES, *(f"{s}_partner" for s in _SIDES)}
)
"""The roles of the columns that name players."""
MEASURES = {
    **{measure: measure for measure in ("points", "wins", "losses", "games", "pegs")},
    **{measure: measure for measure in ("spread", "plus", "minus")},
    "pts": "points",
    "won": "wins",
    "plain_wins": "wins",
    "skunk": "skunks_given",
}
"""The role of a player's figure for a whole night, by the meaning of its heading."""
OF_PEOPLE = ("name", "team", "first", "surname", "partner")
"""The meanings of headings over names."""
NO_RESULTS = ("other", "derived")
"""The meanings of headings over dues, places, averages and the like."""
ALSO_NAMES = (*NO_RESULTS, "pegs", "won")
"""The meanings of headings such as Kitty, Max, Peg and Win, which may be players."""

TITLES = {
    "date": "Date",
    "week": "Week",
    "session": "Session",
    "round": "Round",
    "game": "Game",
    "table": "Table",
    "game_to": "Game to",
    "player": "Player",
    "surname": "Surname",
    "partner": "Partner",
    "opponent": "Opponent",
    "number": "Member no",
    "seat": "Seat",
    "winner": "Winner",
    "loser": "Loser",
    "winner_partner": "Winner's partner",
    "loser_partner": "Loser's partner",
    "third": "Third player",
    **{f"player{seat}": f"Player {seat}" for seat in (1, 2, 3)},
    **{f"player{seat}_partner": f"Partner {seat}" for seat in (1, 2)},
    **{f"score{seat}": f"Score {seat}" for seat in (1, 2, 3)},
    **{f"points{seat}": f"Game points {seat}" for seat in (1, 2)},
    "winner_score": "Winner's score",
    "peg": "Loser's score",
    "third_peg": "Third's score",
    "own_score": "Score",
    "their_score": "Opponent's score",
    "won": "Won",
    "skunk": "Skunk",
    "points": "Game points",
    "wins": "Wins",
    "plain_wins": "Plain wins",
    "losses": "Losses",
    "games": "Games",
    "skunks_given": "Skunks",
    "spread": "Spread",
    "plus": "Plus",
    "minus": "Minus",
    "pegs": "Pegs",
    "scores": "Both scores",
    "line": "Result",
    "measure": "Measure",
    "opponent_partner": "Opponent's partner",
    "card": "Card",
    "record": "Record",
    "total": "Total",
    "forward": "Brought forward",
    "several_nights": "Several nights",
    "big_hands": "Big hands",
    **{f"hands_{points}": f"{points} hands" for points in BIG_HANDS},
    "note": "Note",
}
"""Our own heading for each role that a column can have."""

_OF_A_SIDE = {
    "winner": "who won|who beat you|lost to|(?:beaten|defeated) by"
    "|winners?|winning|victor|w(?= score)|high(?= score)",
    "loser": "who lost|who did you beat|losers?|losing|l(?= score)|low(?= score)",
    "third": "third|3rd|second losers?|other losers?",
    "other": "who did you play|played against|"
    "opponents?|opps?|oppo|their|them|theirs|against|agst|conceded|away|visitors?|vs?|versus",
    "own": "your|my|our|own|me|us|ours|mine|you|home|for",
}
_SIDE = {side: re.compile(rf"(?<!\S)(?:{words})(?!\S)") for side, words in _OF_A_SIDE.items()}
_SEAT = re.compile(r"(?<!\S)(?:p|(?=[abc]\b|\d\b|one|two|three))([1-4abc]|one|two|three)(?!\S)")
_SEATS = {"a": 1, "b": 2, "c": 3, "one": 1, "two": 2, "three": 3}
_FILLER = re.compile(
    r"\b(?:of|which|the|number|no|num|final|how many|did|what|was|is|night(?:ly)?|week(?:ly)?|s"
    r"|tonight|today)\b"
)

_POINTS = "(?:points?|pts?|pnts)"
_MEANINGS = {
    # Whole headings. One that is none of these is known by its cells, or not at all.
    "date": "(?:game |match |play )?date(?: played)?|played on|timestamp|completion time|when|day",
    "week": "week|wk|night|meeting|evening|w [bce]",
    "session": "session|sitting",
    "round": "round|rnd|rd",
    "game": "game|gm|match",
    "table": "table|tbl|board",
    "deal": "deal|hand",
    "game_to": "game to|played to|(?:game )?length|target",
    "big_hands": r"(?:big|high|24 \+) hands?|24 28 29",
    **{f"hands_{n}": rf"{n}(?: point)? hands?|{n}s|hands {n}" for n in BIG_HANDS},
    "note": "(?:any )?(?:notes?|comments?|remarks?)",
    "number": "(?:member(?:ship)?|acc) (?:no|number|id)|acc",
    "seat": "seat|(?:player|team|pair|card) (?:no|number)|no|number|id",
    "forward": rf"(?:{_POINTS} )?(?:(?:b|bt|brought|carried|c) ?(?:forward|fwd|f|over))"
    "|prev(?:ious)?(?: total)?",
    "first": "first(?: name)?|forename|given name|christian name",
    "surname": "surname|last(?: name)?|family name",
    "partner": "(?:partner|teammate|with|and)(?: name)?",
    "name": "(?:(?:full|player|member) )?names?|players?|members?|who|pairs?|partners|couple|side"
    "|competitors?|entrants?|participants?",
    "team": "teams?(?: name)?",
    "points": rf"(?:game|gm|g|match|league) {_POINTS}|gps?|{_POINTS} (?:earned|won|awarded)",
    "wins": "(?:games?|gms?) won|gw|wins|(?:game )?victories",
    "plain_wins": "(?:plain|ordinary|normal|reg(?:ular)?) wins",
    "won": r"won|win|w|w l|(?:won|win|w)(?: or)? (?:lost|loss|lose|l)|outcome",
    "losses": "(?:games?|gms?) lost|gl|losses|lost|loss|l",
    "games": "(?:games|gms)(?: played)?|played|pld|p",
    "skunk": "(?:it a |gave )?(?:skunks?|lurch(?:es)?)(?: given| for| wins| them)?|sks?",
    "double_skunk": "(?:double|dbl) (?:skunks?|lurch(?:es)?)",
    "skunked": "(?:got |were )?(?:skunked|lurched)|skunks taken",
    "spread": rf"(?:(?:net|{_POINTS}|pegs?|holes|score) )*"
    "(?:spreads?|sprd|spr|sp|margins?|net|diff(?:erence)?"
    rf"|differential|\+ -|plus minus)(?: {_POINTS}| \+ -)*"
    "|(?:won|lost|short) by|by(?: holes| pegs)?",
    "short": "(?:holes|pegs) (?:left|short|behind|to go)",
    "plus": rf"(?:spread |net )?(?:{_POINTS} )?(?:\+|plus)(?: spread| {_POINTS})?",
    "minus": rf"(?:spread |net )?(?:{_POINTS} )?(?:-|minus)(?: spread| {_POINTS})?",
    "pegs": rf"pegs?|pegged|holes?(?: pegged)?|{_POINTS} pegged",
    "result": rf"results?|(?:score )?card|record|{_POINTS} wins(?: spread)?",
    "pts": _POINTS,
    "score": "scores?|scored",
    "derived": "rank(?:ing)?|place|pos(?:ition)?|av(?:era)?ge?|mean|best|high(?:est)?|low(?:est)?"
    "|max|min|percent|pct|rating|handicap|behind|running|cumulative|nights|weeks"
    "|(?:no|number) of (?:players|members)|present|tables|boards",
    "other": "dues|fees?|subs|paid|pay(?:ment|out)?s?|owe[sd]?|money|cash|cost|kitty|pot|stakes?"
    "|prizes?|winnings|raffle|balance|amount|entry|50 50|(?:tele)?phones?|tel|mobile|cell"
    "|address(?:es)?|e ?mails?|town|city|age|birthdays?|joined|dealer|first crib|scorer|host"
    "|venue|time|initials|year|attendance|rota|(?:last|prev(?:ious)?) (?:season|year)",
}
_MEANING = {meaning: re.compile(words) for meaning, words in _MEANINGS.items()}
_TOTAL = re.compile(
    r"\b(?:(?:grand|season|month(?:ly)?) )?(?:totals?|tot|sum|ytd|season|to date)\b"
)
_OF_ANY_LIST = re.compile(r"\b(?:lists?|numbers|details|funds?|book|sheet|club|and|the)\b")
_OTHER_LISTS = re.compile(
    rf"(?:(?:{_MEANINGS['other']}|members?(?:hip)?|roster|register|contacts?|schedule|fixtures"
    "|accounts|finances|takings) *)+"
)
_SUMMARY = re.compile(
    r"\b(?:standings?|summary|league|leader ?board|rankings?|overall|season|stats|ytd|to date)\b"
    r"|\bladder\b|^table$"
)
_SAYS_NOTHING = re.compile(
    r"(sheet|tabelle|feuil|hoja|blad|game|score|card|total|results?|entry|data|form responses"
    rf"|{'|'.join(LAYOUTS)}) ?\d*",
    re.IGNORECASE,
)
_TELLS_THE_SCORING = re.compile(r"\w\W+win\b|\b(win|skunks?)\W+\d\b", re.IGNORECASE)
"""A title is of wins. A note such as `2 for a win` speaks of one, or gives its worth."""
BETWEEN_PHRASES = re.compile(r"\s+[-–—|]\s+|[,;:()]|\s{2,}")


class Proposal(NamedTuple):
    meaning: str = ""
    """One of `_MEANINGS`, or `total`. Empty if the words say nothing that is known."""
    side: str = ""
    """Whose it is: `winner`, `loser`, `third`, `own` or `other`."""
    seat: int = 0
    """The 2 of `Player 2` or `Score B`."""
    is_total: bool = False


@lru_cache(maxsize=1 << 12)
def _bare_words(text: str) -> str:
    """A heading in lower-case words, with a + or a - only where it is a sign."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:80])  # As in GamePts.
    text = unicodedata.normalize("NFKD", plain(text).replace("±", "+-"))
    text = re.sub(r"(?<=\w)\s*-\s*(?=\w)|['’]s\b|_", " ", text).replace("#", " no ")
    return " ".join(re.findall(r"[^\W\d]+|\d+s?|[+-]", re.sub(r"[^\w\s+/.-]", "", text)))


def heading_key(text: str) -> str:
    """The same for every spelling of a heading that differs in case, spacing or punctuation."""
    return "".join(re.findall(r"[\w+-]", unicodedata.normalize("NFKD", plain(text))))


@lru_cache(maxsize=1 << 12)
def proposal(heading: str) -> Proposal:
    """What a heading says, as a whole or once it is known whose, and what, it is the total of."""
    if "%" in heading:
        return Proposal("derived")
    if re.search(r"[$£€]", heading):
        return Proposal("other")
    if re.fullmatch(r"\w+s \d+ ?[-–] ?\d+", heading):
        return Proposal()  # `Games 1-3` counts no games, and is of no first side.
    for text in dict.fromkeys((heading, re.sub(r"\(.*?\)", "", heading))):
        if found := _proposed(_bare_words(text)):
            return found
    return Proposal()


def _proposed(words: str) -> Proposal | None:
    if meaning := _meaning_of(words):
        return Proposal(meaning)
    rest, totals = _TOTAL.subn("", words)
    side = next((side for side, pattern in _SIDE.items() if pattern.search(rest)), "")
    rest = _SIDE[side].sub("", rest) if side else rest
    seat = 0
    if numbered := _SEAT.search(rest):
        seat = _SEATS.get(numbered[1]) or int(numbered[1])
        rest = re.sub(r"\bp\b", "", _SEAT.sub("", rest)) or "player"
    # "Player 1 score" and "Losing player's peg" are scores.
    rest = re.sub(r"\b(?:player|team|pair|side) (?=\s*\S)", "", rest.strip())
    rest = " ".join(rest.split())
    if meaning := _meaning_of(rest):
        return Proposal(meaning, side, seat, bool(totals))
    if not rest and (side or seat or totals):
        return Proposal("total" if totals else "", side, seat, bool(totals))
    return None


def _meaning_of(words: str) -> str:
    for text in dict.fromkeys((words, " ".join(_FILLER.sub("", words).split()))):
        for meaning, pattern in _MEANING.items():
            if pattern.fullmatch(text):
                return meaning
    return ""


def is_heading(text: str) -> bool:
    """Whether a text proposes anything."""
    return proposal(text) != Proposal()


def is_plain_heading(text: str) -> bool:
    """Whether a text proposes something, and is no name, as Kitty, Max and Peg may be."""
    return is_heading(text) and proposal(text).meaning not in ALSO_NAMES


def is_a_given_name(text: str) -> bool:
    """Whether a word that could head a measure is as likely a player's name."""
    return plain(text) in ("max", "peg", "win")


def is_a_phrase(name: str, fewest_words: int = 3) -> bool:
    """Whether it is several words that end as no name does, as `Par for the night` is."""
    words = name.split()
    return len(words) >= fewest_words and words[-1].isalpha() and words[-1].islower()


def is_a_night(said: str) -> bool:
    """Whether she has said that something is one night's."""
    return proposal(said).meaning == "week"


def is_other_list(name: str) -> bool:
    """Whether a tab's name or a title is just that of a list of dues, addresses or the like."""
    return bool(
        _OTHER_LISTS.fullmatch(
            _OF_ANY_LIST.sub("", without_dates(name) or _bare_words(name)).strip()
        )
    )


def is_summary(name: str) -> bool:
    """Whether a tab's name or a title is that of the club's own standings."""
    return bool(_SUMMARY.search(_bare_words(name)))


def says_nothing(tab: str) -> bool:
    """Whether a tab has a name such as Sheet1 or Results, which tells one from no other."""
    return bool(_SAYS_NOTHING.fullmatch(tab))


@lru_cache(maxsize=1 << 12)
def hint_in(text: str) -> Kind | None:
    """The kind of game that a text speaks of. A decider may be the last game of any match."""
    is_a_tiebreak = marks.names_a_playoff(text) and "decider" not in plain(text)
    return marks.hinted_by(text) or (Kind.PLAYOFF if is_a_tiebreak else None)


def measure_called(text: str) -> str:
    """The measure that a text is the name of, with or without a date. Empty if it is not."""
    meaning = proposal(text).meaning or proposal(without_dates(text)).meaning
    is_a_measure = meaning in MEASURES and meaning not in ("games", "losses")
    is_a_measure &= not (is_a_given_name(text) or re.fullmatch(r"\w\W?\d+", text))  # W1 is a week.
    return meaning if is_a_measure and not _TELLS_THE_SCORING.search(text) else ""


def role_on_a_card(label: str) -> str:
    """The role of a row of one player's games, by its label. Empty if that names none."""
    meaning, side, *_ = proposal(label)
    if side == "other":
        is_bare = heading_key(label) in ("against", "them")
        is_a_score = is_bare or meaning in ("score", "pegs", "pts")
        return "their_score" if is_a_score else "opponent"
    if meaning in ("score", "pegs") or (side == "own" and not meaning):
        return "own_score"
    role = {"result": "won", "won": "won", "pts": "points", "games": "opponent"}.get(meaning)
    return role or (meaning if meaning in ("points", "spread", "plus", "minus", "skunk") else "")


def measure_in(texts: Iterable[str]) -> str:
    """The first measure that some titles name. Empty if none does."""
    # Only a whole phrase counts: the Peg Legs Club does not rank on pegs.
    titles = (text for text in texts if not _TELLS_THE_SCORING.search(text))
    phrases = (phrase for text in titles for phrase in BETWEEN_PHRASES.split(text))
    return next(filter(None, map(measure_called, phrases)), "")


def in_a_sentence(title: str) -> str:
    """What something is said to be, as it follows "It is": `the loser's score`, or `a night`."""
    if title == IGNORE:
        return "not to be read"
    if title in ("Night", "Game", "Player", "Note", "Partner", "Surname", "Skunk"):
        return "for skunks" if title == "Skunk" else f"a {title.lower()}"
    return title.lower() if title[-1].isdigit() or title == RESULTS else f"the {title.lower()}"
