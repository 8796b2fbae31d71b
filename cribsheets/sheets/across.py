"""The labels that run across a block: a column for each night, game, player or opponent."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, dropwhile

from cribsheets.core.model import BROUGHT_FORWARD, FULL_GAME, SHORT_GAME
from cribsheets.core.names import name_key
from cribsheets.sheets import dates, measures, sums
from cribsheets.sheets.blocks import Block
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import (
    MOST,
    Cells,
    Column,
    Label,
    is_called_brought_forward,
)
from cribsheets.sheets.roles import Search
from cribsheets.sheets.values import letter_in, number_in, plain, series_in
from cribsheets.sheets.words import (
    ALSO_NAMES,
    IGNORE,
    MEASURES,
    NO_RESULTS,
    OF_PEOPLE,
    Proposal,
    heading_key,
    is_a_given_name,
    proposal,
)

_VOID = (Is.BLANK, Is.NOTHING, Is.TICK, Is.WORDS)
_ME = "me"
"""Among other players' names, it is the secretary's own."""
_A_LONG_RUN = 8
"""So many figures seldom fit a pattern by chance."""
_GAMES = ("game", "games", "round")
_OF_FIGURES = (*MEASURES, *NO_RESULTS, "score", "result", "skunked", "forward")
_READ_DOWN = re.compile(
    r"\b(?:read down|scored against|conceded|for the player at the top)\b", re.IGNORECASE
)
_A_PART = re.compile(r"\w+ half|(?:autumn|fall|winter|spring|summer)(?: \w+)?")
_EITHER_WAY = re.compile(r"\beach column\b", re.IGNORECASE)
_WHOSE_SCORE = re.compile(
    r"(.+?)(?:['’]s)?[ _:-]+\(?(?:scores?|points|pts|pegs?)\)?|(?:score|points|pts)[ _:-]+(\D.*)",
    re.IGNORECASE,
)


def label_columns(
    columns: Sequence[Column], names: list[Column], free: Sequence[Column], search: Search
) -> None:
    """Give a label to each column whose heading is a number, a player or nothing at all.

    Where the players are across the top, any other words are taken out of the `names`.
    """
    figures = [column for column in free if column.cells.are_results or column.kind is Is.BLANK]
    if not (names or figures) and any(column.role in _GAMES for column in columns):
        figures = [column for column in free if column.kind is Is.TICK]  # A tick for each win.
    if names and not search.is_stored and _label_opponents(names[0], figures, search):
        return
    sides = [c for c in names if not c.is_labelled and c.meaning not in ("partner", "surname")]
    if len(sides) == 1 and not search.is_stored:
        _label_measures_that_come_again(figures, names)
        _label_parts_of_a_season(figures)
    if len(figures) == 1 and is_called_brought_forward(figures[0].words):
        figures[0].label, figures[0].says = Label(night=BROUGHT_FORWARD), Proposal("points")
    _take_totals_for_nights(figures)
    _take_months_for_sums(figures)
    _take_rounds_for_weeks(figures)
    counted = [column for column in figures if column.count]
    is_by_player = search.layout == "names" or not names or _are_cards_across(names, figures)
    if is_by_player or _are_beside_a_winner(search.block, names, figures):
        if players := _label_players(names, figures, search):
            for column in (*names, *(one for one in columns if one.role == "date" and one.over)):
                _put_under_a_player(column, players)
            names[:] = [column for column in names if not column.role]
    elif len(counted) > 1 or (counted and search.layout):
        parts = next((column for column in columns if column.role == "measure"), None)
        _label_counted(counted, parts, search)
    elif not any(column.is_labelled for column in (*names, *figures)):
        _label_repeats([column for column in columns if column in (*names, *free)], names)
        _label_whole_games(figures)
    are_games_told = all(c.is_told and c.label.game for c in (*names, *figures) if c.is_labelled)
    if len(names) == 1 and are_games_told:
        _label_like_games(figures, search)


def _take_totals_for_nights(figures: Sequence[Column]) -> None:
    """Read `Week 1 total` as that week's own figure, if there are no others for it to add up."""
    labelled = [column for column in figures if column.is_labelled or column.count]
    if all(column.label.night and column.says.is_total for column in labelled):
        for column in labelled:
            meaning = "" if column.meaning in ("total", "week") else column.meaning
            column.says = Proposal(meaning)


