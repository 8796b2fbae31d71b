import pytest

from tests.sheets.answering import errors_of, first_answers


@pytest.fixture
def gives(figures):
    """One figure of each player's, after the first answers to so many questions."""

    def gives(figure, path, questions=0):
        options = []
        for _ in range(questions):
            assert len(errors_of([path, *options])) == 1
            options += first_answers([path, *options])
        return {player: row[figure] for player, row in figures(path, *options).items()}

    return gives


@pytest.fixture
def points(figures):
    return lambda *given: {player: row["points"] for player, row in figures(*given).items()}
