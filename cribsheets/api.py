"""The Python API: sheets in, pandas frames out."""

from collections.abc import Iterable
from datetime import date
from os import PathLike
from pathlib import Path

import pandas as pd

from cribsheets.measures import BY_KEY
from cribsheets.model import Game, Kind
from cribsheets.names import together
from cribsheets.pipeline import Checked, check_sheets
from cribsheets.problems import Problem
from cribsheets.report.report import KEYS, script_rows
from cribsheets.rules import Rules, read_rules
from cribsheets.scoring import game_outcome
from cribsheets.sheets.dates import night_called
from cribsheets.standings.ranking import Ranking

AnyPath = str | PathLike[str]

_GAME_KEYS = (
    *("night", "round", "table", "kind", "players", "winner", "loser", "loser_score", "third"),
    *("third_score", "game_to", "result", "points", "spread", "note", "file", "tab", "row"),
)
_AVERAGES = [key for key in KEYS if key in BY_KEY and BY_KEY[key].average_of]
_WHOLE = {*KEYS, "loser_score", "third_score", "game_to", "row"} - {"player", "note", *_AVERAGES}


class Results:
    """What `load` found. After an error, `problems` can be read but nothing is ranked."""

    def __init__(self, checked: Checked) -> None:
        self._checked = checked

    @property
    def problems(self) -> list[Problem]:
        """Each has `severity`, `code`, `file`, `tab`, `row`, `column` and `message`."""
        return self._checked.problems

    @property
    def games(self) -> pd.DataFrame:
        """A row for each sound game whose sides are known."""
        season = self._checked.unchecked
        rows = [
            {"night": night.called.name, **_game_row(game, season.rules)}
            for night in season.nights
            for game in night.games
        ]
        return _typed(pd.DataFrame(rows, columns=_GAME_KEYS))

    def night(self, which: str | date = "last") -> pd.DataFrame:
        """The ranking of a night, by its date or name."""
        season = self._checked.season()
        return _frame(season.night_ranking(season.find(night_called(str(which), None))))

    def season(self) -> pd.DataFrame:
        return _frame(self._checked.season().ranking)


def load(sheets: AnyPath | Iterable[AnyPath], rules: Rules | AnyPath | None = None) -> Results:
    """Read and check files or folders, under `Rules`, a preset's name or a rules file."""
    paths = [sheets] if isinstance(sheets, str | PathLike) else list(sheets)
    if not isinstance(rules, Rules):
        rules = read_rules(Path(rules) if isinstance(rules, PathLike) else rules or "standard")
    return Results(check_sheets([Path(path) for path in paths], rules))


def _game_row(game: Game, rules: Rules) -> dict[str, object]:
    row: dict[str, object] = {
        "round": game.round or None,
        "table": game.table or None,
        "kind": game.kind.value,
        "players": game.players,
        "winner": together(game.winners) or None,
        **dict(zip(("loser", "third"), map(together, game.losers), strict=False)),
        **dict(zip(("loser_score", "third_score"), game.pegs, strict=False)),
        "game_to": game.game_to,
        "note": game.note,
        "file": game.source.file,
        "tab": game.source.tab,
        "row": game.row,
    }
    if game.kind in (Kind.PLAYED, Kind.FORFEIT):
        result, points, spread = game_outcome(game, rules)
        words = None if result is None else result.words
        row |= {"result": words, "points": points, "spread": spread}
    return row


def _frame(ranking: Ranking) -> pd.DataFrame:
    frame = pd.DataFrame(script_rows(ranking), columns=KEYS)
    return _typed(frame).astype(dict.fromkeys(_AVERAGES, float))


def _typed(frame: pd.DataFrame) -> pd.DataFrame:
    """Whole numbers stay whole where some are unknown."""
    return frame.astype({key: "Int64" for key in frame.columns if key in _WHOLE})
