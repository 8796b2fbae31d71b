"""The commands that settle a count: hand and peg."""

import click

from cribsheets.cli import options
from cribsheets.cli.output import show_result
from cribsheets.output.terminal import table_lines

_HAND_KEYS = ("kind", "cards", "points")
_PEG_KEYS = ("card", "count", "points", "why")


@click.command("hand", epilog="Example: cribsheets hand 5H 5D 5S JC --cut 5C")
@click.argument("cards", nargs=-1, required=True, metavar="CARD CARD CARD CARD")
@click.option("--cut", required=True, metavar="CARD", help="The card that was turned up.")
@click.option("--crib", is_flag=True, help="As in tournaments: only a five-card flush scores.")
@options.output_format
def hand_command(cards: tuple[str, ...], cut: str, crib: bool) -> None:
    """Count a hand, part by part.

    Write a card as its rank and then its suit: AS, 5H, 10D or TD, JC.
    """
    from cribsheets.counting import count_hand, hand_table

    count = count_hand(cards, cut, crib)
    table = hand_table(count)
    lines = table_lines(table) if table.rows else ["No fifteen, pair, run, flush or nobs."]
    rows = [(part.kind, " ".join(part.cards), part.points) for part in count.parts]
    show_result([*lines, "", table.caption], _HAND_KEYS, rows)


@click.command("peg", epilog="Example: cribsheets peg 7H 8D 9S 7C")
@click.argument("cards", nargs=-1, required=True, metavar="CARD...")
@click.option("--last", is_flag=True, help="The play ended with these cards.")
@options.output_format
def peg_command(cards: tuple[str, ...], last: bool) -> None:
    """Score cards in the order that they were played.

    The count starts again when a card would take it past 31.
    """
    from cribsheets.counting import peg_cards, play_table

    play = peg_cards(cards, last)
    rows = [(each.card, each.reaches, each.points, each.why) for each in play]
    show_result(table_lines(play_table(play)), _PEG_KEYS, rows)
