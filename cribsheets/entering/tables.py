"""What a table sees and may send from a phone: the game that it is playing, and no other."""

import hmac
import json
import secrets
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.names import together
from cribsheets.core.scoring import BIG_HANDS
from cribsheets.draw.seating.room import SeatedTable
from cribsheets.entering.typed_sheet import ON_A_SLIP, Ending, TypedGame, TypedSheet
from cribsheets.output.own_files import write_outputs

_KEYS = ".phones.json"
_KEY_LETTERS = 20


class Refused(Exception):
    """What a table sent was not taken. The argument says why, for the players to read."""


class TableKeys(NamedTuple):
    """What an evening's signs are made from. It is kept, so that they outlast a desk's restart."""

    secret: str = ""
    host: str = ""
    port: int = 0
    stored: str = ""
    """What the club had stored for the date. The keys end when that changes."""

    @classmethod
    def of(cls, folder: Path) -> "TableKeys":
        """Those last kept for an evening, or else blank ones."""
        with suppress(OSError, ValueError, TypeError):
            secret, host, port, stored = json.loads((folder / _KEYS).read_bytes())
            return cls(str(secret), str(host), int(port), str(stored))
        return cls()

    def for_listener(self, host: str, port: int, stored: str) -> "TableKeys":
        """The same keys at this address, or new ones if the night has been stored since."""
        secret = self.secret if stored == self.stored else secrets.token_hex(16)
        return TableKeys(secret, host, port, stored)

    def keep(self, folder: Path) -> None:
        write_outputs({}, notes={folder / _KEYS: json.dumps(self).encode()})

    def key(self, table: int) -> str:
        return hmac.new(self.secret.encode(), b"%d" % table, "sha256").hexdigest()[:_KEY_LETTERS]

    def address(self, table: int) -> str:
        return f"http://{self.host}:{self.port}/{table}/{self.key(table)}"


def games_at(sheet: TypedSheet, table: int) -> tuple[list[TypedGame], TypedGame | None]:
    """A table's games that are over, by round, and the one that it is playing.

    That is the first that has no result, and has not gone in on a slip.
    """
    games = [one for one in sheet.games if one.table == table and one.round and len(one.sides) > 1]
    games.sort(key=lambda game: game.round or 0)
    over = list(takewhile(lambda game: game.sent or not game.is_owed, games))
    return over, next(iter(games[len(over) :]), None)


def ticket(game: TypedGame) -> str:
    """What a table's page knows its game by: the round and the players."""
    return f"{game.round}-{game.mark.partition('-')[0]}"


def send(
    sheet: TypedSheet, table: int, sent_for: str, result: Ending | None, hands: list[str]
) -> TypedGame:
    """The game of a ticket, once it has a table's result. None says that it is on a slip.

    The same result sent again changes nothing, and nor does any for a game that she has typed.
    """
    over, in_play = games_at(sheet, table)
    game = next((one for one in (*over[-1:], in_play) if one and ticket(one) == sent_for), None)
    if game is None:
        raise Refused("That page was out of date, so nothing was sent.")
    if not set(hands) <= set(possible_hands(game)):
        raise Refused("That is not a big hand of this game.")
    scores = result.scores(len(game.sides), game.game_to) if result else ()
    if result and (len(scores) != len(game.sides) or game.result(scores) != result):
        raise Refused(f"Tap the winner, and type a peg from 0 to {game.game_to - 1}.")
    words = game.as_sent(scores, hands) if result else ON_A_SLIP
    if game.sent and game.sent != words:
        raise Refused("This game has been sent already. To change it, tell the scorer.")
    if game is in_play:
        game.scores, game.hands = scores, list(dict.fromkeys([*game.hands, *hands]))
    if not game.sent:
        game.sent = words
        sheet.save()
    return game


def possible_hands(game: TypedGame) -> list[str]:
    return [f"{player} {points}" for player in game.players for points in BIG_HANDS]


def where_next(sheet: TypedSheet, game: TypedGame) -> dict[str, str]:
    """For each player of a game who has a later round drawn, where they are in it."""
    later = [one for one in sheet.games if (one.round or 0) > (game.round or 0)]
    places = {}
    for one in sorted(later, key=lambda one: -(one.round or 0)):
        seats = SeatedTable(0, tuple(one.sides)).seats
        for side in one.sides:
            against = " and ".join(together(other) for other in one.sides if other != side)
            for player in side:
                seat = f"table {one.table}, seat {seats.index(player) + 1}, against {against}"
                places[player] = f"Round {one.round}: {seat if against else 'sit out'}"
    return {player: places[player] for player in game.players if player in places}
