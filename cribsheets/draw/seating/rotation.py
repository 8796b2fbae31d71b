"""The circle that pairs everyone with everyone, once each, for a field that does not change.

Places are counted round a circle of odd size. In each round one place is the centre, and those
at equal distances on either side of it are paired. The centre gets the one player outside the
circle, or sits out if there is none.
"""

from collections.abc import Iterator

Places = tuple[int, ...]


def rotation(count: int, a_table: int) -> Iterator[tuple[list[Places], Places]]:
    """Each round's pairs and who sits out, where a table takes two or four of the `count`."""
    size = count if count % 2 else count - 1
    for centre, resting in _centres(size, count % a_table):
        pairs: list[Places] = [
            ((centre + step) % size, (centre - step) % size) for step in range(1, size // 2 + 1)
        ]
        if count > size:
            pairs.append((centre, size))
        yield [pair for pair in pairs if pair[0] not in resting], resting


def _centres(size: int, extras: int) -> Iterator[tuple[int, Places]]:
    """Every centre once, in an order that takes the sit-outs round the circle in turn."""
    if extras == 0:
        yield from ((centre, ()) for centre in range(size))
    elif extras == 1:
        yield from ((centre, (centre,)) for centre in range(size))
    elif extras == 3:
        for turn in range(size):
            # Steps of three come back to the start of a circle that three divides, so
            # each lap of such a circle starts one place on.
            laps = 3 * turn // size if size % 3 == 0 else 0
            centre = (3 * turn + 1 + laps) % size
            yield centre, ((centre - 1) % size, centre, (centre + 1) % size)
    else:
        yield from _resting_in_twos(size)


def _resting_in_twos(size: int) -> Iterator[tuple[int, Places]]:
    """Neighbours rest together, twice round the circle. The outsider rests once in each lap."""
    first, last = size - 1, (size - 3) // 2
    yield first, (first, size)
    for place in range(0, 2 * size - 2, 2):
        neighbours = (place % size, (place + 1) % size)
        centre = sum(neighbours) * (size + 1) // 2 % size
        if centre != first:
            yield centre, neighbours
    yield last, (last, size)