def _take_months_for_sums(figures: Sequence[Column]) -> None:
    """Read a month's column as a total, if it adds up the nights since the month before."""
    since: list[Column] = []
    for column in (one for one in figures if one.label.night and not one.is_told):
        if not column.is_of_a_month:
            since.append(column)
            continue
        if sums.is_the_sum_of(column, since):
            column.label, column.says = Label(), Proposal("total", is_total=True)
        since = []


def _take_rounds_for_weeks(figures: Sequence[Column]) -> None:
    """Label `Rd 1, Rd 2` as weeks, if they hold the game points of whole nights."""
    rounds = [c for c in figures if dates.round_called(c.heading) and not c.is_told]
    cells = Cells([cell for column in rounds if column.cells.values for cell in column.cells.all])
    # Half of all games are lost, but few whole nights come to nothing.
    are_points = sum(1 < n <= sums.A_FINE_NIGHT for n in cells.values) >= MOST * len(cells.all)
    are_nights = are_points and cells.middle > 3 and not any(n < 0 or n == 1 for n in cells.values)
    for column in rounds if are_nights and len(cells.values) > _A_LONG_RUN else ():
        column.label = Label(night=f"Week {column.label.game}")


def _label_like_games(figures: Sequence[Column], search: Search) -> None:
    """Number the like columns that each hold a game's result, unless they name some measure."""
    free = [c for c in figures if not (c.is_told or c.is_labelled or c.meaning in _OF_FIGURES)]
    # Where a row has one player, nothing is a seat's: the 2 of `Table 2` or of `B` only counts.
    for column in free:
        if column.says.seat or column.side == "third" or column.meaning == "first":
            column.says = Proposal(is_total=column.says.is_total)
    run = [c for c in free if measures.is_of_one_game(c, search.rules) and not c.says.is_total]
    run = [column for column in run if len(run) < 4 or not sums.is_the_sum_of(column, run)]
    counted = series_in({column.at: column.heading for column in run})
    series = [c for c in run if c.at in counted or (not counted and re.search(r"\d", c.heading))]
    run = series if len(series) > 2 else run  # Any other is asked about.
    if sum(column.is_unknown for column in run) > 2 and measures.are_alike(run):
        for number, column in enumerate(run, 1):
            column.label, column.says = Label(game=str(number)), Proposal()


def _label_whole_games(figures: Sequence[Column]) -> None:
    """Number the columns that each hold both scores of a game, under any heading, if several do."""
    free = (c for c in figures if c.kind is Is.SCORES and not (c.is_labelled or c.says.is_total))
    games = [column for column in free if column.meaning not in ("note", *NO_RESULTS)]
    for number, column in enumerate(games if games[1:] else (), 1):
        column.label, column.says = Label(game=str(number)), Proposal()


