import pytest

from tests.money.pooled import brief, pool, sums, write_rules


@pytest.fixture
def paid(rows, sheet):
    """What one pool with these rules pays on a sheet with these lines."""

    def paid(lines, *rules):
        return brief(rows("money", sheet(*lines), "--rules", write_rules(pool(*rules))))

    return paid


@pytest.fixture
def accounts(rows):
    """Each account's players, brought in, taken, paid, kept and carried."""
    return lambda *args: sums(rows("money", "--accounts", *args))
