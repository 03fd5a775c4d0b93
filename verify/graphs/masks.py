"""Sets of vertices as the bits of Python integers. A graph is one such row for each vertex."""

from __future__ import annotations

from collections.abc import Iterator, Sequence


def members_of(mask: int) -> Iterator[int]:
    """The vertices in the set, least first."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def boundary_of(rows: Sequence[int], mask: int) -> int:
    """The vertices outside the set that have a neighbour in it."""
    reached = 0
    for v in members_of(mask):
        reached |= rows[v]
    return reached & ~mask


def components_of(rows: Sequence[int], mask: int) -> Iterator[int]:
    """The components of the subgraph on the set, in the order of their least vertices.

    >>> [list(members_of(part)) for part in components_of([0b100, 0, 0b001], 0b111)]
    [[0, 2], [1]]
    """
    while mask:
        part = fresh = mask & -mask
        while fresh := boundary_of(rows, fresh) & mask & ~part:
            part |= fresh
        yield part
        mask &= ~part