def _label_measures_that_come_again(figures: Sequence[Column], names: Sequence[Column]) -> None:
    """Give each Spread of `G1, Spread, G2, Spread` its game, and `Pts 1, Pts 2` their numbers."""
    alike: dict[str, list[Column]] = {}
    for column in figures:
        words = re.sub(r"[ _#]*\d+$", "", column.words)
        if not (column.is_labelled or column.is_told or column.over or column.count):
            alike.setdefault(words, []).append(column)
    for words, columns in alike.items():
        says = proposal(words)
        # Two scores may be one game's.
        fewest = 3 if says.meaning == "score" else 2
        is_a_result = says.meaning in (*MEASURES, "score", "result") and not says.is_total
        are_spreads = (
            words and not says.meaning and all(map(measures.are_spreads_of_games, columns))
        )
        if len(columns) < fewest or not (is_a_result or are_spreads):
            continue
        labelled = sorted(
            (c for c in (*figures, *names) if c.is_labelled or c.count), key=lambda c: -c.at
        )
        before = (next((c for c in labelled if c.at < one.at), None) for one in columns)
        labels = dict.fromkeys((column.label, column.count) for column in before if column)
        numbers = [number_in(c.words.removeprefix(words).strip(" _#")) for c in columns]
        is_numbered = numbers == list(range(1, len(columns) + 1))
        if is_numbered and not any(column.is_labelled for column in labelled):
            labels = dict.fromkeys((Label(), number) for number in range(1, len(columns) + 1))
        if len(labels) == len(columns):
            for column, (label, count) in zip(columns, labels, strict=True):
                column.label, column.count, column.words, column.says = label, count, words, says


def _label_parts_of_a_season(figures: Sequence[Column]) -> None:
    """Take such as Autumn and Spring, or two halves, for nights. Any other pair is asked about."""
    free = (c for c in figures if not (c.is_labelled or c.is_told or c.says.is_total))
    parts = {c: dates.without_dates(c.over) for c in free if c.over and c.meaning in MEASURES}
    are_parts = len(set(parts.values())) > 1 and all(map(_A_PART.fullmatch, parts.values()))
    for column in parts if are_parts else ():
        column.label, column.says = Label(night=column.over), proposal(column.words)


def _label_counted(columns: Sequence[Column], parts: Column | None, search: Search) -> None:
    """Label the columns that are headed 1, 2, 3 as games or as weeks.

    Where `parts` gives each row a measure of its own, one measure's cells are tried at a time.
    """
    by_measure: dict[Cell, list[Cell]] = {}
    for column in (one for one in columns if one.says == columns[0].says):
        for at, cell in enumerate(column.cells.all):
            by_measure.setdefault(parts.cells.all[at] if parts else "", []).append(cell)
    entries = [Column(0, "", "", Cells(cells)) for cells in by_measure.values()]
    results = [column for column in entries if column.cells.are_results]
    fit = bool(results) and all(measures.is_of_one_game(c, search.rules) for c in results)
    said = {"grid": "week", "tally": "game"}.get(search.layout, columns[0].meaning)
    are_games = said in _GAMES or (said != "week" and fit)
    # Where the count starts again under other words, those are a night's name.
    firsts = [column.words for column in columns if column.count == 1]
    are_nights = are_games and len(set(firsts)) > 1 and all(c.is_unknown for c in columns)
    for column in columns:
        game, night = (str(column.count), "") if are_games else ("", f"Week {column.count}")
        if are_nights:
            night, column.words = column.words, ""
        column.label = Label(column.label.night or night, game)
        if column.meaning in (*_GAMES, "week"):
            column.says = Proposal()


def _are_cards_across(names: Sequence[Column], figures: Sequence[Column]) -> bool:
    """Whether every column of names is under one of several players, and so is her opponents."""
    over = set(map(_player_over, figures)) - {""}
    if len(over) < 2 or any(_WHOSE_SCORE.fullmatch(c.words) and not c.over for c in figures):
        return False
    return all(_player_over(c) in over and c.meaning not in OF_PEOPLE for c in names)


def _are_beside_a_winner(block: Block, names: Sequence[Column], figures: Sequence[Column]) -> bool:
    """Whether the only words are no list of players, but stand beside a score for each player."""
    unknown = [column for column in figures if _player_over(column)]
    if len(unknown) < 2 or any(c.is_labelled and c not in unknown for c in figures):
        return False
    headed = {name_key(_player_over(column)) for column in unknown}
    typed = (column for column in names if column.cells.filled or column.meaning not in OF_PEOPLE)
    if any({name_key(str(cell)) for cell in column.cells.filled} <= headed for column in typed):
        return True
    if len(names) > 1 or names[0].meaning in OF_PEOPLE:
        return False
    own = [cell for cell in block.grid.down(names[0].at, block.body[:8]) if cell]
    is_listed = len(set(own)) == len(own) >= min(len(block.body), 6)
    return names[0].side == "winner" or not is_listed


