"""Sheets that must be asked about, and sheets that must not."""

from pathlib import Path

from tests.invented import save

HEAD = "Winner,Loser,Loser's score"
GAMES = f"{HEAD}\nAda,Ben,104\nCora,Dev,88"
GRID = "Ada,11,14{}\nBen,12,10{}\nCy,7,9{}"


def typed(text):
    return [
        [int(c) if c.lstrip("-").isdigit() else c for c in line.split(",")]
        for line in text.split("\n")
    ]


def saved(sheets):
    """A text, texts by the names of their files, or a workbook's texts by `tab NAME`."""
    if isinstance(sheets, str):
        sheets = {"night.csv": sheets}
    if any(name.startswith("tab ") for name in sheets):
        return [save(Path("season.xlsx"), {name[4:]: typed(text) for name, text in sheets.items()})]
    return [save(Path(name), typed(text)) for name, text in sheets.items()]


def dated(*days):
    pairs = ["Ada,Ben", "Cora,Dev", "Ada,Cora", "Ben,Dev"]
    return f"Date,{HEAD}\n" + "\n".join(
        f"{day},{pairs[n % 4]},{100 + n}" for n, day in enumerate(days)
    )


ASKED = {
    "a night with no heading": (
        "Name,Week 1,Week 2,\n" + GRID.format(",4", ",16", ","),
        "error unread-figures",
    ),
    "a night headed 3": (
        "Name,Week 1,Week 2,3\n" + GRID.format(",4", ",16", ",2"),
        "error unread-figures",
    ),
    "a named night last": (
        "Name,Week 1,Week 2,Cup\n" + GRID.format(",4", ",16", ",2"),
        "error unread-figures",
    ),
    "a head count": (
        "Name,Week 1,Week 2\n" + GRID.format("", "", "") + "\nTurnout,3,3",
        "error not-a-player",
    ),
    "the kitty": (
        "Name,Week 1,Week 2\n" + GRID.format("", "", "") + "\nKitty,30,45",
        "error not-a-player",
    ),
    "a tiebreak round with no tie": (
        f"Round,{HEAD}\n1,Ada,Ben,100\n1,Cy,Di,95\nTiebreak,Ada,Cy,99",
        "error idle-playoff",
    ),
    "two seats in a game": (f"Game,{HEAD}\n1,Ada,Ben,100\n1,Ada,Cy,99", "error seated-twice"),
    "UTF-8 read as Windows": (f"{HEAD}\nRenÃ©e,Ben,100", "error garbled-name"),
    "a stand-in": (f"{HEAD}\nSub,Ben,100", "error not-a-name"),
    "nobody": (f"{HEAD}\nAda,No show,0\nAda,Ben,100", "error not-a-player"),
    "a third Bob": (
        f"Date,{HEAD}\n2026-09-03,Bob Kay,Bob Tate,100\n2026-09-10,Bob,Ada,99",
        "error which-member",
    ),
    "a date dragged down": (
        dated("2026-09-03", "2026-09-04", "2026-09-05", "2026-09-06"),
        "error dates-rise",
    ),
    "a date against the file's": (
        {"2026-09-10.csv": dated("2026-09-03", "2026-09-03")},
        "error several-dates",
    ),
    "a date against the tab's": (
        {"tab 3 Sep": dated("2026-09-03"), "tab 10 Sep": f"Date,{HEAD}\n2026-09-03,Eve,Flo,90"},
        "error several-dates",
    ),
    "a date lost among dates": (
        dated("2026-09-03", "2026-09-03", "", "2026-09-10", "2026-09-10"),
        "error missing-date",
    ),
    "a night with no title": (
        f"3 Sep 2026\n{GAMES}\n\n{HEAD}\nAda,Dev,99\nBen,Cora,98",
        "error missing-date",
    ),
    "a tab with no date": (
        {"tab 2026-09-03": GAMES, "tab Sheet2": f"{HEAD}\nAda,Dev,70"},
        "error missing-date",
    ),
    "a sheet of neither session": (
        {
            "2026-11-10 am.csv": GAMES,
            "2026-11-10 pm.csv": f"{HEAD}\nAda,Dev,70",
            "2026-11-10.csv": f"{HEAD}\nBen,Dev,71",
        },
        "error which-session",
    ),
    "figures on a nameless tab": (
        {"tab Games": GAMES, "tab Extra": "Who,Bonus\nAda,2\nBen,1"},
        "error table-in-doubt",
    ),
    "points beside games": (
        {"tab Games": GAMES, "tab Sheet2": "Name,Points\nAda,20\nBen,10"},
        "error table-in-doubt",
    ),
    "points in another file": (
        {"2026-09-03.csv": GAMES, "bits.csv": "Name,Points\nAda,20\nBen,10"},
        "error table-in-doubt",
    ),
    "points named like a time zone": (
        {"2026-09-03.csv": GAMES, "Bet 2026-09-10.csv": "Name,Points\nAda,20\nBen,10"},
        "error table-in-doubt",
    ),
    "dues by dates": (
        {
            "2026-09-03.csv": GAMES,
            "who has paid.csv": "Name,2026-10-01,2026-11-01\nAda,5,5\nBen,5,2",
        },
        "error table-in-doubt",
    ),
    "pegs headed Points beside games": (
        {"2026-09-03.csv": GAMES, "2026-09-10.csv": "Name,Points\nAda,465\nBen,446"},
        "error unread-figures",
    ),
    "ticks under an odd heading": ("Winner,Loser,S\nAda,Ben,Y\nCy,Di,", "error unread-figures"),
    "a footer under bare wins": ("Winner,Loser\nAda,Ben\nCy,Di\n\nKitty,30", "error not-a-player"),
    "losses left blank": ("Name,G1,G2\nAda,2,-\nBen,-,3\nCy,2,2", "error room-not-zero"),
    "marks with no heading": ("Name,G1,G2,\nAda,W,L,W\nBen,L,W,L", "error unread-figures"),
    "scores with no names": (
        {"tab Week 1": "Ada,Ben\n121,99", "tab Week 2": "121,70\n88,121"},
        "error unknown-headings",
    ),
    "a mistyped year": (dated("2026-11-10", "2026-11-10", "2025-11-10"), "error several-dates"),
    "a form after midnight": (
        "Timestamp,Winner,Loser\n2026-11-10 23:50,Ada,Ben\n2026-11-10 23:55,Cy,Di\n"
        "2026-11-11 00:10,Ada,Cy",
        "error several-dates",
    ),
    "totals so far": (
        "Name,Week 1,Week 2,Week 3,Week 4,Week 5\nAda,4,9,15,20,22\n"
        "Ben,2,8,10,15,24\nCy,7,9,13,15,19",
        "error season-so-far",
    ),
    "the best score": (
        "Name,Week 1,Week 2\n" + GRID.format("", "", "") + "\nHigh score,12,14",
        "error not-a-player",
    ),
    "dues on their own": ({"dues.csv": "Name,Total\nAda,20\nBen,10"}, "error table-in-doubt"),
    "a high total alone": ("Name,Total\nAda,120\nBen,98", "error unread-figures"),
    "sides with no word of who won": ("Ada,Ben,100\nCy,Ada,95", "error unknown-headings"),
    "pegs or wins": ("Name,G1,G2\nAda,121,70\nBen,119,120\nCy,99,121", "error pegs-or-wins"),
    "a game among remarks": (
        f"{HEAD},Fun,And so,On\nAda,Ben,104\nCy,Di,99,Zoe,Yves,90\nAda,Di,98",
        "error stray-cell",
    ),
    "nights named for pubs": (
        "Player,Red Lion,Crown\nAda,4,6\nBen,2,7\nCy,6,13",
        "error unread-figures",
    ),
    "a player called Max": (
        "Date,Ada,Ben,Max\n2026-09-03,11,4,3\n2026-09-10,7,6,12",
        "error unread-figures",
    ),
    "a margin or a peg": ("Winner,Loser,Gap\nAda,Ben,12\nCy,Di,35", "error unread-figures"),
}

