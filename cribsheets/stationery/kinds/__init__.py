"""Every kind of blank paper. To add a kind, write its file and its template, and list it here."""

from cribsheets.stationery.kinds import games, names, player, rules, signs, signup, tally

KINDS = {
    kind.name: kind
    for kind in (
        player.KIND,
        games.SLIP,
        games.NIGHT,
        tally.KIND,
        names.KIND,
        signup.KIND,
        signs.KIND,
        rules.KIND,
    )
}
"""By name, in the order in which they are offered."""