def _player_over(column: Column) -> str:
    """The name that heads a column, if its words could be one: `Ada`, or `Ada's score`."""
    if column.label.player:
        return column.label.player
    if column.over and (proposal(column.over) == Proposal() or column.over.casefold() == _ME):
        return column.over
    if whose := _WHOSE_SCORE.fullmatch(column.words):
        name = whose[1] or whose[2]
        return name if column.is_told or not (column.side or column.says.is_total) else ""
    is_a_month = isinstance(column.label.night, str) and dates.month_called(column.label.night)
    if is_a_month and not column.words:
        return column.heading  # May, or June.
    is_a_letter = column.meaning == "name" or (column.says.seat and len(column.words) == 1)
    is_unknown = column.is_unknown or (not column.is_told and column.words.casefold() == _ME)
    return column.words if is_unknown or is_a_letter else ""


def _label_players(names: Sequence[Column], figures: Sequence[Column], search: Search) -> set[str]:
    """The players that head columns, which are labelled. None if the block is one player's."""
    headed = {column: name for column in figures if (name := _player_over(column))}
    # Kitty and Max are players if they have scores.
    meanings = ALSO_NAMES if headed else NO_RESULTS
    alike = [c for c in figures if c.meaning in meanings and not c.side and not c.over]
    pair = measures.two_scores_among(figures)
    headed |= {c: c.words for c in alike if c in pair or measures.are_own_scores(c)}
    # Max, Peg and Win are players if they stand among the others.
    last = max((column.at for column in headed), default=0)
    first = min((column.at for column in headed), default=0)
    headed |= {c: c.words for c in alike if first < c.at < last and is_a_given_name(c.words)}
    is_worded = sum(bool(c.meaning) and c not in headed for c in figures) > len(headed)
    is_a_card = is_worded or names or not measures.are_alike(list(headed))
    # Names that each stand over a card's own headings outrank any title above them.
    times = Counter(column.over for column in headed)
    are_cards = "" not in times and min(times.values(), default=0) > 1
    if len(set(headed.values())) < 2 or (search.could_have_owner and is_a_card and not are_cards):
        return set()
    scored = [column for column in headed if _WHOSE_SCORE.fullmatch(column.words)]
    if len(scored) > 1 and not any(column.over for column in headed):
        headed = {column: headed[column] for column in scored}
    elif len(scored) == 1 and not scored[0].over and scored[0].words.endswith(" Peg"):
        headed[scored[0]] = scored[0].words  # Among plain names, Aunt Peg is one more.
    for column, name in headed.items():
        doubt = None if column.is_told else sums.why_no_player(column, list(headed), search.rules)
        if doubt != "":
            night = "" if name == column.heading else column.label.night
            column.label = Label(night, column.label.game, player=name)
            column.words = column.words if column.over else ""
            column.says = proposal(column.words)
        else:
            column.role = IGNORE
        if doubt:
            search.ask(column, doubt, IGNORE, "Player", may_be_ignored=False)
    places = [column.at for column in headed if not column.over] or [0]
    unread = (c for c in figures if not (c.is_labelled or c.is_told or c.role))
    for column in (c for c in unread if c in alike or c.meaning not in (*MEASURES, "score")):
        is_varied = len(set(column.cells.filled)) > (not is_a_given_name(column.heading))
        is_a_word = " " not in column.heading and is_varied
        is_like = is_a_word and measures.are_alike([column, *headed])
        if column.says.is_total:  # One that comes again is each player's own running total.
            is_like &= column.name == column.heading
        is_among = column.cells.filled and min(places) < column.at < max(places)
        is_among = is_among and not column.says.is_total and column.meaning != "derived"
        is_like = is_like and not sums.is_worked_out(column, list(headed))
        if (is_among or is_like) and sums.why_no_player(column, list(headed), search.rules) != "":
            is_likely = sums.is_as_high(column, list(headed))
            titles = ("Player", IGNORE) if is_likely else (IGNORE, "Player")
            found = "holds figures like those of the players beside it."
            search.ask(column, found, *titles, may_be_ignored=False)
    return set(headed.values())


