from hypothesis import given
from hypothesis import strategies as st

from cribsheets.output.pagination import even_runs


def test_a_few_left_over_are_shared_out():
    assert even_runs([1] * 22, 20) == [slice(0, 11), slice(11, 22)]


@given(st.lists(st.integers(1, 120), max_size=20), st.integers(1, 100))
def test_runs_hold_everything_in_order_and_are_as_few_as_can_be(heights, most):
    runs = [heights[run] for run in even_runs(heights, most)]
    assert [height for run in runs for height in run] == heights
    assert all(sum(run) <= most or len(run) == 1 for run in runs)
    fewest = [0]
    for stop in range(1, len(heights) + 1):
        starts = [at for at in range(stop) if sum(heights[at:stop]) <= most or at == stop - 1]
        fewest.append(1 + min(fewest[at] for at in starts))
    assert len(runs) == fewest[-1]
