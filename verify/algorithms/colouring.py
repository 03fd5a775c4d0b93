"""The colouring in the proof of Wilf's bound."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.arithmetic.compiled import kernel
from verify.graphs.load import sparse_graph


def wilf_colouring(graph: Any) -> dict[Hashable, int]:
    """Colour a graph properly with at most floor(lambda1) + 1 colours, in linear time.

    A vertex of least degree is taken away until none is left. The vertices then come back in the
    opposite order, and each takes the least colour that is free.

    Parameters
    ----------
    graph
        A NetworkX graph, an adjacency matrix, a graph6 string or a path.

    Examples
    --------
    >>> sorted(wilf_colouring("Dhc").values())
    [0, 0, 1, 1, 2]
    """
    sparse, labels = sparse_graph(graph)
    return dict(zip(labels, _smallest_last(sparse.starts, sparse.neighbours).tolist(), strict=True))


@kernel
def _smallest_last(starts: NDArray[np.int64], neighbours: NDArray[np.int32]) -> NDArray[np.int64]:
    n = len(starts) - 1
    degree = starts[1:] - starts[:-1]
    # Batagelj and Zaversnik's buckets: `order` stays sorted by the degree that is left.
    first = np.zeros(n + 1, np.int64)
    for v in range(n):
        first[degree[v] + 1] += 1
    first = np.cumsum(first)
    order, place, fill = np.empty(n, np.int64), np.empty(n, np.int64), first.copy()
    for v in range(n):
        place[v], order[fill[degree[v]]] = fill[degree[v]], v
        fill[degree[v]] += 1
    for step in range(n):
        v = order[step]
        for u in neighbours[starts[v] : starts[v + 1]]:
            if degree[u] > degree[v]:
                front = first[degree[u]]
                w = order[front]
                order[front], order[place[u]] = u, w
                place[w], place[u] = place[u], front
                first[degree[u]] += 1
                degree[u] -= 1
    colour, seen_by = np.full(n, n, np.int64), np.full(n + 1, -1, np.int64)
    for v in order[::-1]:
        for u in neighbours[starts[v] : starts[v + 1]]:
            seen_by[colour[u]] = v
        colour[v] = 0
        while seen_by[colour[v]] == v:
            colour[v] += 1
    return colour
