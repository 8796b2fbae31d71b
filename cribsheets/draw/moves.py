"""The ways in which a room can move between rounds."""

from typing import NamedTuple


class RoomMove(NamedTuple):
    label: str
    """To choose it by."""
    in_a_sentence: str
    """To follow `12 players at tables of 2,`."""


MOVES = {
    "stay": RoomMove("Keep your table all night", "keeping their tables"),
    "new": RoomMove("A new draw for each round", "drawn anew each round"),
    "up": RoomMove("Winners move up", "winners moving up"),
}
USUAL_MOVE = "new"
