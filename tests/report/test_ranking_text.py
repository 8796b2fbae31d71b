def test_each_tie_is_told_once_in_a_sentence_that_stands_alone(run, rows, sheet):
    night = sheet("Winner,Loser,Loser's score", "Ada,Dot,100", "Ben,Eve,110", "Cy,Flo,115")
    told = " ".join(run("standings", night).stdout.split())
    assert "Ben: Level with Cy on 2.0 a game and 1 win; ahead on spread, +11 to +6." in told
    assert "behind" not in told
    assert rows("standings", night)[1]["note"] == (
        "Level with Ada on 2.0 a game and 1 win; behind on spread, +11 to +21. "
        "Level with Cy too; ahead on spread, +11 to +6."
    )