READ = {
    "an absentee": ("Player,Week 1,Week 2\nAda,12,9\nBen,away,away\nCy,6,8", "Ada 21, Cy 14"),
    "names that are words": (
        f"{HEAD}\nCy,Di,88\n\nKitty,Max,100\nMax,Di,99",
        "Cy 3, Kitty 2, Max 2",
    ),
    "a player called Peg": ("Game,Ada,Peg\n1,121,99\n2,100,121\n3,121,80", "Ada 5, Peg 2"),
    "points that count up": (
        "Player,Week 1,Week 2,Week 3,Week 4\nBen,6,7,8,9\nAda,4,12,5,8",
        "Ada 29, Ben 30",
    ),
    "a measure in the club's name": (
        "Peg Legs Club\nPlayer,Week 1,Week 2\nAda,12,9\nBen,4,7",
        "Ada 21, Ben 11",
    ),
    "a week that is the sum of two": (
        "Week,Ada,Ben\nWeek 1,4,6\nWeek 2,5,2\nWeek 3,9,8",
        "Ada 18, Ben 16",
    ),
    "an average player": (
        "Player,Wk 1,Wk 2,Wk 3,Wk 4,Wk 5\nAda,12,9,8,10,6\nBen,4,7,10,8,12\nCy,6,8,9,11,7\n"
        "Ed,10,10,7,7,9\nDot,8,9,9,9,9",
        "Ada 45, Ben 41, Cy 41, Dot 44, Ed 43",
    ),
    "a game with no heading": ("Name,G1,G2,,Total\nAda,2,0,3,5\nBen,0,2,0,2", "Ada 5, Ben 2"),
    "pegs under an odd heading": ("Winner,Loser,Holes\nAda,Ben,104\nCy,Di,88", "Ada 2, Cy 3"),
    "sides and scores under odd headings": (
        "Us,Them,Ours,Theirs\nAda,Ben,121,100\nCy,Di,88,121\nBen,Cy,121,95",
        "Ada 2, Ben 2, Di 3",
    ),
    "pegs with no heading": ("Winner,Loser\nAda,Ben,104\nCy,Di,88", "Ada 2, Cy 3"),
    "pegs headed Points": ("Winner,Loser,Points\nAda,Ben,104\nCy,Di,88", "Ada 2, Cy 3"),
    "spreads under an odd heading": ("Name,Points,Wins,Gap\nAda,2,1,9\nBen,0,0,-9", "Ada 2"),
    "a misspelt heading": (f"{HEAD},Rund\nAda,Ben,100,1", "Ada 2"),
    "dates with no heading": (
        f",{HEAD}\n2026-09-03,Ada,Ben,99\n,Cy,Di,98\n2026-09-10,Ada,Di,97",
        "Ada 4, Cy 2",
    ),
    "a second game on a row": (f"{HEAD}\nAda,Ben,104,,Cora,Dev,88", "Ada 2, Cora 3"),
    "a second list of players": (
        "Name,Points,Wins\nAda,4,2,,Cy,2,1\nBen,0,0,,Di,2,1",
        "Ada 4, Cy 2, Di 2",
    ),
    "a player sorted to the top": (
        "Ada,2,1,0\nName,Game points,Wins,Spread\nBen,2,1,0",
        "Ada 2, Ben 2",
    ),
    "a week with no headings": (
        {"tab Week 1": GAMES, "tab Week 2": "Ada,Cora,99\nBen,Dev,100"},
        "Ada 4, Ben 2, Cora 3",
    ),
    "a skunk with no heading": ("Winner,Loser\nAda,Ben,skunk\nCy,Di", "Ada 3, Cy 2"),
    "both scores in a cell": ("Winner,Loser,Final\nAda,Ben,121-80", "Ada 3"),
    "partners under odd headings": (
        "Winner,And,Loser,Also,Peg\nAda,Ben,Cy,Di,99\nBen,Cy,Ada,Di,98",
        "Ada 2, Ben 4, Cy 2",
    ),
    "numbered nights": ("Name,1,2\nAda,4,7\nBen,9,5", "Ada 11, Ben 14"),
    "headings of her own": ("Victor,Beaten,Holes\nAda,Ben,100", "Ada 2"),
}
"""Sheets whose figures make them plain, each with the game points of all who have any."""