def _put_under_a_player(column: Column, players: set[str]) -> None:
    """Label a column of words or dates by the player over it. Other words may name the winner."""
    if (player := _player_over(column)) in players:
        column.label = Label(player=player)
        column.words = column.words if column.over else ""
    elif not column.role:
        column.role = "winner" if column.side == "winner" else IGNORE


def _label_opponents(names: Column, figures: Sequence[Column], search: Search) -> bool:
    """Whether it is a cross-table, whose columns are then labelled. No player meets herself."""
    free = [c for c in figures if c.count or (c.words and not c.meaning) or c.is_unknown]
    free = [column for column in free if not (column.label.game or column.label.night)]
    if len(free) < 2:
        return False
    block, rows = search.block, search.block.first_part
    players = [name_key(str(name)) for name in block.grid.down(names.at, rows)]
    row_of = {_first_name(name): at for at, name in enumerate(players) if name}
    row_of.pop("total", None)
    initials = {"".join(word[0] for word in name.split()) for name in players if " " in name}
    # June, Peg and GP are players, if they have rows.
    words = {c: c.words or c.heading for c in figures if c in free or not c.is_told}
    run = [c for c in words if c in free or _first_name(words[c]) in {*row_of, *initials}]
    run = [column for column in run if column.at > names.at]
    cells = {column: block.grid.down(column.at, rows) for column in run}
    own_rows = ((c, row_of.get(_first_name(words[c]))) for c in run)
    named = [c for c, at in own_rows if at is not None and kind_of(cells[c][at]) in _VOID]
    square = run[: len(rows)]
    is_square = len(square) > 2 and all(kind_of(cells[c][n]) in _VOID for n, c in enumerate(square))
    if len(named) > 1 and 2 * len(named) > len(run):
        # A column before the first player's, with a figure on her row, is such as a flat's number.
        theirs = dropwhile(lambda c: c not in named and kind_of(cells[c][0]) not in _VOID, run)
        square = list(theirs)[: len(rows)]
        opponents = {c: words[c] for c in run if c in named or (c.words and c in square)}
    elif is_square and _mirror_each_other([cells[column] for column in square]):
        opponents = {column: f"#{seat}" for seat, column in enumerate(square, 1)}
    else:
        return False
    is_read_down = names.is_told and names.side == "other"
    rows_of = {c: row_of.get(_first_name(words[c]), at) for at, c in enumerate(opponents)}
    are_margins = _are_margins({rows_of[column]: cells[column] for column in opponents})
    if not are_margins and _are_counts(list(opponents), figures, search):
        for column in opponents:
            column.role = IGNORE
        names.says = Proposal("name")
        return True
    for column, name in opponents.items():
        column.label = Label(player=name) if is_read_down else Label(opponent=name)
        column.says = Proposal("spread" if are_margins else "")
    has_totals = any(c.meaning in (*MEASURES, "total") for c in figures if c not in opponents)
    if not (names.is_told or has_totals):
        _doubt_which_way(names, list(opponents), search)
    return True


def _are_counts(across: Sequence[Column], figures: Sequence[Column], search: Search) -> bool:
    """Whether each cell of a cross-table is of several games, and she has added them up."""
    whole = Column(0, "", "", Cells([cell for column in across for cell in column.cells.all]))
    meanings = {c: search.measure.meaning if c.meaning == "total" else c.meaning for c in figures}
    totals = (c for c in figures if MEASURES.get(meanings[c]) in ("wins", "points"))
    is_added = any(sums.is_the_sum_of(column, across) for column in totals)
    are_low = whole.cells.middle < SHORT_GAME // 2
    return is_added and are_low and not measures.is_of_one_game(whole, search.rules)


