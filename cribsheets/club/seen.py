"""Knowing a stored night's problem again, wherever the club's folder is."""

import os

from cribsheets.club.folder import Club
from cribsheets.disk import digest_of
from cribsheets.problems import Problem


def mark_of(problem: Problem, club: Club, season: str) -> str:
    """A short text that is the same whenever this season has this very problem."""
    folder = f"{club.season_folder(season)}{os.sep}"
    said = f"{problem.place} {problem.found}".replace(folder, "")
    digest = digest_of([season, said])
    return f"{problem.code} {digest[:12]}"