LEFT_IN_PEACE = {
    "towns and dues": "Name,Town,Game points,Wins,Spread,Dues\nAda,Alder,2,1,9,60\n"
    "Ben,Birch,0,0,-9,60",
    "a dealer and a fee with no pegs": "Winner,Loser,Dealer,Paid\nAda,Ben,Ben,100\nCy,Di,Cy,100",
    "a scorer": f"{HEAD},Scorer,Table fee\nAda,Ben,104,Cy,50\nCy,Ben,99,Ada,50",
    "a high hand beside the games": f"{HEAD}\nAda,Ben,104,,High hand,Ada,24\nCy,Di,99",
    "her own sums beside the games": f"{HEAD}\nAda,Ben,104,,Ada,2,17\nCy,Di,99,,Cy,2,22",
    "her own table beside the games": f"{HEAD},,Name,Points\nAda,Ben,104,,Ada,2\nCy,Di,99,,Cy,2",
    "sums with no heading": "Name,Week 1,Week 2,\n" + GRID.format(",25", ",22", ",16"),
    "places and averages": "Rank,Name,Week 1,Week 2,Average,Phone\n"
    "1,Ada,11,15,13,5550101\n2,Ben,12,10,11,5550102",
    "sums with no label": "Name,Week 1,Week 2\n" + GRID.format("", "", "") + "\n,30,33",
    "a member called Kitty": "Name,Week 1,Week 2,Total\n"
    + GRID.format(",25", ",22", ",16")
    + "\nKitty,9,12,21",
    "real names": f"{HEAD}\nRenée O’Neil,Žofie Šťastná,100\nAnn Smith–Jones,Guy Subba,99",
    "a club's three days": dated(
        "2026-09-03", "2026-09-03", "2026-09-04", "2026-09-04", "2026-09-05", "2026-09-05"
    ),
    "a couple's daily games": f"Date,{HEAD}\n2026-09-03,Ada,Ben,99\n2026-09-04,Ben,Ada,98\n"
    "2026-09-05,Ada,Ben,97",
    "a night typed up the next day": {"2026-09-04.csv": dated("2026-09-03", "2026-09-03")},
    "a tiebreak round": f"Round,{HEAD}\n1,Ada,Ben,100\n1,Cy,Di,100\nTiebreak,Ada,Cy,99",
    "rounds apart": f"3 Sep 2026\nRound,{HEAD}\n1,Ada,Ben,99\n\n2,Ada,Ben,98\n\n"
    "10 Sep 2026\n1,Ben,Ada,97",
    "a season saved on another day": {"saved 2026-12-01.csv": dated("2026-09-03", "2026-09-10")},
    "tabs of other things": {
        "tab Games": GAMES,
        "tab Dues": "Name,Total\nAda,20\nBen,20",
        "tab Raffle": "Name,Sept,Oct\nAda,2,5\nBen,1,1",
        "tab Sheet4": "Name,Phone,Paid\nAda,5550101,60\nBen,5550102,60",
        "tab Standings": "Name,Points\nAda,2\nCora,3",
        "tab Rota": "Tea,Ada\nChairs,Ben",
    },
    "dues under the games": f"{GAMES}\n\nName,Paid\nAda,5\nZoe,5",
    "dues beside the scores": "Player 1,Score 1,Player 2,Score 2,,Name,Dues\nAda,121,Ben,99,,Ada,5",
    "dues by weeks": {"tab Games": GAMES, "tab Fees": "Name,Week 1,Week 2\nAda,2,2\nBen,2,"},
    "a schedule": {"tab Games": GAMES, "tab Draw": "Round,Player 1,Player 2\n1,Ada,Ben"},
    "ticks and colours": "Name,Game points,Wins,Spread,Skunk,Pegs\n"
    "Ada,3,1,40,x,red\nBen,0,0,-40,,blue",
    "a file of addresses": {
        "2026-09-03.csv": GAMES,
        "addresses.csv": "Name,Street\nAda,1 Mill Lane",
    },
    "points under a date": {"2026-09-03.csv": GAMES, "2026-09-10.csv": "Name,Points\nAda,5\nBen,4"},
}