def _are_margins(across: Mapping[int, list[Cell]]) -> bool:
    """Whether only winners have a figure, too high for points and no peg, given each one's row."""
    figures = {row: dict(enumerate(Cells(cells).numbers)) for row, cells in across.items()}
    facing = combinations(figures, 2)
    filled = Counter(bool(figures[a].get(b)) + bool(figures[b].get(a)) for a, b in facing)
    is_one_sided = 2 * filled[2] < filled[1]  # A few may have met twice.
    middle = Cells([cell for cells in across.values() for cell in cells]).middle
    return is_one_sided and measures.POINTS_FOR_A_SKUNK < middle < SHORT_GAME // 2


def _doubt_which_way(names: Column, across: Sequence[Column], search: Search) -> None:
    """Doubt a cross-table whose words suggest that a cell is the result of the player above it."""
    corner = plain(names.heading)
    words = " ".join(caption.text for caption in search.block.captions)
    # Beside the winners' names a margin is their own, but a peg is the loser's.
    are_margins = max(column.cells.middle for column in across) < SHORT_GAME
    is_down = bool(re.match(r"opp.*(?:player|name)|los", corner) or _READ_DOWN.search(words))
    is_down |= corner.startswith("winner") and not are_margins
    if is_down or corner.startswith("winner") or _EITHER_WAY.search(words):
        found = "could name the player whose results are in each row, or her opponent, if the "
        found += "results are those of the players across the top."
        titles = ("Opponent", "Player") if is_down else ("Player", "Opponent")
        search.ask(names, found, *titles, may_be_ignored=False)


def _first_name(text: str) -> str:
    return name_key(text).partition(" ")[0].strip(".")


def _mirror_each_other(square: Sequence[list[Cell]]) -> bool:
    """Whether of two cells that face each other across the diagonal, mostly just one is a win."""
    values = Cells([cell for cells in square for cell in cells]).values or [0, FULL_GAME]
    are_scores = max(values) >= SHORT_GAME and min(values) >= 0

    def is_a_win(cell: Cell) -> bool:
        if number := re.match(r"[+-]?\d+", str(cell)):
            return measures.is_end(int(number[0])) if are_scores else int(number[0]) > 0
        return letter_in(str(cell)[:1]) in ("W", "S")

    facing = [(square[a][b], square[b][a]) for a, b in combinations(range(len(square)), 2)]
    fits = [is_a_win(one) != is_a_win(other) or not (one and other) for one, other in facing]
    return sum(fits) >= 0.85 * len(fits)


def _label_repeats(columns: Sequence[Column], names: Sequence[Column]) -> None:
    """Label each run, where a row holds several games or several players side by side."""
    columns = list(dropwhile(lambda column: column not in names, columns))
    keys = [heading_key(re.sub(r"\d+$", "", column.words)) for column in columns]
    is_headed_once = not any(keys[len(keys) // 2 :])
    pattern = [(c in names, is_headed_once or key) for c, key in zip(columns, keys, strict=True)]
    for length in range(2, len(columns) // 2 + 1):
        first, times = columns[:length], len(columns) // length
        if pattern != pattern[:length] * times or all(column in names for column in first):
            continue
        # A name and a score that come again are the sides of one game.
        figures = [column for column in columns[: 2 * length] if column not in names]
        has_one_name = sum(column in names for column in first) == 1
        if has_one_name or all(map(measures.are_own_scores, figures)):
            is_worded = all(column.meaning == "score" for column in figures)
            are_scores = len(figures) <= 4 and (is_worded or measures.two_scores_among(figures))
            if are_scores and times == 3:
                return  # A table of three.
            if are_scores or any(column.says.seat or column.side for column in first):
                continue
        for at, column in enumerate(columns):
            column.label = Label(repeat=at // length + 1)
            column.words, column.says = first[at % length].words, first[at % length].says
        return
